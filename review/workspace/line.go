package workspace

import (
	"errors"
	"fmt"

	"git-ws/review"
	"git-ws/review/place"
)

// LineNow says where a line is now that is counted in a change or, with none, in the working tree.
func (r *Repo) LineNow(change review.Change, line place.Request) (review.Position, error) {
	pinned, err := r.places.Pin(change, []place.Request{line})
	if err != nil {
		return review.Position{}, err
	}
	if len(pinned.Faults) > 0 {
		return review.Position{}, errors.New(pinned.Faults[0])
	}
	found, origin := pinned.Anchors[0].Place, change.Tip
	if found.Side == review.OldSide {
		origin = change.Base
	}
	if origin == "" || origin == review.Worktree {
		return review.Position{Status: review.Same, Path: found.Path, Line: found.Line}, nil
	}
	return r.places.Follower().Follow(found, origin)
}

// RevspecOf returns a revspec that means a change now: its own, unless that has come to mean other commits.
func (r *Repo) RevspecOf(change review.Change) (string, error) {
	now, err := r.places.Change(change.Revspec)
	switch {
	case err != nil && !errors.Is(err, ErrBadRevspec):
		return "", err
	case err == nil && (now == change || change.Base == "") && change.Revspec != "":
		return change.Revspec, nil
	case change.Tip == review.Worktree || change.Base == "":
		return string(change.Base), nil
	}
	return fmt.Sprintf("%s..%s", change.Base, change.Tip), nil
}
