package proposal

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Patch is a change as git diff would write it, and as git apply takes it.
type Patch []byte

// The modes that git gives a regular file.
const (
	regularMode    fs.FileMode = 0o100644
	executableMode fs.FileMode = 0o100755
)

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
	return files, nil
}

// Name is what a file of a patch goes by: the name that it gets or, if it is deleted, the one that it had.
func Name(file *gitdiff.File) string { return cmp.Or(file.NewName, file.OldName) }

// write gives the net change of each file.
func (d *draft) write() (Patch, error) {
	var patch Patch
	for _, file := range d.files {
		target := cmp.Or(file.movedTo, file)
		isMovesTarget := slices.ContainsFunc(d.files, func(other *draftFile) bool { return other.movedTo == file })
		if isMovesTarget || target == file && file.was.equals(file.now) {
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

func (t Tree) diff(from, to string, was, now version) (*gitdiff.File, error) {
	oldBlob := make(chan string, 1) // Hashing is most of the work on a large file.
	go func() { oldBlob <- t.blob(was) }()
	newBlob := t.blob(now)
	diff := &gitdiff.File{
		OldName: from, NewName: to, IsRename: from != to, IsNew: !was.Exists, IsDelete: !now.Exists,
		OldOIDPrefix: <-oldBlob, NewOIDPrefix: newBlob, OldMode: gitMode(was), NewMode: gitMode(now),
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
	diff.TextFragments, err = hunks(was.Data, now.Data)
	return diff, err
}

// blob names a version as a patch's index line does.
func (t Tree) blob(v version) string {
	if v.Exists {
		return t.Hash(v.Data)
	}
	return strings.Repeat("0", len(t.Hash(nil)))
}

func gitMode(v version) fs.FileMode {
	switch {
	case !v.Exists:
		return 0
	case v.isExecutable():
		return executableMode
	}
	return regularMode
}
