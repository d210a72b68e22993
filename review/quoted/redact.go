package quoted

import (
	"maps"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/view"
)

// LeftOut stands in for a line that a document may not show.
const LeftOut = "[left out: not committed]"

// Redactor takes quotes out of what a document shows. The zero value takes out nothing.
type Redactor struct {
	all    *Set
	files  map[string]gitstore.Hash
	hidden map[Quote]bool
	// lines are the texts of the hidden quotes, whatever their file.
	lines map[string]bool
}

// Redactor returns one that hides some of the set's quotes in a workspace.
func (s *Set) Redactor(source Source, hidden []Quote) Redactor {
	r := Redactor{all: s, files: source.Files, hidden: map[Quote]bool{}, lines: map[string]bool{}}
	for _, quote := range hidden {
		r.hidden[quote], r.lines[quote.Line] = true, true
	}
	return r
}

// Hidden returns the quotes that it takes out, in no order.
func (r Redactor) Hidden() []Quote { return slices.Collect(maps.Keys(r.hidden)) }

// hides is also true of a quote that is not in the set, and so was never checked, in case a document spells a line differently.
func (r Redactor) hides(quote Quote) bool {
	return len(r.hidden) > 0 && !quote.IsBlank() && (r.hidden[quote] || !r.all.Has(quote))
}

// HidesPicture reports whether a place's picture is to be left out.
func (r Redactor) HidesPicture(place review.Place) bool {
	return r.hides(Quote{Path: place.Path, Blob: r.files[place.Excerpt.Picture]})
}

// Place returns a place without the lines that are hidden.
func (r Redactor) Place(place review.Place) review.Place {
	return place.ReplaceCode(func(line string) string {
		if r.hides(Line(place.Path, line)) {
			return LeftOut
		}
		return line
	})
}

// SaidOn returns the line that an answer was given on, unless that is hidden.
func (r Redactor) SaidOn(line string) string {
	if text := plain(line); text != "" && r.lines[text] {
		return LeftOut
	}
	return line
}

// Hunks returns the hunks of a proposal to a file, without the lines that are hidden.
// What would take the place of a hidden line is left out too, since it tends to repeat it.
func (r Redactor) Hunks(path string, hunks []view.Hunk) []view.Hunk {
	if review.IsFieldPart(path) {
		return hunks
	}
	hunks = slices.Clone(hunks)
	for i, hunk := range hunks {
		if numbers, function, found := strings.Cut(hunk.Header, " @@ "); found && r.hides(Line(path, function)) {
			hunks[i].Header = numbers + " @@"
		}
		replacesHidden := slices.ContainsFunc(hunk.Lines, func(line view.CodeLine) bool {
			return line.Mark == view.Removed && r.hides(Line(path, line.Text))
		})
		hunks[i].Lines = slices.Clone(hunk.Lines)
		for j, line := range hunk.Lines {
			if line.Mark == view.Added && replacesHidden || line.Mark != view.Added && r.hides(Line(path, line.Text)) {
				hunks[i].Lines[j] = view.CodeLine{Mark: line.Mark, Old: line.Old, New: line.New, Text: LeftOut}
			}
		}
	}
	return hunks
}
