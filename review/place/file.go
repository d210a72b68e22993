package place

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"git-ws/gitstore"
	"git-ws/review"
)

// maxFileSize is the size of the largest file whose lines are read.
const maxFileSize = 64 << 20

var errMissing = errors.New("no such file")

// file is a name in one working tree of the repository, or outside all of them.
type file struct {
	repo *gitstore.Repo
	// path is from the top, with forward slashes and no symbolic links. Outside, it is absolute.
	path    string
	outside bool
}

// content is one version of a file.
type content struct {
	data []byte
	blob review.Hash
	// A huge file has no blob, and its data is no more than its opening.
	huge bool
}

// read returns the file as a commit has it or, given "", as it is on disk.
func (f file) read(commit gitstore.Hash) (content, error) {
	if commit == "" {
		return f.readDisk()
	}
	entry, err := f.repo.BlobAt(commit, f.path)
	if errors.Is(err, gitstore.ErrNotFound) {
		return content{}, errMissing
	}
	if err != nil {
		return content{}, err
	}
	data, err := f.repo.ReadBlob(entry.Hash, maxFileSize)
	switch {
	case errors.Is(err, gitstore.ErrTooLarge):
		return content{huge: true}, nil
	case errors.Is(err, gitstore.ErrNotFound):
		return content{}, faultf("This clone lacks the content of %q at %.12s: check that commit out, or fetch it whole.", f.path, commit)
	}
	return content{data: data, blob: review.Hash(entry.Hash)}, err
}

func (f file) readDisk() (content, error) {
	dir, name := f.repo.Top(), filepath.FromSlash(f.path)
	if f.outside {
		dir, name = filepath.Split(f.path)
	}
	if dir == "" {
		return content{}, errMissing
	}
	c, err := readRegular(dir, name)
	switch {
	case isAbsent(err):
		return f.readLeftOut()
	case errors.Is(err, syscall.EISDIR):
		return content{}, faultf("%q is a directory: name a file in it.", f.path)
	case errors.Is(err, errIrregular):
		return content{}, faultf("%q is not a regular file, so it has no lines to show.", f.path)
	case errors.Is(err, fs.ErrPermission):
		return content{}, faultf("There is no permission to read %q.", f.path)
	case err == nil && !c.huge:
		c.blob = review.Hash(f.repo.HashBlob(c.data))
	}
	return c, err
}

// readLeftOut reads a file that is not on disk only because the checkout is sparse.
func (f file) readLeftOut() (content, error) {
	if f.outside {
		return content{}, errMissing
	}
	if leftOut, err := f.repo.IsLeftOut(f.path); err != nil || !leftOut {
		return content{}, cmp.Or(err, errMissing)
	}
	head, err := f.repo.Head()
	if err != nil || head == "" {
		return content{}, cmp.Or(err, errMissing)
	}
	return f.read(head)
}

var errIrregular = errors.New("not a regular file")

// readRegular reads a file that cannot lie outside dir, and never waits on a pipe or a device.
func readRegular(dir, name string) (_ content, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return content{}, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	info, err := root.Lstat(name)
	switch {
	case err != nil:
		return content{}, err
	case info.IsDir():
		return content{}, syscall.EISDIR
	case !info.Mode().IsRegular():
		return content{}, errIrregular
	}
	// It may have become a pipe since.
	opened, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return content{}, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()

	size, huge := info.Size(), info.Size() > maxFileSize
	limit := int64(maxFileSize)
	if huge {
		size, limit = sniffLength, sniffLength
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(opened, limit))
	return content{data: data.Bytes(), huge: huge}, err
}

// exists reports whether the name is taken on disk or on either side of a change.
func (f file) exists(sides gitstore.Range) bool {
	if f.outside {
		return onDisk(f.path)
	}
	return f.repo.Top() != "" && onDisk(filepath.Join(f.repo.Top(), f.path)) ||
		f.blobAt(sides.Tip) != "" || f.blobAt(sides.Base) != ""
}

// blobAt names the file's content in a commit, or is "". It serves shortcuts
// and choices, after which reading the file reports whatever is wrong.
func (f file) blobAt(commit gitstore.Hash) review.Hash {
	if commit == "" {
		return ""
	}
	entry, err := f.repo.BlobAt(commit, f.path)
	if err != nil {
		return ""
	}
	return review.Hash(entry.Hash)
}

func onDisk(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
