package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

const (
	byteOrderMark = "\ufeff"
	maxFileSize   = 64 << 20
)

// content is a file's bytes, or its absence.
type content struct {
	text   string
	exists bool
}

// draftFile is a file as it was read, and as it is to be.
type draftFile struct {
	// real is the path free of symbolic links.
	path, real    string
	before, after content
	// mode is used if the file is new.
	mode fs.FileMode
}

func (f *draftFile) changed() bool { return f.before != f.after }

// draft holds changes to files in memory, so that none is made unless all can be.
type draft struct{ files []*draftFile }

func (d *draft) open(path string) (*draftFile, error) {
	resolved, err := resolve(path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(d.files, func(f *draftFile) bool { return f.real == resolved }); i >= 0 {
		return d.files[i], nil
	}
	found, err := read(resolved)
	if err != nil {
		return nil, err
	}
	file := &draftFile{path: path, real: resolved, before: found, after: found, mode: 0o666}
	d.files = append(d.files, file)
	return file, nil
}

// resolve follows the symbolic links of a path whose end may not exist yet.
func resolve(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	if target, err := os.Readlink(path); err == nil {
		return "", fmt.Errorf("%s is a link to %s, which does not exist; mend or delete the link", path, target)
	}
	dir, err := resolve(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

func read(path string) (content, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return content{}, nil
	case err != nil:
		return content{}, err
	case !info.Mode().IsRegular():
		return content{}, fmt.Errorf("%s is not a regular file; move it away", path)
	case info.Size() > maxFileSize:
		return content{}, fmt.Errorf("%s is over %d MiB, too large for a settings file", path, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	return content{string(data), true}, err
}

// has reports whether a setting is in place.
func (d *draft) has(s setting) (found bool, err error) {
	err = d.rewrite(s, func(e editor, text string) (string, error) {
		found, err = e.has(text, s)
		return text, err
	})
	return found, err
}

func (d *draft) put(s setting) (done edit, err error) {
	err = d.rewrite(s, func(e editor, text string) (string, error) {
		text, done, err = e.put(text, s)
		return text, err
	})
	return done, err
}

func (d *draft) undo(done edit) error {
	return d.rewrite(done.setting, func(e editor, text string) (string, error) { return e.undo(text, done) })
}

// rewrite passes a setting's file through its editor, which does not see a byte-order mark.
func (d *draft) rewrite(s setting, change func(editor, string) (string, error)) error {
	editor, err := s.editor()
	if err != nil {
		return err
	}
	file, err := d.open(s.File)
	if err != nil {
		return err
	}
	text := strings.TrimPrefix(file.after.text, byteOrderMark)
	changed, err := change(editor, text)
	if err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	if changed != text {
		file.after = content{strings.TrimSuffix(file.after.text, text) + changed, true}
	}
	return nil
}

// commit writes the files in the order in which they were opened. If one fails, the others are put back.
func (d *draft) commit() error {
	changed := slices.DeleteFunc(slices.Clone(d.files), func(f *draftFile) bool { return !f.changed() })
	var made []string
	for i, file := range changed {
		made = append(made, missingDirs(file.real)...)
		if err := file.replace(file.before, file.after); err != nil {
			for _, written := range changed[:i] {
				err = errors.Join(err, written.replace(written.after, written.before))
			}
			return errors.Join(err, removeEmptyDirs(made))
		}
	}
	return nil
}

func (f *draftFile) replace(old, next content) error {
	// A running client writes its settings too.
	if now, err := read(f.real); err != nil {
		return err
	} else if now != old {
		return fmt.Errorf("%s has just been changed by another program; try again", f.path)
	}
	if !next.exists {
		return os.Remove(f.real)
	}
	err := os.MkdirAll(filepath.Dir(f.real), 0o777)
	if err == nil {
		err = maybe.WriteFile(f.real, []byte(next.text), f.mode)
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", f.path, err)
	}
	return nil
}

// missingDirs are the directories that must be made to hold a file.
func missingDirs(file string) (dirs []string) {
	for dir := filepath.Dir(file); dir != file; file, dir = dir, filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

// removeEmptyDirs removes those of the paths that are directories with nothing in them, the deepest first.
func removeEmptyDirs(paths []string) error {
	for _, path := range slices.Backward(slices.Sorted(slices.Values(paths))) {
		if info, err := os.Lstat(path); err != nil || !info.IsDir() {
			continue
		}
		entries, err := os.ReadDir(path)
		if err == nil && len(entries) == 0 {
			err = os.Remove(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
