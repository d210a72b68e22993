// Package code reads the project's diffs, files and places for every screen.
package code

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/view"
)

// Surroundings is how many drawn lines a selection keeps on either side of those that were picked.
const Surroundings = 12

// Source says which file some drawn lines are from, and what their numbers count in.
type Source struct {
	// Path is from the top of the repository. OldPath is set if the old side has another.
	Path    string `json:"path"`
	OldPath string `json:"old_path,omitempty"`
	// Change is the diff that the lines are part of. With none, the new side is the working tree.
	Change review.Change `json:"change,omitzero"`
	// Side is the side that an unchanged line counts on, and Blob that side's content, if it is known.
	Side review.Side `json:"side,omitempty"`
	Blob review.Hash `json:"blob,omitempty"`
}

// SourceOfPlace is the source of the excerpt under one of a heading's places.
func SourceOfPlace(heading review.Heading, at review.Place) Source {
	return Source{Path: at.Path, Change: heading.Change(), Side: at.Side, Blob: at.Blob}
}

// SourceOfFile is the source of one file of a diff. What has changed since a heading was asked has no change.
func SourceOfFile(file view.DiffFile, change review.Change) Source {
	source := Source{Path: file.Path, Change: change}
	switch file.Status {
	case view.FileRenamed:
		source.OldPath = file.OldPath
	case view.FileDeleted:
		source.Side = review.OldSide
	default:
	}
	return source
}

// SourceOfProposed is the source of one file of a proposal.
func SourceOfProposed(file view.DiffFile) Source {
	source := SourceOfFile(file, review.Change{})
	source.Side = cmp.Or(source.Side, review.ProposedSide)
	return source
}

// Line is a line as a screen drew it. Its number is 0 on a side that lacks it.
type Line struct {
	Old  int    `json:"old,omitempty"`
	New  int    `json:"new,omitempty"`
	Text string `json:"text"`
}

// LineOf is a line of a file or a diff as a selection holds it.
func LineOf(line view.CodeLine) Line { return Line{line.Old, line.New, place.AsQuoted(line.Text)} }

func (l Line) isAdded() bool   { return l.Old == 0 }
func (l Line) isRemoved() bool { return l.New == 0 }

// Selection is the code that a user has picked on a screen, as it was drawn. With no lines it is the file as a whole.
type Selection struct {
	Source
	// Lines were picked. Before and After were drawn around them, and tell them from others that read the same.
	Before []Line `json:"before,omitempty"`
	Lines  []Line `json:"lines,omitempty"`
	After  []Line `json:"after,omitempty"`
	// Line and EndLine stand in for lines that were not drawn, such as those of an ignored file.
	Line    int `json:"line,omitempty"`
	EndLine int `json:"end_line,omitempty"`
}

// Whole selects the file as a whole.
func (s Source) Whole() *Selection { return &Selection{Source: s} }

// Select picks lines[first] to lines[last] out of some that were drawn of one file, in order. They may span hunks.
func (s Source) Select(lines []view.CodeLine, first, last int) *Selection {
	take := func(from, to int) (taken []Line) {
		for _, line := range lines[max(from, 0):min(to, len(lines))] {
			taken = append(taken, LineOf(line))
		}
		return taken
	}
	return &Selection{Source: s, Before: take(first-Surroundings, first), Lines: take(first, last+1), After: take(last+1, last+1+Surroundings)}
}

// SelectPlace picks the lines that one of a heading's places points at.
func SelectPlace(heading review.Heading, at review.Place) *Selection {
	source := SourceOfPlace(heading, at)
	lines := slices.DeleteFunc(view.CodeLines(at), func(line view.CodeLine) bool { return line.Number(at.Side) == 0 })
	first := slices.IndexFunc(lines, func(line view.CodeLine) bool { return line.Anchored })
	if first < 0 {
		return &Selection{Source: source, Line: at.Line, EndLine: at.EndLine}
	}
	return source.Select(lines, first, min(first+at.LastLine()-at.Line, len(lines)-1))
}

// side is the old one if the lines include a removed one and no added one.
func (s Selection) side() review.Side {
	switch hasAdded := slices.ContainsFunc(s.Lines, Line.isAdded); {
	case hasAdded && s.Side == review.OldSide:
		return review.NewSide
	case !hasAdded && slices.ContainsFunc(s.Lines, Line.isRemoved):
		return review.OldSide
	}
	return s.Side
}

// Places returns a place for each unbroken run of the picked lines, with its
// surroundings as the excerpt. Lines between two hunks were not drawn, so they are in none.
func (s Selection) Places() (places []review.Place) {
	file := review.Place{Path: s.Path, Side: s.side()}
	if file.Side == s.Side {
		file.Blob = s.Blob
	}
	if file.Side == review.OldSide {
		file.Path = cmp.Or(s.OldPath, s.Path)
	}
	run, next := file, 0
	endRun := func() {
		if run.Quote != nil {
			places = append(places, run)
		}
	}
	for i, line := range slices.Concat(s.Before, s.Lines, s.After) {
		number := view.CodeLine{Old: line.Old, New: line.New}.Number(file.Side)
		if number <= 0 {
			continue
		}
		if number != next {
			endRun()
			run = file
			run.Excerpt = review.Excerpt{Kind: review.SourceExcerpt, FirstLine: number}
		}
		run.Excerpt.Lines, next = append(run.Excerpt.Lines, line.Text), number+1
		if i >= len(s.Before) && i < len(s.Before)+len(s.Lines) {
			run.Line, run.Quote = cmp.Or(run.Line, number), append(run.Quote, line.Text)
			if number > run.Line {
				run.EndLine = number
			}
		}
	}
	if endRun(); places == nil {
		file.Line, file.EndLine = s.Line, s.EndLine
		return []review.Place{file}
	}
	return places
}

// Place is the range from the first picked line to the last.
func (s Selection) Place() review.Place {
	places := s.Places()
	at := review.Place{Path: places[0].Path, Line: places[0].Line, Side: places[0].Side}
	if last := places[len(places)-1].LastLine(); last > at.Line {
		at.EndLine = last
	}
	return at
}

// String gives the lines as FILE:LINE-LINE, and names a side other than the new one.
func (s Selection) String() string { return s.Place().WithSide() }

// Digest is the same for two selections only if they have the same text at the same lines.
func (s Selection) Digest() review.Digest {
	parts := []string{s.String()}
	for _, at := range s.Places() {
		parts = append(parts, at.Quote...)
	}
	return review.DigestOf(strings.Join(parts, "\n"))
}
