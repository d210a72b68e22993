package outline

import (
	"slices"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
)

// search is the last one. While it marks its matches, the keys for no and for a note go through them.
type search struct {
	screen.Search
	marks bool
}

func (v *View) askSearch(state *ui.State) ui.Request {
	label := "Search"
	if !v.search.IsEmpty() {
		label = "Search (or Enter for the next match)"
	}
	return ui.Ask{Label: label, Submit: func(text string) ui.Request {
		if sought := screen.NewSearch(text); !sought.IsEmpty() {
			v.search.Search = sought
		}
		return v.nextMatch(state, +1)
	}}
}

// nextMatch goes to the next line with one of the words, in a heading that has them all. With -1 it goes back.
func (v *View) nextMatch(state *ui.State, by int) ui.Request {
	if v.search.IsEmpty() {
		return nil
	}
	v.search.marks = true
	from, count := v.last, len(v.list.headings)
	if p := v.page; p != nil {
		if from = p.at; v.goToMatch(p.row+by, by) {
			return nil
		}
	}
	for i := 1; i <= count; i++ {
		at := (from + by*i + count) % count
		heading := v.list.headings[at]
		if _, stays := v.list.inFile[heading.ID()]; stays && v.search.Finds(heading) {
			return v.openAtMatch(state, at)
		}
	}
	if v.page != nil && v.goToMatch(0, +1) { // It is in the code.
		return nil
	}
	v.search.marks = false
	return say(screen.NoMatch)
}

// openAtMatch unfolds as much of a heading as it takes to show a match.
func (v *View) openAtMatch(state *ui.State, at int) ui.Request {
	v.goTo(state, at)
	p := v.page
	for _, unfolded := range []*bool{&p.open, &p.earlier} {
		if v.goToMatch(0, +1) {
			return p.load(state)
		}
		*unfolded = true
		v.layOut(state)
		v.reveal()
	}
	v.goToMatch(0, +1)
	return p.load(state)
}

// goToMatch looks through the open heading, one way from a row. Where no one line has all the words, any of them will do.
func (v *View) goToMatch(from, by int) bool {
	rows := v.page.rows
	hasAll := func(r row) bool { return len(v.matches(r)) > 0 && v.search.In(r.text) }
	isSpread := v.search.Finds(v.page.heading) && !slices.ContainsFunc(rows, hasAll)
	for i := from; i >= 0 && i < len(rows); i += by {
		if hasAll(rows[i]) || isSpread && len(v.matches(rows[i])) > 0 {
			v.goToRow(i)
			return true
		}
	}
	return false
}

// matches finds those that touch a row, even if they are wrapped onto it or off it.
func (v *View) matches(r row) (spans []span) {
	reach := 2 * len(v.search.Text)
	start := max(0, r.from-reach)
	for _, match := range v.search.Spans(r.text[start:min(len(r.text), r.to+reach)]) {
		if from, to := start+match.Start, start+match.End; from < r.to && to > r.from {
			spans = append(spans, span{from, to})
		}
	}
	return spans
}
