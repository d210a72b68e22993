package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// draft is a copy in memory of the files that a change touches.
type draft struct {
	tree  Tree
	root  *os.Root
	files []*draftFile
}

type draftFile struct {
	name     string
	was, now version
	// movedTo is the file that this one becomes.
	movedTo *draftFile
	// claimed means that it is deleted or moved, from or to, which no other action may share.
	touched, claimed bool
}

func (f *draftFile) touch(alone bool) error {
	if f.claimed || alone && f.touched {
		return faultf("%q is deleted or moved, so no other action may touch it.", f.name)
	}
	f.touched, f.claimed = true, alone
	return nil
}

func (d *draft) open(given string) (*draftFile, error) {
	name, err := d.tree.allowed(given)
	if err != nil {
		return nil, err
	}
	for _, file := range d.files {
		if file.name == name {
			return file, nil
		}
		if strings.HasPrefix(name, file.name+"/") || strings.HasPrefix(file.name, name+"/") {
			return nil, faultf("%q and %q cannot both be files.", file.name, name)
		}
	}
	if len(d.files) == MaxFiles {
		return nil, faultf("A proposal names at most %d files.", MaxFiles)
	}
	was, err := read(d.root, name)
	if err = cmp.Or(err, checkContent(name, was.Data)); err != nil {
		return nil, err
	}
	d.files = append(d.files, &draftFile{name: name, was: was, now: was})
	return d.files[len(d.files)-1], nil
}

func (d *draft) move(file *draftFile, to string, content version) error {
	target, err := d.open(to)
	if err != nil {
		return err
	}
	if target.now.Exists {
		return faultf("%q is there already.", target.name)
	}
	file.now, file.movedTo, target.now = version{}, target, content
	return target.touch(true)
}

// Build plays actions in order, and returns their net change. Bad ones are a [*FaultError].
func (t Tree) Build(actions []Action) (Patch, error) {
	if len(actions) == 0 || len(actions) > MaxActions {
		return nil, faultf("Give 1 to %d actions, not %d.", MaxActions, len(actions))
	}
	return t.build(len(actions), "Action", func(d *draft, i int) error { return d.play(actions[i]) })
}

// FromDiff is Build for a unified diff.
func (t Tree) FromDiff(text string) (Patch, error) {
	files, err := Patch(text).Files()
	if err != nil {
		return nil, err
	}
	// Only in git's own headers does the parser take a/ and b/ off the names.
	prefixed := !strings.Contains("\n"+text, "\ndiff --git ") &&
		(strings.Contains(text, "\n+++ b/") || strings.Contains("\n"+text, "\n--- a/"))
	return t.build(len(files), "File", func(d *draft, i int) error {
		if prefixed {
			_, files[i].OldName, _ = strings.Cut(files[i].OldName, "/")
			_, files[i].NewName, _ = strings.Cut(files[i].NewName, "/")
		}
		return d.patch(files[i])
	})
}

// build reports the faults of every step at once, unless a file is ignored: a fault may quote its file.
func (t Tree) build(steps int, noun string, step func(*draft, int) error) (patch Patch, err error) {
	err = inRoot(t.Top, func(root *os.Root) error {
		d := &draft{tree: t, root: root}
		var faults []string
		for i := range steps {
			err := step(d, i)
			if fault, isFault := errors.AsType[*FaultError](err); isFault {
				faults = append(faults, fmt.Sprintf("%s %d: %v", noun, i+1, fault))
			} else if err != nil {
				return err
			}
		}
		if err := t.checkIgnored(d.names()); err != nil {
			return err
		}
		if len(faults) > 0 {
			return &FaultError{faults}
		}
		patch, err = d.write()
		return err
	})
	return patch, err
}

func (d *draft) names() []string {
	names := make([]string, len(d.files))
	for i, file := range d.files {
		names[i] = file.name
	}
	return names
}

// patch plays one file of a diff.
func (d *draft) patch(diff *gitdiff.File) error {
	file, err := d.open(cmp.Or(diff.OldName, diff.NewName))
	if err != nil {
		return err
	}
	moves := !diff.IsNew && !diff.IsDelete && diff.OldName != diff.NewName
	if err := file.touch(diff.IsDelete || moves); err != nil {
		return err
	}
	if diff.IsNew && file.now.Exists {
		return faultf("%q is there already.", file.name)
	} else if !diff.IsNew && !file.now.Exists {
		return faultf("There is no file %q.", file.name)
	}

	data, err := patched(file.now.Data, diff)
	if err != nil {
		return faultf("The patch does not fit %q (%v). Its line numbers and context must be exact.", file.name, err)
	}
	next := version{Exists: true, Mode: file.now.Mode, Data: data}
	if diff.NewMode != 0 {
		next = next.withExecutable(diff.NewMode == executableMode)
	}
	switch err := checkContent(file.name, next.Data); {
	case err != nil:
		return err
	case diff.IsDelete && len(next.Data) > 0:
		return faultf("The patch deletes %q without showing all of it.", file.name)
	case diff.IsDelete:
		file.now = version{}
	case moves:
		return d.move(file, diff.NewName, next)
	default:
		file.now = next
	}
	return nil
}
