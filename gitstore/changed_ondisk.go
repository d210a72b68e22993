package gitstore

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// readFromDisk finds out what git has left open about the files of the working tree.
// One that has gone since, or may not be read, stays as it is, and does not fail the others.
func (r *Repo) readFromDisk(files []ChangedFile, counted bool) error {
	var plain []*ChangedFile
	var paths []byte
	for i := range files {
		file := &files[i]
		if file.Path == "" || file.New != "" {
			continue
		}
		isPlain, err := r.statChanged(file, counted)
		if err != nil && !isAbsent(err) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		if isPlain && err == nil {
			plain, paths = append(plain, file), append(appendQuoted(paths, file.Path), '\n')
		}
	}
	if len(plain) == 0 {
		return nil
	}
	hashes, err := r.git("hash-object", "--stdin-paths").withSettings("core.safecrlf=false").withInput(paths).hashes()
	for i, hash := range hashes[:min(len(hashes), len(plain))] {
		plain[i].New = hash
	}
	if len(hashes) < len(plain) && !exists(filepath.Join(r.top, plain[len(hashes)].Path)) {
		return r.readFromDisk(files, counted) // It went just now.
	}
	return err
}

// statChanged fills in all that it can of a file, and reports whether that leaves its content for git to hash.
func (r *Repo) statChanged(file *ChangedFile, counted bool) (isPlain bool, _ error) {
	path := filepath.Join(r.top, file.Path)
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return false, err
	case file.Mode == fs.FileMode(filemode.Submodule):
		head, err := r.inner(file.Path).git("rev-parse", "--quiet", "--verify", "HEAD").line()
		if file.New = Hash(head); isNoMatch(err) {
			return false, nil
		}
		return false, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		if file.Mode, file.New = fs.FileMode(Symlink), r.HashBlob([]byte(target)); file.untracked {
			file.Added = 1
		}
		return false, err
	case !info.Mode().IsRegular():
		return false, nil
	case file.untracked:
		file.Mode = fs.FileMode(modeOf(info, 0))
	}
	if info.Size() > LargeFile {
		file.Large, file.New = true, r.hashOfStamp(info)
		return false, nil
	}
	if !file.untracked {
		return true, nil
	}
	content, err := os.ReadFile(path)
	const sniffed = 8000 // as git does
	if file.Binary = bytes.IndexByte(content[:min(len(content), sniffed)], 0) >= 0; counted && !file.Binary {
		if file.Added = bytes.Count(content, []byte("\n")); len(content) > 0 && content[len(content)-1] != '\n' {
			file.Added++
		}
	}
	return true, err
}

// appendQuoted spells a path as git reads one from a line of input, whatever is in it.
func appendQuoted(line []byte, path string) []byte {
	line = append(line, '"')
	for _, c := range []byte(path) {
		if c < ' ' || c == '"' || c == '\\' {
			line = fmt.Appendf(line, `\%03o`, c)
		} else {
			line = append(line, c)
		}
	}
	return append(line, '"')
}
