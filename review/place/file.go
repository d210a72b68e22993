package place

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"unicode/utf8"

	"git-ws/gitstore"
	"git-ws/review"
)

// The largest file whose lines are read. A line costs memory however short it is.
const (
	maxFileSize = 64 << 20
	maxLines    = 2_000_000
)

func hasTooManyLines(data []byte) bool {
	return len(data) > maxLines && bytes.Count(data[:len(data)-1], []byte{'\n'}) >= maxLines
}

var errMissing = errors.New("no such file")

// file is a name in one working tree of the repository, or outside all of them.
type file struct {
	repo *gitstore.Repo
	// path is from the top, with forward slashes and no symbolic links. Outside, it is absolute.
	path    string
	outside bool
	// anyLineEnds says that the reader does not mind them, which spares asking git how it would convert them.
	anyLineEnds bool
}

// content is one version of a file, as git stores it.
type content struct {
	data []byte
	blob review.Hash
	// diskBlob names the bytes in the working tree, if they are others.
	diskBlob review.Hash
	// A huge file has no lines to read: its data is no more than its opening, and it may have no blob.
	huge bool
}

func (c content) is(blob review.Hash) bool {
	return blob != "" && (blob == c.blob || blob == c.diskBlob)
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
	case errors.Is(err, gitstore.ErrTooLarge) || hasTooManyLines(data):
		return content{huge: true}, nil
	case errors.Is(err, gitstore.ErrNotFound):
		return content{blob: review.Hash(entry.Hash), huge: true},
			faultf("This clone lacks the content of %q at %.12s: check that commit out, or fetch it whole.", f.path, commit)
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
	case err != nil || c.huge:
		return c, err
	case hasTooManyLines(c.data):
		return content{data: bytes.Clone(c.data[:sniffLength]), huge: true}, nil
	}
	stored, err := f.asStored(c.data)
	version := content{data: stored, blob: review.Hash(f.repo.HashBlob(stored))}
	if !bytes.Equal(stored, c.data) {
		version.diskBlob = review.Hash(f.repo.HashBlob(c.data))
	}
	return version, err
}

// asStored converts what is on disk as git add would, so that it can be compared with a commit.
func (f file) asStored(data []byte) ([]byte, error) {
	if f.outside || pictureExtension(f.path) != "" {
		return data, nil
	}
	if f.anyLineEnds && !isBinary(data) {
		if bytes.IndexByte(data, '\r') >= 0 {
			data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
		if isASCII(data) && !bytes.Contains(data, []byte("$Id")) {
			return data, nil
		}
	}
	stored, err := f.repo.AsStored(gitstore.Contents{f.path: data})
	return stored[f.path], err
}

// isASCII reports whether text is the same in any encoding that a project would declare. An escape starts ISO 2022.
func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf || b == '\x1b' })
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
