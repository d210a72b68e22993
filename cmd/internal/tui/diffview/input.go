package diffview

import (
	"slices"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
)

// scrollStep is how many cells a key scrolls sideways.
const scrollStep = 8

// Handle implements [ui.View].
func (v *View) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Click != nil {
		v.click(*input.Click)
		return nil, true
	}
	if v.inList && v.handleList(input) || v.cursor.Handle(input, len(v.rows())) {
		return nil, true
	}
	if by := input.MatchStep(); by != 0 && !v.search.IsEmpty() {
		v.step(v.search.matches[v.layout], by)
		return nil, true
	}
	switch input.Action {
	case keys.Yes, keys.No, keys.Option, keys.What, keys.Answer:
		if v.asked.Heading != "" && v.answered(state) == "" {
			return ui.Say{Text: code.OutOfSight}, true
		}
		return nil, false
	case keys.Widen:
		return v.widen(state, 1), true
	case keys.Narrow:
		return v.widen(state, -1), true
	case keys.Since:
		if v.asked.Heading == "" {
			return nil, false
		} else if v.asked.Scope == code.SinceAsked {
			return v.show(state, v.scope), true
		}
		v.scope = v.asked.Scope
		return v.show(state, code.SinceAsked), true
	case keys.FileList:
		v.inList, v.selecting = true, false
		if !hasEveryFile(v.asked.Scope) {
			return v.show(state, code.WholeChange), true
		}
	case keys.SideBySide:
		v.flipped = !v.flipped
	case keys.NextHunk:
		v.step(v.stops(), 1)
	case keys.PrevHunk:
		v.step(v.stops(), -1)
	case keys.NextFile:
		v.step(v.sheet().files, 1)
		v.showFile(v.cursor.Row)
	case keys.PrevFile:
		v.step(v.sheet().files, -1)
		v.showFile(v.cursor.Row)
	case keys.Left:
		if v.scroll == 0 && v.layout == sideBySide {
			v.column = review.OldSide
		}
		v.scroll = max(v.scroll-scrollStep, 0)
	case keys.Right:
		if v.column == review.OldSide && v.layout == sideBySide {
			v.column = review.NewSide
		} else if v.scroll+scrollStep < v.widest {
			v.scroll += scrollStep
		}
	case keys.Select:
		v.selection, v.selecting = v.cursor.Row, !v.selecting && len(v.rows()) > 0
	case keys.Search:
		return ui.Ask{Label: "Search", Submit: v.seek}, true
	case keys.Back:
		return nil, v.back()
	default:
		return nil, false
	}
	return nil, true
}

// back ends a selection or a search, and reports whether there was one.
func (v *View) back() bool {
	switch {
	case v.selecting:
		v.selecting = false
	case !v.search.IsEmpty():
		v.search = search{}
	default:
		return false
	}
	return true
}

func (v *View) widen(state *ui.State, by int) ui.Request {
	scopes := []code.Scope{code.OneHunk, code.WholeFile, code.WholeChange}
	switch at := slices.Index(scopes, v.asked.Scope); {
	case at < 0:
		return v.show(state, v.scope)
	case at+by >= 0 && at+by < len(scopes):
		return v.show(state, scopes[at+by])
	}
	return nil
}

func hasEveryFile(scope code.Scope) bool {
	return scope == code.WholeChange || scope == code.SinceAsked
}

// show loads another part of the change, around the cursor.
func (v *View) show(state *ui.State, scope code.Scope) ui.Request {
	next := v.asked
	next.Scope = scope
	// What has changed since is numbered differently, so going back from it returns to where the cursor was.
	if current, ok := v.current(); ok && v.doc.Scope != code.SinceAsked {
		next.At, next.Opening = current.place(v.column), false
	}
	v.inList = v.inList && hasEveryFile(scope)
	return v.load(state, next, jump)
}

// stops are the matches while there is a search, and otherwise the changes.
func (v *View) stops() []int {
	if !v.search.IsEmpty() {
		return v.search.matches[v.layout]
	}
	return v.sheet().changes
}

// step goes to the next or the previous of some rows, and round at the ends.
func (v *View) step(stops []int, by int) {
	if len(stops) == 0 {
		return
	}
	i, onStop := slices.BinarySearch(stops, v.cursor.Row)
	if onStop || by < 0 {
		i += by
	}
	v.cursor.Show(stops[(i+len(stops))%len(stops)])
}

// showFile puts the row that starts a file at the top.
func (v *View) showFile(row int) {
	v.cursor = ui.Cursor{}
	v.cursor.Shift(row)
}

// handleList moves through the files, and the diff follows.
func (v *View) handleList(input ui.Input) bool {
	if input.Action == keys.Open || input.Action == keys.Back || input.Action == keys.FileList {
		v.inList = false
		return true
	}
	current, ok := v.current()
	if !ok {
		return false
	}
	v.list.Row = current.file.index
	if !v.list.Handle(input, len(v.doc.files)) {
		return false
	}
	v.showFile(v.sheet().files[v.list.Row])
	return true
}

func (v *View) click(at ui.Point) {
	at.Y -= v.body.Y
	if at.Y < 0 {
		return
	}
	if at.X < v.body.X {
		v.handleList(ui.Input{Click: &at})
		return
	}
	v.inList, v.column = false, review.NewSide
	if at.X < v.middle {
		v.column = review.OldSide
	}
	v.cursor.Handle(ui.Input{Click: &at}, len(v.rows()))
}
