package code

import (
	"errors"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

// Anchor reads places against a revspec or, with none, against the change that
// their heading keeps. What is wrong with the request is a fault, not an error.
func Anchor(repo *workspace.Repo, revspec string, kept review.Change, requests []place.Request) (review.Anchors, place.Pinned, error) {
	var change review.Change
	var err error
	switch {
	case revspec != "":
		if change, err = repo.Places().Change(revspec); err == nil {
			change, err = onThisBranch(repo, change)
		}
	case kept != review.Change{}:
		if change, err = repo.Places().Carry(kept, requests); err == nil && change.Tip != kept.Tip {
			change, err = onThisBranch(repo, change)
		}
	}
	if errors.Is(err, workspace.ErrBadRevspec) {
		return review.Anchors{Faults: []string{err.Error()}}, place.Pinned{}, nil
	}
	if err != nil || len(requests) == 0 {
		return review.Anchors{Change: change}, place.Pinned{}, err
	}
	pinned, err := repo.Places().Pin(change, requests)
	return review.Anchors{Found: pinned.Anchors, Change: change, Head: pinned.Head, Faults: pinned.Faults}, pinned, err
}
