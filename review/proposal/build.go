package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
)

// draft is a copy in memory of the files that a change touches.
type draft struct {
	tree  Tree
	root  *os.Root
	files []*draftFile
	// fields is the workspace after the actions on fields, or nil if there were none.
	fields *review.Workspace
}

type draftFile struct {
	name     string
	onDisk   diskFile
	was, now blob
	// isRaw means that was and now are in the form that the file has on disk.
	isRaw bool
	// movedTo is the file that this one becomes, and movedFrom the one that becomes this.
	movedTo, movedFrom *draftFile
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

// drafting runs do on a draft of the files with these names.
func (t Tree) drafting(names []string, do func(*draft) error) error {
	return inRoot(t.Git.Top(), func(root *os.Root) error {
		d := &draft{tree: t, root: root}
		if err := d.load(names); err != nil {
			return err
		}
		return do(d)
	})
}

// open returns a file of the draft, if a proposal may change it.
func (d *draft) open(given string) (*draftFile, error) {
	file, err := d.find(given)
	if err != nil {
		return nil, err
	}
	if file.was.exists() && file.was.mode != regularMode && file.was.mode != executableMode {
		return nil, linkFault(file.name)
	}
	return file, checkContent(file.name, file.was.data)
}

func (d *draft) find(given string) (*draftFile, error) {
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
	onDisk, err := read(d.root, name)
	if err != nil {
		return nil, err
	}
	d.files = append(d.files, &draftFile{name: name, onDisk: onDisk})
	return d.files[len(d.files)-1], nil
}

func (d *draft) move(file *draftFile, to string, content blob) error {
	target, err := d.open(to)
	if err != nil {
		return err
	}
	if target.now.exists() {
		return faultf("%q is there already.", target.name)
	}
	file.now, file.movedTo, target.now, target.movedFrom = blob{}, target, content, file
	return target.touch(true)
}

// Build plays actions in order, and returns their net change. Bad ones are a [*FaultError].
func (t Tree) Build(actions []Action) (Patch, error) {
	if len(actions) == 0 || len(actions) > MaxActions {
		return nil, faultf("Give 1 to %d actions, not %d.", MaxActions, len(actions))
	}
	var names []string
	for _, action := range actions {
		if action.isOnFields() {
			continue
		}
		if names = append(names, action.File); action.Kind == Move {
			names = append(names, action.To)
		}
	}
	return t.build(names, len(actions), "Action", func(d *draft, i int) error { return d.play(actions[i]) })
}

// FromDiff is Build for a unified diff.
func (t Tree) FromDiff(text string) (Patch, error) {
	files, err := Patch(text).Files()
	if err != nil {
		return nil, err
	}
	withContext := hasContext(files)
	return t.build(names(files), len(files), "File", func(d *draft, i int) error {
		if err := d.normalize(files[i]); err != nil {
			return err
		}
		return d.patch(files[i], withContext)
	})
}

// build reports the faults of every step at once, unless a file is ignored: a fault may quote its file.
func (t Tree) build(names []string, steps int, noun string, step func(*draft, int) error) (patch Patch, err error) {
	err = t.drafting(names, func(d *draft) error {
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
		if err := t.checkFilters(d.names()); err != nil {
			return err
		}
		if len(faults) > 0 {
			return &FaultError{faults}
		}
		if _, err := d.checkedOut(); err != nil {
			return err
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
func (d *draft) patch(diff *gitdiff.File, withContext bool) error {
	file, err := d.open(cmp.Or(diff.OldName, diff.NewName))
	if err != nil {
		return err
	}
	moves := !diff.IsNew && !diff.IsDelete && diff.OldName != diff.NewName
	if err := file.touch(diff.IsDelete || moves); err != nil {
		return err
	}
	if diff.IsNew && file.now.exists() {
		return faultf("%q is there already.", file.name)
	} else if !diff.IsNew && !file.now.exists() {
		return faultf("There is no file %q.", file.name)
	}

	data, err := patched(file.now.data, diff, withContext)
	if err != nil {
		return faultf("The patch does not fit %q (%v). Its line numbers and context must be exact.", file.name, err)
	}
	next := blob{mode: cmp.Or(diff.NewMode, file.now.mode, regularMode), data: data}
	switch err := checkContent(file.name, next.data); {
	case err != nil:
		return err
	case diff.IsDelete && len(next.data) > 0:
		return faultf("The patch deletes %q without showing all of it.", file.name)
	case diff.IsDelete:
		file.now = blob{}
	case moves:
		return d.move(file, diff.NewName, next)
	default:
		file.now = next
	}
	return nil
}

// normalize checks the names of a diff and the lines that it adds, and gives all of its lines the file's stored form.
func (d *draft) normalize(diff *gitdiff.File) error {
	file, err := d.open(cmp.Or(diff.OldName, diff.NewName))
	if err != nil {
		return err
	}
	for _, name := range names([]*gitdiff.File{diff}) {
		if name != path.Clean(name) || path.IsAbs(name) {
			return faultf("%q is no name for git. In a patch, give the plain path from the top of the repository.", name)
		}
	}
	var lines []*string
	var added strings.Builder
	for _, hunk := range diff.TextFragments {
		for i, line := range hunk.Lines {
			if lines = append(lines, &hunk.Lines[i].Line); line.Op == gitdiff.OpAdd {
				added.WriteString(line.Line)
			}
		}
	}
	file.inStoredForm(lines...)
	return file.checkEncoding(added.String())
}
