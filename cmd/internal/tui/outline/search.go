package outline

import (
	"fmt"
	"regexp"
	"slices"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

func (v *View) askSearch(state *ui.State) ui.Request {
	label := "Search"
	if v.sought != nil {
		label = "Search (or Enter for the next match)"
	}
	return ui.Ask{Label: label, Submit: func(text string) ui.Request { return v.search(state, text) }}
}

// search goes to the next line with the text in any case, or with that of the last search.
func (v *View) search(state *ui.State, text string) ui.Request {
	if text != "" {
		sought, err := regexp.Compile("(?i)" + regexp.QuoteMeta(text))
		if err != nil {
			return ui.Fail{Err: fmt.Errorf("cannot search for that: %w", err)}
		}
		v.sought, v.words = sought, screen.NewSearch(text)
	}
	if v.sought == nil || v.page == nil {
		return nil
	}
	v.marking = true
	if v.goToMatch(v.page.row + 1) {
		return nil
	}
	count := len(v.list.headings)
	for i := 1; i <= count; i++ {
		at := (v.page.at + i) % count
		if (at != v.page.at || !v.page.dropped) && v.mentions(v.list.headings[at]) {
			return v.openAtMatch(state, at)
		}
	}
	return say("Nothing matches.")
}

func (v *View) mentions(heading review.Heading) bool {
	return slices.ContainsFunc(view.Words(heading), v.sought.MatchString) ||
		slices.ContainsFunc(heading.Outline().Places, func(place review.Place) bool { return v.sought.MatchString(place.String()) })
}

// openAtMatch unfolds as much of a heading as it takes to show a match.
func (v *View) openAtMatch(state *ui.State, at int) ui.Request {
	loading := v.goTo(state, at)
	p := v.page
	for _, unfolded := range []*bool{&p.open, &p.earlier} {
		if v.goToMatch(0) {
			return loading
		}
		*unfolded = true
		v.layOut(state)
		v.reveal()
		loading = p.load(state)
	}
	v.goToMatch(0)
	return loading
}

func (v *View) goToMatch(from int) bool {
	i := slices.IndexFunc(v.page.rows[from:], func(r row) bool { return len(v.matches(r)) > 0 })
	if i >= 0 {
		v.goToRow(from + i)
	}
	return i >= 0
}

// matches finds those that touch a row, even if they are wrapped onto it or off it.
func (v *View) matches(r row) (spans []span) {
	reach := len(v.sought.String())
	start := max(0, r.from-reach)
	for _, match := range v.sought.FindAllStringIndex(r.text[start:min(len(r.text), r.to+reach)], -1) {
		if from, to := start+match[0], start+match[1]; from < r.to && to > r.from {
			spans = append(spans, span{from, to})
		}
	}
	return spans
}
