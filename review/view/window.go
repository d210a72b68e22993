package view

import (
	"cmp"
	"math"

	"git-ws/review"
)

// EveryLine is enough context for a diff to take in the whole of a file.
const EveryLine = 1 << 24

// Length is the number of lines in a file's hunks.
func (f DiffFile) Length() (lines int) {
	for _, hunk := range f.Hunks {
		lines += len(hunk.Lines)
	}
	return lines
}

// Window is the part of a long diff that is drawn: the lines from From up to To, counted from 0 through all its files.
type Window struct{ From, To int }

// Take returns a file's hunks, cut to the window. Call it for each file in turn, since it moves past the file.
func (w *Window) Take(file DiffFile) (hunks []Hunk) {
	for _, hunk := range file.Hunks {
		length := len(hunk.Lines)
		if from, to := max(w.From, 0), min(w.To, length); from < to {
			hunks = append(hunks, Hunk{Header: hunk.Header, Lines: hunk.Lines[from:to]})
		}
		w.From, w.To = w.From-length, w.To-length
	}
	return hunks
}

// Distance is how far a place is from the nearest of the file's hunks.
func (f DiffFile) Distance(at review.Place) int {
	least := math.MaxInt
	for _, hunk := range f.Hunks {
		least = min(least, hunk.Distance(at))
	}
	return least
}

// Distance is 0 if the hunk has a line of the place, and else how far away the place is.
func (h Hunk) Distance(at review.Place) int {
	var first, last int
	for i := 0; i < len(h.Lines) && (first == 0 || last == 0); i++ {
		first, last = cmp.Or(first, h.Lines[i].Number(at.Side)), cmp.Or(last, h.Lines[len(h.Lines)-1-i].Number(at.Side))
	}
	return max(first-at.LastLine(), at.Line-last, 0)
}
