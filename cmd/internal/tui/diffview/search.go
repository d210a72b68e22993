package diffview

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
)

// search is the words being looked for, and the match that they last led to.
type search struct {
	screen.Search
	match screen.Match
	// running means that the first match has yet to be found, which reads the whole change.
	running bool
}

type found struct {
	view   *View
	change *screen.Review
	text   string
	from   spot
	match  screen.Match
	err    error
}

// seek starts a search. No text repeats the last one.
func (v *View) seek(state *ui.State, text string) ui.Request {
	if _, ok := v.current(); !ok {
		return nil
	}
	if text == "" {
		return ui.Batch(v.stepMatch(state, 1), v.prefetch(state))
	}
	v.search, v.inList = search{Search: screen.NewSearch(text), running: true}, false
	result, words, from := found{view: v, change: v.change, text: text, from: v.at}, v.search.Search, v.position()
	return ui.Load(func() tea.Msg {
		result.match, result.err = result.change.Find(words, from, 1)
		return result
	})
}

func (v *View) takeMatch(state *ui.State, msg found) ui.Request {
	switch {
	case msg.view != v || msg.text != v.search.Text || !v.search.running:
		return nil
	case msg.change != v.change:
		return v.seek(state, msg.text)
	case msg.from != v.at: // The user has gone on meanwhile.
		v.search.match, v.search.running = screen.Match{Count: msg.match.Count}, false
		return nil
	}
	return v.showMatch(state, msg.match, msg.err)
}

// stepMatch goes to the next match or, with -1, the one before.
func (v *View) stepMatch(state *ui.State, by int) ui.Request {
	from := v.position()
	if current, _ := v.current(); v.search.match.File == from.File && current.has(v.search.match.Position) && v.search.match.Number > 0 {
		from = v.search.match.Position // Side by side, a row has two lines.
	}
	match, err := v.change.Find(v.search.Search, from, by)
	return v.showMatch(state, match, err)
}

func (v *View) showMatch(state *ui.State, match screen.Match, err error) ui.Request {
	if v.search.match, v.search.running = match, false; err != nil {
		return ui.Fail{Err: err}
	}
	if match.Count == 0 {
		return nil
	}
	if f := v.files[match.File]; f != nil && f.Folded { // The search has unfolded it.
		v.forget(match.File)
	}
	v.goTo(state, match.Position)
	return nil
}
