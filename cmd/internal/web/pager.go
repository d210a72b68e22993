package web

import (
	"net/url"
	"slices"
	"strconv"

	"git-ws/review"
	"git-ws/review/view"
)

// linesAtOnce is how much of a diff is drawn. Buttons lead to the rest.
const linesAtOnce = 3000

// pager is the part of a diff that is shown, and the way to the others.
type pager struct {
	view.Window
	Total int
	// query asks for the same diff.
	query url.Values
}

// pagerAt shows the part that has a line, counted from 0.
func pagerAt(line int, files []view.DiffFile, query url.Values) pager {
	p := pager{query: query}
	for _, file := range files {
		p.Total += file.Length()
	}
	p.From = max(min(line, p.Total-1), 0) / linesAtOnce * linesAtOnce
	p.To = p.From + linesAtOnce
	return p
}

// lineOf finds a place among the lines of a diff, or else the start of its file, or else of the diff.
func lineOf(at review.Place, files []view.DiffFile) int {
	start := 0
	for _, file := range files {
		if file.Path != at.Path {
			start += file.Length()
			continue
		}
		passed := start
		for _, hunk := range file.Hunks {
			if i := slices.IndexFunc(hunk.Lines, isAt(at)); i >= 0 {
				return passed + i
			}
			passed += len(hunk.Lines)
		}
		return start
	}
	return 0
}

func isAt(at review.Place) func(view.CodeLine) bool {
	return func(line view.CodeLine) bool { return at.Line > 0 && line.Number(at.Side) == at.Line }
}

// IsNeeded reports whether there is more than one part.
func (p pager) IsNeeded() bool { return p.Total > linesAtOnce }

// First is the number of the first line that is shown.
func (p pager) First() int { return p.From + 1 }

// Last is the number of the last.
func (p pager) Last() int { return min(p.To, p.Total) }

// Earlier is the query for the part before, or "".
func (p pager) Earlier() string { return p.queryFor(p.From - linesAtOnce) }

// Later is the query for the part after, or "".
func (p pager) Later() string { return p.queryFor(p.To) }

func (p pager) queryFor(line int) string {
	if line < 0 || line >= p.Total {
		return ""
	}
	return "from=" + strconv.Itoa(line) + "&" + p.query.Encode()
}
