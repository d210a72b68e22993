package outline

import (
	"fmt"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
)

// This file is the outline while no heading is open: at the end of the walk, and in an empty workspace.

// allDoneHeight is the number of lines above the titles, at the end of the walk.
const allDoneHeight = 2

// drawAllDone lists the titles with no cursor, so that the writer can be seen to work through them.
func (v *View) drawAllDone(state *ui.State) []string {
	lines := []string{ui.Fit("  "+ui.Green.With(ui.Bold).Text("Nothing waits on you.")+" "+ui.Dim.Text("The next question will open here."), v.width), ""}
	room, count := v.height-allDoneHeight, v.list.length()
	v.top = max(0, min(v.last-room/2, count-room))
	for line := v.top; line < min(count, v.top+room); line++ {
		lines = append(lines, ui.Fit(v.listLine(state, line), v.width))
	}
	return lines[:min(len(lines), max(v.height, 0))]
}

// handleClosed opens a heading again, for a key that moves or a click.
func (v *View) handleClosed(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch count := len(v.list.headings); {
	case input.Action == keys.PageDown:
		return nextWorkspace(state), true
	case input.Action == keys.ShowDiff:
		return showReview(), true
	case count == 0 || input.Stay:
		return nil, false
	case input.Click != nil:
		if y := input.Click.Y - allDoneHeight; y >= 0 && v.top+y < v.list.length() {
			at, _ := v.list.atLine(v.top + y)
			return v.goTo(state, at), true
		}
		return nil, true
	}
	switch input.Action {
	case keys.Up, keys.Down, keys.PageUp, keys.Back, keys.Open, keys.Fold:
		return v.visit(state, v.list.headings[min(v.last, len(v.list.headings)-1)]), true
	case keys.Top:
		return v.goTo(state, 0), true
	case keys.Bottom:
		return v.goTo(state, len(v.list.headings)-1), true
	case keys.Next, keys.Previous:
		return v.walk(state, +1), true
	case keys.Search:
		return v.askSearch(state), true
	default:
		return nil, false
	}
}

// welcome says what to do with an empty workspace.
func welcome(state *ui.State, width, height int) []string {
	key := func(action keys.Action) string { return ui.Fit(ui.Bold.Text(state.Keys.Key(action)), 8) }
	writer := fmt.Sprintf(`Start a writer, or tell your own agent: "use workspace %s". Its questions will show as it asks them.`, state.Workspace.Name())
	writerKey, writerWords := keys.Start, "start a writer"
	if state.Running() > 0 {
		writer = "Questions from " + string(state.Status.Writers[0].Name) + " will show as it asks them."
		writerKey, writerWords = keys.Writer, "see what it is doing"
	}
	var lines []string
	for _, item := range []struct {
		lead, text string
		style      ui.Style
	}{
		{},
		{text: "Nothing here yet.", style: ui.Bold},
		{text: writer},
		{},
		{lead: key(keys.ShowDiff), text: "read the change"},
		{lead: key(keys.Raise), text: "raise a subject for the writer"},
		{lead: key(writerKey), text: writerWords},
		{lead: key(keys.Goal), text: "set the goal"},
		{lead: key(keys.Help), text: "see the keys"},
	} {
		for _, r := range (row{lead: indent + item.lead, style: item.style}).wrap(item.text, min(width, 72)) {
			lines = append(lines, ui.Fit(r.paint(look{}, width), width))
		}
	}
	return lines[:min(len(lines), max(height, 0))]
}
