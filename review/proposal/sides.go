package proposal

import (
	"fmt"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
)

// Sides returns a file of a proposal whole, before and after its change. It works one out from the other,
// which is either the file that read gives or a blob that git has. A side that has no such file is empty.
func Sides(git *gitstore.Repo, diff *gitdiff.File, read func(name string) ([]byte, error)) (before, after []byte, err error) {
	find := func(name, hash string) ([]byte, bool) {
		if name == "" {
			return nil, true
		}
		if data, err := read(name); err == nil && string(git.HashBlob(data)) == hash {
			return data, true
		}
		data, err := git.ReadBlob(gitstore.Hash(hash), MaxPatchSize)
		return data, err == nil
	}
	var found bool
	if before, found = find(diff.OldName, diff.OldOIDPrefix); found {
		after, err = patched(before, diff, false)
	} else if after, found = find(diff.NewName, diff.NewOIDPrefix); found {
		before, err = patched(after, backwards(diff), false)
	} else {
		err = fmt.Errorf("%s has changed since the proposal, so only its patch can be shown", Name(diff))
	}
	return before, after, err
}

// backwards has the hunks that take a file's change back.
func backwards(diff *gitdiff.File) *gitdiff.File {
	opposite := map[gitdiff.LineOp]gitdiff.LineOp{gitdiff.OpContext: gitdiff.OpContext, gitdiff.OpAdd: gitdiff.OpDelete, gitdiff.OpDelete: gitdiff.OpAdd}
	back := &gitdiff.File{IsNew: diff.IsDelete, IsDelete: diff.IsNew}
	for _, hunk := range diff.TextFragments {
		turned := &gitdiff.TextFragment{OldPosition: hunk.NewPosition, OldLines: hunk.NewLines, NewPosition: hunk.OldPosition, NewLines: hunk.OldLines}
		for _, line := range hunk.Lines {
			turned.Lines = append(turned.Lines, gitdiff.Line{Op: opposite[line.Op], Line: line.Line})
		}
		back.TextFragments = append(back.TextFragments, turned)
	}
	return back
}
