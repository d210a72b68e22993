package gitstore

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// DiskFile is a file of the working tree, as git add would store it.
type DiskFile struct {
	Entry
	// Data is nil for a file that was not read: one that a filter cleans, and one that is too large.
	Data []byte
	// Stamped means that it is too large, and that its hash only stands for its size and time.
	Stamped bool
}

// OnDisk reads files and symbolic links of the working tree, and leaves out paths that have
// neither. It reads none of over limit bytes, and no more than total. No object is written.
func (r *Repo) OnDisk(paths []string, limit, total int64) (map[string]DiskFile, error) {
	files, contents := map[string]DiskFile{}, Contents{}
	if len(paths) == 0 || r.top == "" {
		return files, nil
	}
	var filters map[string]string
	modes, err := r.ModesNotOnDisk(paths...)
	if err == nil && r.mayHaveAttribute(paths, "filter") {
		filters, err = r.Filters(paths...)
	}
	if err != nil {
		return nil, err
	}
	var filtered []string
	for _, path := range paths {
		full := filepath.Join(r.top, path)
		info, err := os.Lstat(full)
		if isAbsent(err) || err == nil && info.Mode().Type()&^fs.ModeSymlink != 0 {
			continue
		} else if err != nil {
			return nil, err
		}
		file := DiskFile{Entry: Entry{Mode: modeOf(info, modes[path])}}
		switch {
		case info.Mode().Type() == fs.ModeSymlink:
			var target string
			target, err = os.Readlink(full)
			file.Data = []byte(filepath.ToSlash(target))
			file.Hash = r.HashBlob(file.Data)
		case info.Size() > min(limit, total):
			file.Hash, file.Stamped = r.hashOfStamp(info), true
		case filters[path] != "":
			filtered = append(filtered, path)
		default:
			total -= info.Size()
			contents[path], err = os.ReadFile(full)
		}
		if err != nil {
			return nil, err
		}
		files[path] = file
	}
	if contents, err = r.AsStored(contents); err != nil {
		return nil, err
	}
	for path, data := range contents {
		files[path] = DiskFile{Entry: Entry{r.HashBlob(data), files[path].Mode}, Data: append([]byte{}, data...)}
	}
	return files, r.hashFiltered(filtered, files)
}

func modeOf(info fs.FileInfo, known fs.FileMode) Mode {
	switch {
	case info.Mode().Type() == fs.ModeSymlink:
		return Symlink
	case known != 0:
		return Mode(known)
	case info.Mode()&0o100 != 0:
		return Executable
	}
	return Regular
}

// hashFiltered has git run the clean filters of some files, and fills in their hashes.
func (r *Repo) hashFiltered(paths []string, files map[string]DiskFile) error {
	if len(paths) == 0 {
		return nil
	}
	hashes, err := r.git(append([]string{"hash-object", "--"}, paths...)...).hashes()
	if err != nil {
		return err
	} else if len(hashes) != len(paths) {
		return fmt.Errorf("git hash-object named %d of %d files", len(hashes), len(paths))
	}
	for i, path := range paths {
		files[path] = DiskFile{Entry: Entry{hashes[i], files[path].Mode}}
	}
	return nil
}

// hashOfStamp stands in for the hash of a file that is too large to read.
func (r *Repo) hashOfStamp(info fs.FileInfo) Hash {
	return r.HashBlob(fmt.Appendf(nil, "%d bytes at %d", info.Size(), info.ModTime().UnixNano()))
}
