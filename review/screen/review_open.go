package screen

import (
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Opening is where a screen starts in a review that was opened at a place.
type Opening struct {
	Position
	// InHunk means that the place is in one of the change's hunks. EveryLine means that it is outside them, so all of its file is shown.
	InHunk, EveryLine bool
	// Note says why the position is not in the place's file.
	Note string
}

// Open finds one of the places of the review's heading as it is today, and has as much of its file shown as it takes to see it.
func (r *Review) Open(snapshot *workspace.Snapshot, at review.Place) (opening Opening, err error) {
	opening.Hunk = AtFile
	file := slices.IndexFunc(r.Files, func(f code.ChangedFile) bool { return f.Path == at.Path || f.OldPath == at.Path })
	if file < 0 {
		if !r.preloaded {
			opening.Note = "The change does not touch " + at.Path + "."
		}
		return opening, nil
	}
	if opening.File = file; r.isProposal {
		opening.File = 0 // All of it is decided on.
		return opening, nil
	}
	r.Unfold(file, true)
	r.ShowEveryLine(file, false)
	r.ShowWhole(file, true)
	if at.Line == 0 || r.preloaded {
		return opening, nil
	}
	if at, err = r.placeNow(snapshot, file, at); err != nil {
		return opening, err
	}
	read, err := r.Read(file, file+1)
	if err != nil || read[0].Hunks == nil {
		return opening, err
	}
	if opening.InHunk = read[0].Distance(at) == 0; !opening.InHunk {
		r.ShowEveryLine(file, true)
		opening.EveryLine = true
	}
	if heading, found := snapshot.Get(r.Heading); found && heading.IsTour() { // The reader goes on from a stop to the next.
		opening.InHunk, opening.EveryLine = false, false
	}
	at.Path = read[0].Path
	opening.Position, err = r.Locate(BookmarkAt(at))
	return opening, err
}

// placeNow numbers a place as the change is. Of the heading's threads in the file, it takes the nearest.
func (r *Review) placeNow(snapshot *workspace.Snapshot, file int, at review.Place) (review.Place, error) {
	heading, found := snapshot.Get(r.Heading)
	if !found {
		return at, nil
	}
	if heading.IsTour() {
		return r.stopNow(heading, file, at)
	}
	threads, err := r.Threads(snapshot, file)
	threads = slices.DeleteFunc(threads, func(t DiffThread) bool {
		return t.Heading != heading.Top().ID() || t.At.Side != at.Side || t.At.Line == 0
	})
	if len(threads) == 0 {
		return at, err
	}
	distance := func(t DiffThread) int { return max(t.At.Line-at.Line, at.Line-t.At.Line) }
	return slices.MinFunc(threads, func(a, b DiffThread) int { return distance(a) - distance(b) }).At, err
}

// IsAway reports whether a heading is about other files than this one. No key answers it from there.
func (r *Review) IsAway(heading review.Heading, file view.DiffFile) bool {
	if r.isProposal || heading.IsTour() || r.Scope == code.SinceAsked || r.Scope == code.WorkDone {
		return false
	}
	var places []review.Place
	for _, part := range heading.WithEntries() {
		places = append(places, part.Outline().Places...)
	}
	return places != nil && !slices.ContainsFunc(places, func(at review.Place) bool { return at.Path == file.Path || at.Path == file.OldPath })
}
