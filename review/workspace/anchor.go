package workspace

import (
	"errors"

	"git-ws/review"
	"git-ws/review/place"
)

// anchor reads places against a revspec or, with none, against the change that
// their heading keeps. What is wrong with the request is a fault, not an error.
func (r *Repo) anchor(revspec string, kept review.Change, requests []place.Request) (review.Anchors, place.Pinned, error) {
	var change review.Change
	var err error
	switch {
	case revspec != "":
		change, err = r.places.Change(revspec)
	case kept != review.Change{}:
		change, err = r.places.Carry(kept, requests)
	}
	if errors.Is(err, ErrBadRevspec) {
		return review.Anchors{Faults: []string{err.Error()}}, place.Pinned{}, nil
	}
	if err != nil || len(requests) == 0 {
		return review.Anchors{Change: change}, place.Pinned{}, err
	}
	pinned, err := r.places.Pin(change, requests)
	return review.Anchors{Found: pinned.Anchors, Change: change, Head: pinned.Head, Faults: pinned.Faults}, pinned, err
}

// Spot names from the top of the repository what a request points at, which may be a directory, or not be there.
func (r *Repo) Spot(request place.Request) (_ review.Place, exists bool, _ error) {
	return r.places.Spot(request)
}
