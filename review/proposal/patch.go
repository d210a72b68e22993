package proposal

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Patch is a change as git diff would write it, and as git apply takes it.
type Patch []byte

// Files parses a patch that anyone may have written. It is a [*FaultError] unless it changes only regular text files.
func (p Patch) Files() ([]*gitdiff.File, error) {
	if len(p) > MaxPatchSize {
		return nil, faultf("The patch is over the limit of 32 MiB.")
	}
	files, _, err := gitdiff.Parse(bytes.NewReader(p))
	switch {
	case err != nil:
		return nil, faultf("The patch is malformed: %v.", err)
	case len(files) == 0:
		return nil, faultf("That is not a unified diff: it names no file.")
	case len(files) > MaxFiles:
		return nil, faultf("A proposal names at most %d files.", MaxFiles)
	}
	regular := []fs.FileMode{0, regularMode, executableMode}
	for _, file := range files {
		if file.IsBinary || file.IsCopy || !slices.Contains(regular, file.OldMode) || !slices.Contains(regular, file.NewMode) {
			return nil, faultf("The patch of %q is of a binary, a copy, a link or a submodule; a proposal changes only text files.", Name(file))
		}
	}
	if err := accountForLines(string(p), files); err != nil {
		return nil, err
	}
	return files, nil
}

// write gives the net change of each file.
func (d *draft) write() (Patch, error) {
	var patch Patch
	if d.fields != nil {
		for _, part := range d.tree.Workspace.FieldPartsTo(d.fields) {
			patch = append(patch, writePart(part)...)
		}
	}
	for _, file := range d.files {
		target := cmp.Or(file.movedTo, file)
		if file.movedFrom != nil || target == file && file.was.equals(file.now) {
			continue
		}
		diff, err := d.tree.diff(file.name, target.name, file.was, target.now)
		if err != nil {
			return nil, err
		}
		patch = append(patch, diff.String()...)
	}
	switch {
	case len(patch) == 0:
		return nil, faultf("That changes nothing.")
	case len(patch) > MaxPatchSize:
		return nil, faultf("The patch would be over the limit of 32 MiB.")
	}
	return patch, nil
}

func (t Tree) diff(from, to string, was, now blob) (*gitdiff.File, error) {
	oldBlob := make(chan string, 1) // Hashing is most of the work on a large file.
	go func() { oldBlob <- t.hash(was) }()
	newBlob := t.hash(now)
	diff := &gitdiff.File{
		OldName: from, NewName: to, IsRename: from != to, IsNew: !was.exists(), IsDelete: !now.exists(),
		OldOIDPrefix: <-oldBlob, NewOIDPrefix: newBlob, OldMode: was.mode, NewMode: now.mode,
	}
	switch {
	case diff.IsNew:
		diff.OldName = ""
	case diff.IsDelete:
		diff.NewName = ""
	case diff.NewMode == diff.OldMode:
		diff.NewMode = 0
	}
	var err error
	diff.TextFragments, err = hunks(was.data, now.data)
	return diff, err
}
