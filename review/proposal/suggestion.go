package proposal

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
)

// This file has the proposals that reviewers suggest. They are made on a commit, and not on the working tree.

// Replacing returns the patch that puts other lines in the place of some in a committed file.
func Replacing(git *gitstore.Repo, commit gitstore.Hash, path string, at review.Lines, with []string) (Patch, error) {
	entry, err := git.BlobAt(commit, path)
	var data []byte
	if err == nil {
		data, err = git.ReadBlob(entry.Hash, MaxFileSize)
	}
	if errors.Is(err, gitstore.ErrNotFound) || errors.Is(err, gitstore.ErrTooLarge) {
		return nil, faultf("%q cannot be changed: %v.", path, err)
	} else if err != nil {
		return nil, err
	}
	lines := slices.Collect(bytes.Lines(data))
	if at.First < 1 || at.Last < at.First || at.Last > len(lines) {
		return nil, faultf("%q has no lines %d to %d.", path, at.First, at.Last)
	}
	var text []byte
	if len(with) > 0 {
		text = []byte(strings.Join(with, lineEnd(data)))
		if bytes.HasSuffix(lines[at.Last-1], []byte("\n")) {
			text = append(text, lineEnd(data)...)
		}
	}
	was := blob{mode: regularMode, data: data}
	now := blob{mode: regularMode, data: bytes.Join(slices.Concat(lines[:at.First-1], [][]byte{text}, lines[at.Last:]), nil)}
	if was.equals(now) {
		return nil, faultf("That changes nothing.")
	}
	if err := errors.Join(checkContent(path, was.data), checkContent(path, now.data)); err != nil {
		return nil, err
	}
	diff, err := Tree{Git: git}.diff(path, path, was, now)
	if err != nil {
		return nil, err
	}
	patch := Patch(diff.String())
	_, err = patch.Files()
	return patch, err
}

// Refit returns a suggestion's change as it applies to the files now. Reviewers suggest several changes
// to one file, so it may have changed elsewhere. The lines and their neighbours must still stand in it, once.
func (t Tree) Refit(files []*gitdiff.File) ([]*gitdiff.File, error) {
	progress, err := t.compare(files)
	if err != nil || len(files) != 1 || progress[0] != Neither || files[0].OldName != files[0].NewName {
		return files, err
	}
	for _, context := range []int64{3, 1} {
		var edits []Action
		for _, hunk := range files[0].TextFragments {
			edit := Action{Kind: Edit, File: files[0].NewName}
			for _, line := range hunk.Lines[max(hunk.LeadingContext-context, 0) : int64(len(hunk.Lines))-max(hunk.TrailingContext-context, 0)] {
				if line.Old() {
					edit.Old += line.Line
				}
				if line.New() {
					edit.New += line.Line
				}
			}
			edits = append(edits, edit)
		}
		patch, err := t.Build(edits)
		if isFault(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		return patch.Files()
	}
	return files, nil
}
