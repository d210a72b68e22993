package place

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/review"
)

// This file is about code that a user picked on a screen. A drawn place has the picked
// lines as its quote and the lines around them as its excerpt, since its file may have moved on.

// AsQuoted is a line as a place holds it: valid UTF-8, and cut if it is long.
func AsQuoted(line string) string { return shown(line) }

// PinDrawn is [Finder.Pin] for drawn places. Each lands where its lines are now or, if they
// cannot be read anywhere, keeps them as they were drawn. It never lands on other code.
func (f *Finder) PinDrawn(change review.Change, drawn []review.Place) (Pinned, error) {
	var requests []Request
	var requested []int
	follower := f.Follower()
	for i, p := range drawn {
		request := Request{File: p.Path, Line: p.Line, EndLine: p.EndLine}
		_, outside := inTree(f.repo, p.Path)
		if err := errors.Join(request.check(), outside); err != nil {
			return Pinned{Faults: []string{err.Error()}}, nil //nolint:nilerr // It is a fault.
		}
		if p.Side == review.NewSide && change.EndsInWorktree() && p.Line > 0 && (p.Quote != nil || p.Blob != "") {
			now, err := follower.FollowDrawn(p, "")
			if err != nil {
				return Pinned{}, err
			} else if !isFound(now) {
				continue
			}
			request = Request{File: now.Path, Line: now.Line, EndLine: now.Line + p.LastLine() - p.Line}
		}
		if p.Side != review.ProposedSide {
			// The path is from the top, and not from the directory that the screen was started in.
			request.File, request.Side = filepath.Join(f.repo.Top(), request.File), p.Side
			requests, requested = append(requests, request), append(requested, i)
		}
	}
	pinned, err := f.Pin(change, requests)
	if err != nil {
		return Pinned{}, err
	}
	anchors := make([]review.Anchor, len(drawn))
	for i, p := range drawn {
		if n := slices.Index(requested, i); n >= 0 && !pinned.failed[n] && shows(pinned.Anchors[n], p) {
			anchors[i] = pinned.Anchors[n]
		} else if anchors[i], err = f.asDrawn(p); err != nil {
			return Pinned{}, err
		}
	}
	pinned.Anchors, pinned.Faults = anchors, nil
	if pinned.Head == "" && change.EndsInWorktree() {
		head, err := f.repo.Head()
		pinned.Head = review.Hash(head)
		return pinned, err
	}
	return pinned, nil
}

// shows reports whether an anchor is on the lines of a drawn place. A withheld file's has none to compare.
func shows(anchor review.Anchor, drawn review.Place) bool {
	isWithheld := anchor.Lack == review.IgnoredFile || anchor.Lack == review.FilteredFile
	return drawn.Quote == nil || anchor.Place.Side == drawn.Side && (isWithheld || slices.EqualFunc(anchor.Lines, drawn.Quote, readsAs))
}

// asDrawn makes an anchor of the drawn lines themselves, unless their file must stay out of the workspace.
func (f *Finder) asDrawn(p review.Place) (review.Anchor, error) {
	anchor := review.Anchor{Place: review.Place{Path: p.Path, Line: p.Line, EndLine: p.EndLine, Side: p.Side}}
	target, inside := f.confine(p.Path) // A symbolic link may lead to a file that is withheld.
	if !inside || p.Quote == nil {
		return anchor, nil
	}
	reasons, err := withheld(f.repo, target.path)
	if anchor.Lack = reasons[target.path]; err != nil || anchor.Lack != review.HasHunk {
		return anchor, err
	}
	if isHash(p.Blob) {
		anchor.Place.Blob = p.Blob
	}
	known := withMargin(p).Excerpt
	known.Language = language(p.Path)
	anchor.Place.Excerpt, anchor.Lines, anchor.Lack = known, allShown(p.Quote), review.OutsideChange
	return anchor, nil
}

// withMargin cuts a drawn place's surroundings to those of any other excerpt.
func withMargin(p review.Place) review.Place {
	first := max(p.Excerpt.FirstLine, p.Line-margin)
	end := min(p.Excerpt.FirstLine+len(p.Excerpt.Lines), p.LastLine()+margin+1)
	if first < end {
		p.Excerpt.Lines = allShown(p.Excerpt.Lines[first-p.Excerpt.FirstLine : end-p.Excerpt.FirstLine])
		p.Excerpt.FirstLine = first
	}
	return p
}

// FollowDrawn is [Follower.Follow] for a drawn place. That is moments old, so it is also
// found where its lines stand with their surroundings, however little they say.
func (fl *Follower) FollowDrawn(p review.Place, origin review.Hash) (review.Position, error) {
	p = withMargin(p)
	guess, err := fl.Follow(p, origin)
	if err != nil || isFound(guess) || p.Quote == nil {
		return guess, err
	}
	was, _, err := fl.trail(p, origin).original()
	if err != nil || was.whole {
		return guess, err
	}
	now, err := fl.file(p.Path)
	if err != nil {
		return guess, err
	}
	switch line := was.standsAt(span{p.Line, p.LastLine()}, now.lines(), guess.Line); line {
	case 0:
		return guess, nil
	case p.Line:
		return review.Position{Status: review.Same, Path: p.Path, Line: line}, nil
	default:
		return review.Position{Status: review.Moved, Path: p.Path, Line: line}, nil
	}
}

// standsAt finds some lines of an excerpt in a file, or returns 0. With all their surroundings they count
// where they were, or at the only line that has them. With one side alone, that line must also be the best guess.
func (o original) standsAt(at span, lines []string, guess int) int {
	from, to := at.first-o.first, at.last-o.first+1
	var whole, half []int
	for line := 1; line <= len(lines); line++ {
		agrees := func(from, to int) bool {
			there := span{line + o.first + from - at.first, line + o.first + to - at.first - 1}
			return wholeFile(lines).covers(there) && slices.EqualFunc(there.of(lines), o.lines[from:to], readsAs)
		}
		switch {
		case !agrees(from, to):
		case agrees(0, len(o.lines)):
			whole = append(whole, line)
		case agrees(0, from) || agrees(to, len(o.lines)):
			half = append(half, line)
		}
	}
	found := whole
	if whole == nil && slices.Equal(half, []int{guess}) {
		found = half
	}
	switch {
	case slices.Contains(found, at.first):
		return at.first
	case len(found) == 1 && !compare(o, lines).hasEditedTwin(from+1, found[0]):
		return found[0]
	}
	return 0
}

// readsAs reports whether a line is the one that was drawn, of which parts may have been cut.
func readsAs(line, drawn string) bool {
	if !strings.Contains(drawn, cutMark) {
		return shown(line) == drawn
	}
	line = escapeBytes(line)
	for piece := range strings.SplitSeq(drawn, cutMark) {
		var found bool
		if _, line, found = strings.Cut(line, piece); !found {
			return false
		}
	}
	return true
}
