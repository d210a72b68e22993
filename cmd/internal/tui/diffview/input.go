package diffview

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/viewed"
)

// scrollStep is how many cells a key scrolls sideways.
const scrollStep = 8

// Handle implements [ui.View].
func (v *View) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	request, handled := v.handleChange(state, input)
	if _, ok := v.current(); ok && !handled {
		request, handled = v.handleRows(state, input)
	}
	if ahead := v.prefetch(state); ahead != nil && handled {
		return ui.Batch(request, ahead), true
	} else if ahead != nil {
		v.fetching = false // The program drops the request of a key that is not handled.
	}
	return request, handled
}

// handleChange takes the keys that need no file.
func (v *View) handleChange(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch input.Action {
	case keys.Since:
		return v.showOther(state), true
	case keys.NextCommit:
		return v.stepCommit(state, 1), true
	case keys.PrevCommit:
		return v.stepCommit(state, -1), true
	case keys.Whitespace:
		next := v.asked
		next.IgnoreSpace = !next.IgnoreSpace
		if v.loading {
			return v.load(state, next, v.then), true
		}
		return v.load(state, next, stay), true
	case keys.Approve:
		if !v.IsLoaded() || v.change != nil && v.change.IsUnderReview() && !v.hasDigest {
			return ui.Fail{Err: ui.ErrTooEarly}, true
		}
	default:
	}
	return nil, false
}

func (v *View) handleRows(state *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Click != nil {
		v.click(state, *input.Click)
		return nil, true
	}
	if v.inList {
		if request, handled := v.handleList(state, input); handled {
			return request, true
		}
	}
	if by := input.MatchStep(); by != 0 && !v.search.IsEmpty() {
		return v.stepMatch(state, by), true
	}
	if v.move(state, input.Action) || v.handleLook(state, input.Action) {
		return nil, true
	}
	by := 1
	if input.Action == keys.PrevHunk || input.Action == keys.PrevFile || input.Action == keys.PrevThread {
		by = -1
	}
	switch input.Action {
	case keys.Yes, keys.No, keys.Option, keys.What, keys.Answer:
		if v.asked.Heading == "" || v.answered(state) != "" {
			return nil, false
		}
		return ui.Say{Text: code.OutOfSight}, true
	case keys.NextHunk, keys.PrevHunk:
		if !v.search.IsEmpty() {
			return v.stepMatch(state, by), true
		}
		v.stepChange(state, by)
	case keys.NextFile, keys.PrevFile:
		v.stepFile(state, by)
	case keys.NextThread, keys.PrevThread:
		return v.stepThread(state, by), true
	case keys.Viewed:
		return v.markViewed(state), true
	case keys.Context:
		return v.addContext(state), true
	case keys.FileList:
		v.setExtent(state, everyFile)
		v.inList, v.selecting = true, false
	case keys.Select:
		v.selection, v.selecting, v.inList = v.at.row, !v.selecting, false
	case keys.Search:
		return ui.Ask{Label: "Search", Submit: func(text string) ui.Request { return v.seek(state, text) }}, true
	case keys.Back:
		return nil, v.back()
	default:
		return nil, false
	}
	return nil, true
}

// handleLook takes the keys that change how the lines are shown.
func (v *View) handleLook(state *ui.State, key keys.Action) bool {
	switch key {
	case keys.Widen:
		v.setExtent(state, min(v.extent+1, everyFile))
	case keys.Narrow:
		v.setExtent(state, max(v.extent-1, oneHunk))
	case keys.FoldFile:
		open := v.file().Folded
		v.adjust(state, func(file int) { v.change.Unfold(file, open) })
	case keys.SideBySide:
		v.flipped = !v.flipped
	case keys.Wrap:
		v.wraps, v.scroll = !v.wraps, 0
	case keys.Left:
		if v.scroll == 0 && v.sideBySide {
			v.column = review.OldSide
		}
		v.scroll = max(v.scroll-scrollStep, 0)
	case keys.Right:
		if v.column == review.OldSide && v.sideBySide {
			v.column = review.NewSide
		} else if v.scroll+scrollStep < v.widest && !v.wraps {
			v.scroll += scrollStep
		}
	default:
		return false
	}
	return true
}

// back ends a selection, a search or a filter, and reports whether there was one.
func (v *View) back() bool {
	switch {
	case v.selecting:
		v.selecting = false
	case !v.search.IsEmpty():
		v.search = search{}
	case !v.filter.IsEmpty():
		v.filter, v.kept = screen.Search{}, v.list
	default:
		return false
	}
	return true
}

// setExtent shows more or less around the cursor. A proposal is decided on as a whole, so it is always shown so.
func (v *View) setExtent(state *ui.State, to extent) {
	if to == v.extent || v.change.IsProposal() {
		return
	}
	v.selecting, v.inList, v.y = false, false, upperPart
	v.adjust(state, func(file int) {
		if to == oneFile || v.extent == oneFile {
			v.change.ShowEveryLine(file, to == oneFile)
		}
		v.extent = to
	})
}

// addContext shows more lines around the cursor's hunk or, above the first, around that one.
func (v *View) addContext(state *ui.State) (request ui.Request) {
	at := v.position()
	if at.Hunk == screen.AtFile {
		at.Hunk, at.Line = 0, 0
	}
	v.adjust(state, func(int) {
		if _, err := v.change.Widen(at); err != nil {
			request = ui.Fail{Err: err}
		}
	})
	return request
}

// showOther goes between all of a file and what is new in it, or else to the next thing that there is to show of the heading.
func (v *View) showOther(state *ui.State) ui.Request {
	heading, hasHeading := v.headings.find(state.Snapshot, v.asked.Heading)
	if _, ok := v.current(); ok && (v.file().OnlyNew || v.file().Viewed == viewed.Changed && !hasHeading) {
		whole := v.file().OnlyNew
		v.adjust(state, func(file int) { v.change.ShowWhole(file, whole) })
		return nil
	}
	if !hasHeading {
		return ui.Say{Text: "This is all that there is to show: the file has not changed since you viewed it."}
	}
	next := v.asked.NextScope(heading)
	if v.stepsAhead, v.left = 0, (screen.Bookmark{}); next.Scope == code.SinceAsked || next.Scope == code.WorkDone {
		return v.load(state, next, restart)
	}
	return v.load(state, next, resume)
}

func (v *View) stepCommit(state *ui.State, by int) ui.Request {
	switch {
	case v.change == nil:
		return nil
	case v.change.Complete && len(v.change.Steps) == 0:
		return ui.Say{Text: "There are no commits to step through here."}
	}
	if _, ok := v.current(); ok && v.change.Step == nil {
		v.left = v.anchor(v.at.row).mark
	}
	v.stepsAhead += by
	return v.load(state, v.asked, restart)
}

func (v *View) click(state *ui.State, at ui.Point) {
	y := at.Y - v.body.Y
	switch {
	case y < 0:
	case at.X < v.body.X:
		if y < len(v.listLines) && v.listLines[y] >= 0 && v.listLines[y] < len(v.files) {
			v.goToFile(state, v.listLines[y])
		}
	case y < len(v.lines) && v.rows(v.lines[y].file) != nil:
		v.selecting = v.selecting && v.lines[y].file == v.at.file
		v.at, v.inList, v.column = v.lines[y], false, review.NewSide
		if v.y = y; at.X < v.body.X+v.width/2 && v.sideBySide {
			v.column = review.OldSide
		}
		for v.y > 0 && v.lines[v.y-1] == v.at {
			v.y--
		}
	}
}
