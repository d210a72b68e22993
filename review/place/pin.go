package place

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// Pinned is what a list of requests came to.
type Pinned struct {
	// Anchors has one entry for each request. That of a bad one has only its name and caption.
	Anchors []review.Anchor
	// Faults has a sentence for each bad request. Store nothing unless it is empty.
	Faults []string
	// Pictures holds the pictures to store, by their path in the workspace's tree.
	Pictures map[string][]byte
	// Head is the commit that was checked out, if lines were read from the working tree.
	Head review.Hash

	// local holds the files for Keep to save, by their path in local state.
	local map[string][]byte
	// failed says which of the requests were bad.
	failed []bool
}

// Add takes in what was read for another heading, so that one write keeps both.
func (p *Pinned) Add(other Pinned) {
	p.Anchors, p.Faults, p.failed = append(p.Anchors, other.Anchors...), append(p.Faults, other.Faults...), append(p.failed, other.failed...)
	p.Head = cmp.Or(p.Head, other.Head)
	if p.local == nil {
		p.Pictures, p.local = map[string][]byte{}, map[string][]byte{}
	}
	maps.Copy(p.Pictures, other.Pictures)
	maps.Copy(p.local, other.local)
}

// Pin reads the code at each request, as the change shows it. It writes nothing.
// Bad requests are reported in Faults; the error is for a failure to read.
func (f *Finder) Pin(change review.Change, requests []Request) (Pinned, error) {
	if len(requests) == 0 {
		return Pinned{}, nil
	}
	sides, err := f.sides(change)
	if isFault(err) {
		pinned := Pinned{Faults: []string{err.Error()}}
		for _, request := range requests {
			pinned.Anchors, pinned.failed = append(pinned.Anchors, unanchored(request)), append(pinned.failed, true)
		}
		return pinned, nil
	}
	if err != nil {
		return Pinned{}, err
	}

	trees := f.worktrees()
	defer trees.close()
	drafts := make([]*draft, len(requests))
	byWorktree := map[*gitstore.Repo][]*draft{}
	for i, request := range requests {
		d := &draft{Request: request}
		if d.file, d.err = trees.resolve(request, sides); d.err == nil {
			byWorktree[d.file.repo] = append(byWorktree[d.file.repo], d)
		}
		drafts[i] = d
	}
	for repo, group := range byWorktree {
		if err := gather(repo, sides, group); err != nil {
			return Pinned{}, err
		}
	}

	pinned := Pinned{Pictures: map[string][]byte{}, local: map[string][]byte{}}
	for _, d := range drafts {
		anchor, err := pinned.anchor(d, sides)
		if isFault(err) {
			anchor = unanchored(d.Request)
			if !slices.Contains(pinned.Faults, err.Error()) {
				pinned.Faults = append(pinned.Faults, err.Error())
			}
		} else if err != nil {
			return Pinned{}, err
		}
		pinned.Anchors, pinned.failed = append(pinned.Anchors, anchor), append(pinned.failed, err != nil)
	}
	return pinned, nil
}

func unanchored(request Request) review.Anchor {
	return review.Anchor{Place: review.Place{Path: filepath.Base(request.File), Caption: request.Caption}}
}

// sides says where lines are read from. With no change there is no base, and
// the tip is the working tree, or HEAD in a repository that has none.
func (f *Finder) sides(change review.Change) (gitstore.Range, error) {
	sides, err := f.Range(change)
	switch {
	case errors.Is(err, gitstore.ErrBadRevspec) || errors.Is(err, gitstore.ErrNoWorktree):
		return sides, faultf("The revspec %q cannot be shown: %v.", change.Revspec, err)
	case err != nil:
		return sides, err
	case sides.Base == "":
		sides.Tip, err = f.present()
		return sides, err
	case isVoid(f.repo, sides.Tip):
		return sides, faultf("%q is about a working tree, which this repository lacks: give a revspec of two commits.", change.Revspec)
	}
	for _, commit := range []gitstore.Hash{sides.Base, sides.Tip} {
		if commit == "" || commit == f.repo.EmptyTree() {
			continue
		}
		if has, err := f.hasCommit(commit); err != nil {
			return sides, err
		} else if !has {
			return sides, faultf("This clone lacks commit %.12s of %q: fetch it, or give the revspec again.", commit, change.Revspec)
		}
	}
	return sides, nil
}
