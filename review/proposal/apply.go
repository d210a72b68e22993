package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
)

// StaleError means that files are no longer as a change needs them. None was touched.
type StaleError struct{ Files []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("these files have changed since: %s", strings.Join(e.Files, ", "))
}

// Apply makes the changes of some files of a patch, all or none, and keeps what
// [Revert] needs in the file record. The patch may be anyone's, so it meets
// every check again. The caller must keep other processes out of the journal.
// Parts are only recorded.
func (t Tree) Apply(files []*gitdiff.File, journal Journal, record string, parts ...review.FieldPart) error {
	return t.drafting(names(files), func(d *draft) error {
		if err := d.checkFresh(files); err != nil {
			return err
		}
		withContext := hasContext(files)
		for _, file := range files {
			if err := d.patch(file, withContext); err != nil {
				return err
			}
		}
		if err := t.checkIgnored(d.names()); err != nil {
			return err
		}
		change, err := d.transaction()
		if err != nil {
			return err
		}
		change.Parts = parts
		return journal.run(d.root, change, record)
	})
}

func (d *draft) checkFresh(files []*gitdiff.File) error {
	var stale []string
	for _, diff := range files {
		if len(diff.OldOIDPrefix) != len(d.tree.hash(blob{})) {
			return faultf("The patch does not say what %q was like when it was made.", Name(diff))
		}
		for _, name := range slices.Compact(names([]*gitdiff.File{diff})) {
			file, err := d.open(name)
			if err != nil {
				return err
			}
			if name == diff.OldName && !d.matchBlob(file, diff.OldOIDPrefix) || name != diff.OldName && file.was.exists() {
				stale = append(stale, name)
			}
		}
	}
	if len(stale) > 0 {
		return &StaleError{stale}
	}
	return nil
}

// matchBlob reports whether a file is the blob that a patch names. If the patch names the bytes on disk rather than
// git's stored form, it switches the file to those bytes, so that the patch fits.
func (d *draft) matchBlob(file *draftFile, hash string) bool {
	if d.tree.hash(file.was) == hash {
		return true
	}
	raw := blob{mode: file.was.mode, data: file.onDisk.Data}
	if raw.equals(file.was) || d.tree.hash(raw) != hash {
		return false
	}
	file.was, file.now, file.isRaw = raw, raw, true
	return true
}

// transaction gives each file its new content, and leaves it all else that it has.
func (d *draft) transaction() (transaction, error) {
	change := transaction{Top: d.tree.Git.Top(), keepsAll: true}
	written, err := d.written()
	if err != nil {
		return change, err
	}
	for _, file := range d.files {
		var next diskFile
		if source := cmp.Or(file.movedFrom, file); file.now.exists() {
			if next = source.onDisk; !next.Exists {
				next = diskFile{Exists: true, New: true, Mode: 0o666}
			}
			if next.Data = written[file.name]; source.isRaw {
				next.Data = file.now.data
			}
			if file.now.mode != source.was.mode {
				next = next.withExecutable(file.now.mode == executableMode)
			}
		}
		if len(next.Data) > MaxFileSize {
			return change, tooLarge(file.name)
		}
		change.add(file.name, file.onDisk, next)
	}
	return change, nil
}

// FileState is where a file stands to its part of a patch.
type FileState int

// Where a file can stand.
const (
	Neither FileState = iota
	Before
	After
)

// compare says where each file of a patch stands in the tree.
func (t Tree) compare(files []*gitdiff.File) ([]FileState, error) {
	progress := make([]FileState, len(files))
	return progress, t.drafting(names(files), func(d *draft) error {
		for i, diff := range files {
			from, fromErr := d.open(cmp.Or(diff.OldName, diff.NewName))
			to, toErr := d.open(Name(diff))
			if err := cmp.Or(fromErr, toErr); isFault(err) {
				continue
			} else if err != nil {
				return err
			}
			// Without a change of content, the mode is all there is to go by.
			hasMode := diff.NewMode == 0 || diff.OldOIDPrefix != diff.NewOIDPrefix || to.onDisk.isExecutable() == (diff.NewMode == executableMode)
			switch {
			case (from == to || !from.was.exists()) && hasMode && d.matchBlob(to, diff.NewOIDPrefix):
				progress[i] = After
			case (from == to || !to.was.exists()) && d.matchBlob(from, diff.OldOIDPrefix):
				progress[i] = Before
			}
		}
		return nil
	})
}

// Revert undoes the change that a record is of, all or none, in the working tree where it was made.
// It returns the files' names, or a [*StaleError] if one has been edited since.
func Revert(journal Journal, record string) (names []string, err error) {
	applied, err := journal.load(record)
	if err != nil {
		return nil, err
	}
	err = inRoot(applied.Top, func(root *os.Root) error {
		var stale []string
		change := transaction{Top: applied.Top}
		for _, step := range applied.Steps {
			now, err := read(root, step.Name)
			if err != nil && !isFault(err) {
				return err
			} else if err != nil || !step.After.matches(now) {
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
