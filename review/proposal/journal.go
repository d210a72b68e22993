package proposal

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2/maybe"

	"git-ws/review"
)

// Journal is the path of a file that exists only while files are being replaced.
// It is on disk before the first of them is, and holds all that they lose.
type Journal string

// transaction is a change to several files, as the journal keeps it.
type transaction struct {
	Top   string
	Steps []step
	// Dirs are the directories that the change makes, outermost first.
	Dirs []string
	// Parts are the changes to fields that were made with it, in the workspace's commit.
	Parts review.FieldParts
	// Journal is where the journal was, which tells if the repository has been moved or copied since.
	Journal Journal

	next []diskFile // what each step writes
	// keepsAll fails the change if a file would lose its owner or an attribute. Undoing one goes ahead.
	keepsAll bool
}

type step struct {
	Name string
	// Before lacks its first Head and last Tail bytes, which the file has after the step too.
	Before     diskFile
	Head, Tail int
	After      fingerprint
}

// largeFile is the size from which to sync a file costs less than to copy it into the journal.
const largeFile = 1 << 20

// undone is the file as it was before the step, given what it is after. What was done to its
// owner, its attributes and its mode since then stays.
func (s step) undone(after diskFile) diskFile {
	was := s.Before
	was.Data = slices.Concat(after.Data[:s.Head], was.Data, after.Data[len(after.Data)-s.Tail:])
	if !was.Exists || !after.Exists {
		return was
	}
	was.Extras = after.Extras
	if was.isExecutable() == s.After.Executable {
		was.Mode = after.Mode
	} else if was.withExecutable(s.After.Executable).Mode != after.Mode {
		was.Mode = after.withExecutable(was.isExecutable()).Mode
	}
	return was
}

type fingerprint struct {
	Exists, Executable bool
	Sum                [sha256.Size]byte
}

func fingerprintOf(v diskFile) fingerprint {
	return fingerprint{v.Exists, v.isExecutable(), sha256.Sum256(v.Data)}
}

// matches goes by the content alone, since some file systems keep no modes.
func (f fingerprint) matches(v diskFile) bool {
	return f.Exists == v.Exists && f.Sum == sha256.Sum256(v.Data)
}

func (t *transaction) add(name string, before, after diskFile) {
	added := step{Name: name, Before: before, After: fingerprintOf(after)}
	if len(after.Data) >= largeFile {
		added.Head, added.Tail = commonEnds(before.Data, after.Data)
		added.Before.Data = before.Data[added.Head : len(before.Data)-added.Tail]
	}
	t.Steps, t.next = append(t.Steps, added), append(t.next, after)
}

// run makes a change, and then keeps the journal as the file record, or with none removes it.
func (j Journal) run(root *os.Root, change transaction, record string) error {
	for i, step := range change.Steps {
		for _, dir := range pathPrefixes(path.Dir(step.Name)) {
			if _, err := root.Lstat(dir); errors.Is(err, fs.ErrNotExist) && change.next[i].Exists && !slices.Contains(change.Dirs, dir) {
				change.Dirs = append(change.Dirs, dir)
			}
		}
	}
	change.Journal = j
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(change); err != nil {
		return err
	}
	if err := maybe.WriteFile(string(j), encoded.Bytes(), 0o600); err != nil {
		return err
	}

	err := change.write(root)
	if err == nil && record == "" {
		err = os.Remove(string(j))
	} else if err == nil {
		err = cmp.Or(os.MkdirAll(filepath.Dir(record), 0o777), os.Rename(string(j), record))
	}
	if err != nil {
		return errors.Join(err, j.Recover())
	}
	return nil
}

// write prepares every file before it replaces any, so that a full disk shows while nothing has changed.
func (t *transaction) write(root *os.Root) error {
	var ready []staged
	for i, step := range t.Steps {
		file, err := stage(root, step.Name, t.next[i])
		if err != nil {
			return err
		}
		if file.loses != nil && t.keepsAll {
			return fmt.Errorf("%s would not keep %w; apply it as the file's owner, or make the file yours", step.Name, file.loses)
		}
		ready = append(ready, file)
	}
	for _, file := range ready {
		if err := file.replace(root); err != nil {
			return err
		}
	}
	return nil
}

// IsOpen reports whether a change is being made, or was left half made.
func (j Journal) IsOpen() bool {
	_, err := os.Lstat(string(j))
	return err == nil
}

// Recover puts back the files of a change that was left half made. One that has
// been edited since is left alone.
func (j Journal) Recover() error {
	change, err := j.load(string(j))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := inRoot(change.Top, change.rollBack); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("put back the files of an apply that was cut short: %w", err)
	}
	return os.Remove(string(j))
}

func (t *transaction) rollBack(root *os.Root) error {
	for _, step := range t.Steps {
		if err := step.rollBack(root); err != nil && !isFault(err) {
			return err
		}
	}
	return t.removeDirs(root)
}

func (s step) rollBack(root *os.Root) error {
	if err := finishOverwrite(root, s.Name); err != nil {
		return err
	}
	if err := remove(root, stagedName(s.Name)); err != nil {
		return err
	}
	now, err := read(root, s.Name)
	if err != nil || !s.After.matches(now) {
		return err
	}
	file, err := stage(root, s.Name, s.undone(now))
	if err != nil {
		return err
	}
	return file.replace(root)
}

// removeDirs removes the directories that the change made, unless something else is in them by now.
func (t *transaction) removeDirs(root *os.Root) error {
	for _, dir := range slices.Backward(t.Dirs) {
		if err := remove(root, dir); err != nil && !errors.Is(err, syscall.ENOTEMPTY) && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// load reads the journal, or a record that it has become.
func (j Journal) load(file string) (change transaction, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return change, err
	}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&change); err != nil {
		return change, fmt.Errorf("%s is damaged (%w); check your files with git status, and remove it", file, err)
	}
	if inside, wasInTree := strings.CutPrefix(string(change.Journal), change.Top+string(filepath.Separator)); wasInTree {
		if top, isInTree := strings.CutSuffix(string(j), string(filepath.Separator)+inside); isInTree {
			change.Top = top
		}
	}
	return change, nil
}
