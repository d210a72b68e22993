package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// StaleError means that files are no longer as a change needs them. None was touched.
type StaleError struct{ Files []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("these files have changed since: %s", strings.Join(e.Files, ", "))
}

// Apply makes the changes of some files of a patch, all or none, and keeps what
// [Revert] needs in the file record. The patch may be anyone's, so it meets
// every check again. The caller must keep other processes out of the journal.
func (t Tree) Apply(files []*gitdiff.File, journal Journal, record string) error {
	return inRoot(t.Top, func(root *os.Root) error {
		d := &draft{tree: t, root: root}
		expected, err := d.expected(files)
		if err != nil {
			return err
		}
		// Hashing the old contents takes as long as working out the new.
		fresh := make(chan error, 1)
		go func() { fresh <- t.checkFresh(expected) }()
		change, err := d.transaction(files)
		if err = cmp.Or(<-fresh, err); err != nil {
			return err
		}
		return journal.run(root, change, record)
	})
}

func (d *draft) transaction(files []*gitdiff.File) (transaction, error) {
	change := transaction{Top: d.tree.Top}
	for _, file := range files {
		if err := d.patch(file); err != nil {
			return change, err
		}
	}
	for _, file := range d.files {
		change.add(file.name, file.was, file.now)
	}
	return change, d.tree.checkIgnored(d.names())
}

// expectation is a file as it is, and the blob that a patch needs it to be.
type expectation struct {
	name string
	is   version
	blob string
}

func (d *draft) expected(files []*gitdiff.File) ([]expectation, error) {
	var all []expectation
	absent := d.tree.blob(version{})
	for _, diff := range files {
		if len(diff.OldOIDPrefix) != len(absent) {
			return nil, faultf("The patch does not say what %q was like when it was made.", Name(diff))
		}
		for _, name := range slices.Compact([]string{diff.OldName, diff.NewName}) {
			if name == "" {
				continue
			}
			file, err := d.open(name)
			if err != nil {
				return nil, err
			}
			blob := absent
			if name == diff.OldName {
				blob = diff.OldOIDPrefix
			}
			all = append(all, expectation{name, file.was, blob})
		}
	}
	return all, nil
}

func (t Tree) checkFresh(expected []expectation) error {
	var stale []string
	for _, file := range expected {
		if t.blob(file.is) != file.blob {
			stale = append(stale, file.name)
		}
	}
	if len(stale) > 0 {
		return &StaleError{stale}
	}
	return nil
}

// Revert undoes the change that a record is of, all or none, in the working tree where it was made.
// It returns the files' names, or a [*StaleError] if one has been edited since.
func Revert(journal Journal, record string) (names []string, err error) {
	applied, err := load(record)
	if err != nil {
		return nil, err
	}
	err = inRoot(applied.Top, func(root *os.Root) error {
		var stale []string
		change := transaction{Top: applied.Top}
		for _, step := range applied.Steps {
			now, err := read(root, step.Name)
			if _, isFault := errors.AsType[*FaultError](err); err != nil && !isFault {
				return err
			} else if isFault || fingerprintOf(now) != step.After {
				stale = append(stale, step.Name)
				continue
			}
			names = append(names, step.Name)
			change.add(step.Name, now, step.undone(now))
		}
		if len(stale) > 0 {
			return &StaleError{stale}
		}
		if err := journal.run(root, change, ""); err != nil {
			return err
		}
		return errors.Join(os.Remove(record), applied.removeDirs(root))
	})
	return names, err
}
