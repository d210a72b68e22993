package place

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
)

// ErrNoOriginal means that this clone cannot tell what a file was like when it was asked about.
var ErrNoOriginal = errors.New("this clone lacks the file as it was asked about; fetch the commits under review")

// Since returns what has changed in a place's file since the place was made, or
// nil if nothing has. Origin is as for [Follower.Follow].
func (fl *Follower) Since(p review.Place, origin review.Hash) (*gitdiff.File, error) {
	t := fl.trail(p, origin)
	now, err := fl.file(p.Path)
	if err == nil && !now.exists && !now.forbidden {
		var successor *current
		if successor, _, err = t.successor(); successor != nil {
			now = successor
		}
	}
	if err != nil || now.forbidden || now.huge || now.is(p.Blob) {
		return nil, err
	}
	was, _, err := t.original()
	if err != nil {
		return nil, err
	}
	if !was.whole && isHash(p.Blob) {
		return nil, fmt.Errorf("%s: %w (in a partial clone, `git show %s` fetches the file)", p.Path, ErrNoOriginal, p.Blob)
	} else if !was.whole {
		return nil, fmt.Errorf("%s: %w", p.Path, ErrNoOriginal)
	}

	file := &gitdiff.File{OldName: p.Path, NewName: now.path, IsRename: now.path != p.Path, IsBinary: isBinary(now.data)}
	if !now.exists {
		file.NewName, file.IsDelete, file.OldMode = "", true, 0o100644
	}
	switch {
	case file.IsBinary:
	case !slices.Equal(was.lines, now.lines()):
		file.TextFragments, err = fragments(was.lines, now.lines())
	case !file.IsRename && !file.IsDelete:
		return nil, nil
	}
	return file, err
}

func fragments(was, now []string) ([]*gitdiff.TextFragment, error) {
	text := func(lines []string) string { return strings.Join(slices.Concat(lines, []string{""}), "\n") }
	files, _, err := gitdiff.Parse(strings.NewReader(udiff.Unified("was", "now", text(was), text(now))))
	if err != nil || len(files) == 0 {
		return nil, err
	}
	return files[0].TextFragments, nil
}
