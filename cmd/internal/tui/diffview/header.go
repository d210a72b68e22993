package diffview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
)

const separator = " · "

// header names the heading that the view was opened for, and says what is shown.
func (v *View) header(state *ui.State, width int) []string {
	var lines []string
	if id := v.own(state); id != "" {
		lines = v.drawHeading(state, id, v.answered(state) == id)
	}
	if v.doc == nil {
		return lines
	}
	lines = append(lines, ui.Spread(" "+v.extent(), v.position(state, width*2/5), width))
	lines = append(lines, v.showProposal(state)...)
	if v.doc.Note != "" {
		lines = append(lines, " "+ui.Yellow.Text(v.doc.Note))
	}
	if v.marks.Err != nil {
		lines = append(lines, " "+ui.Red.Text("Some marks are missing: "+v.marks.Err.Error()))
	}
	return lines
}

// footer names another heading that the cursor's line belongs to. Its room is
// kept wherever there are such lines, so that the rows hold still.
func (v *View) footer(state *ui.State) []string {
	id := v.answered(state)
	isOther := id != "" && id != v.own(state)
	if !v.marks.HasOthers && !isOther {
		return nil
	}
	lines := make([]string, 2)
	if isOther {
		drawn := v.drawHeading(state, id, true)
		copy(lines[len(lines)-len(drawn):], drawn)
	}
	return lines
}

// drawHeading returns a heading's title, and a line of its options if it has any.
// The one that an answer would go to stands out.
func (v *View) drawHeading(state *ui.State, id review.ID, answered bool) []string {
	heading, ok := v.headings.find(state.Snapshot, id)
	if !ok {
		return []string{" " + ui.Dim.Text(string(id)+" is no longer in this workspace")}
	}
	label, title, option := ui.Dim.Text(ansi.Strip(ui.Label(heading))), ui.Dim, ui.Dim
	if answered {
		label, title, option = ui.Label(heading), ui.Bold, ui.Plain
	}
	lines := []string{pointer(answered) + " " + label + " " + title.Text(heading.Title())}
	var options strings.Builder
	for i, text := range heading.Outline().Options {
		options.WriteString(title.Text(fmt.Sprintf("  %d ", i+1)) + option.Text(text))
	}
	if options.Len() > 0 {
		lines = append(lines, options.String())
	}
	return lines
}

// extent says how much of which change is shown.
func (v *View) extent() string {
	what := map[code.Scope]string{
		code.OneHunk: "This hunk", code.WholeFile: "This file", code.WholeChange: "Whole change", code.SinceAsked: "Since it was asked",
	}[v.doc.Scope]
	if v.doc.Uncommitted && v.doc.Scope == code.WholeChange {
		what = "Uncommitted"
	}
	drawn := " " + ui.Cyan.Text(what)
	if revspec := v.doc.Label(); revspec != "" && !v.doc.Uncommitted {
		drawn += ui.Dim.Text(separator + revspec)
	}
	if files := len(v.doc.files); files > 1 {
		drawn += ui.Dim.Text(fmt.Sprintf("%s%d files", separator, files)) + counts(v.doc.added, v.doc.removed)
	}
	return drawn
}

// position says where the cursor is: among the matches, or else in which file.
func (v *View) position(state *ui.State, room int) string {
	if !v.search.IsEmpty() {
		matches, text := v.search.matches[v.layout], screen.NoMatch
		if len(matches) > 0 {
			passed, _ := slices.BinarySearch(matches, v.cursor.Row+1)
			text = fmt.Sprintf("%d of %d", passed, len(matches))
			text += separator + state.Keys.Key(keys.No) + " next"
		}
		return ui.Yellow.Text(ansi.Truncate(ui.Clean("/"+v.search.Text), room/2, "…")) + ui.Dim.Text(" "+text)
	}
	if len(v.rows()) == 0 {
		return ""
	}
	return ui.Dim.Text(tail(v.selected().String(), room))
}
