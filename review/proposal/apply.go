package proposal

import (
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
		if err := d.checkFresh(files); err != nil {
			return err
		}
		for _, file := range files {
			if err := d.patch(file); err != nil {
				return err
			}
		}
		if err := t.checkIgnored(d.names()); err != nil {
			return err
		}
		change := transaction{Top: t.Top}
		for _, file := range d.files {
			change.add(file.name, file.was, file.now)
		}
		return journal.run(root, change, record)
	})
}

func (d *draft) checkFresh(files []*gitdiff.File) error {
	var stale []string
	for _, diff := range files {
		if len(diff.OldOIDPrefix) != len(d.tree.Hash(nil)) {
			return faultf("The patch does not say what %q was like when it was made.", Name(diff))
		}
		for _, name := range slices.Compact([]string{diff.OldName, diff.NewName}) {
			if name == "" {
				continue
			}
			file, err := d.open(name)
			if err != nil {
				return err
			}
			if name == diff.OldName && d.tree.blob(file.was) != diff.OldOIDPrefix || name != diff.OldName && file.was.Exists {
				stale = append(stale, name)
			}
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
			}
			names = append(names, step.Name)
			change.add(step.Name, now, step.Before)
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
