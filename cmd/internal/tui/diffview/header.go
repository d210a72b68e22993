package diffview

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
)

const separator = " · "

// header names the heading that the view was opened for, and says what is shown.
func (v *View) header(state *ui.State, width int) []string {
	var lines []string
	if id := v.own(state); id != "" {
		lines = v.drawHeading(state, id)
	}
	if v.change == nil {
		return lines
	}
	say := func(style ui.Style, text string) {
		const mostLines = 3
		if text != "" {
			lines = append(lines, ui.Note(style, text, width, mostLines)...)
		}
	}
	what := "  " + v.what()
	lines = append(lines, ui.Spread(what, v.status(state, width-ui.Width(what)-2), width))
	if step := v.change.Step; step != nil && step.Hash != review.Worktree {
		by := separator + step.Author.Short() + separator + step.At.Format("2 Jan 2006 15:04")
		if ui.Width(step.Subject+by)+2 <= width {
			lines = append(lines, "  "+ui.Bold.Text(step.Subject)+ui.Dim.Text(by))
		} else {
			say(ui.Bold, step.Subject)
		}
	}
	lines = append(lines, v.showProposal(state)...)
	say(ui.Yellow, strings.TrimSpace(v.change.Note+" "+v.note))
	if v.err != nil {
		say(ui.Red, "This is as it was last read: "+v.err.Error())
	}
	if v.allViewed() && v.change.IsUnderReview() {
		say(ui.Green.With(ui.Bold), fmt.Sprintf("%s %s approves, and %s finishes.", screen.AllViewed, state.Keys.Key(keys.Approve), state.Keys.Key(keys.Finish)))
	}
	return lines
}

// drawHeading returns a heading's title, and a line of its options if it has any. It stands out while an answer would go to it.
func (v *View) drawHeading(state *ui.State, id review.ID) []string {
	heading, ok := v.headings.find(state.Snapshot, id)
	if !ok {
		return []string{"  " + ui.Dim.Text(string(id)+" is no longer in this workspace")}
	}
	answered := v.answered(state) == id
	label, title, option := ui.Dim.Text(ansi.Strip(ui.Label(heading))), ui.Dim, ui.Dim
	if answered {
		label, title, option = ui.Label(heading), ui.Bold, ui.Plain
	}
	lines := []string{pointer(answered) + " " + label + " " + title.Text(heading.Title())}
	var options strings.Builder
	for i, text := range heading.Options() {
		options.WriteString(title.Text(fmt.Sprintf("  %d ", i+1)) + option.Text(text))
	}
	if options.Len() > 0 {
		lines = append(lines, options.String())
	}
	return lines
}

// what says how much of which change is shown.
func (v *View) what() string {
	title, label := v.change.Title(), v.change.Label()
	if part, isPart := map[extent]string{oneHunk: "This hunk", oneFile: "This file"}[v.extent]; isPart {
		if label == "" || v.change.Step != nil {
			part = title + separator + part
		}
		title = part
	}
	drawn := ui.Cyan.Text(title)
	if label != "" && !v.change.Uncommitted {
		drawn += ui.Dim.Text(separator + label)
	}
	if v.change.IgnoreSpace {
		drawn += ui.Dim.Text(separator) + ui.Yellow.Text("white space ignored")
	}
	if !v.filter.IsEmpty() {
		drawn += ui.Dim.Text(separator) + ui.Yellow.Text(fmt.Sprintf("%s with “%s”", review.Count(len(v.kept), "file"), v.filter.Text))
	}
	return drawn
}

// status says where the reader is: among the matches, or else in the files. It is short if it must be.
func (v *View) status(state *ui.State, room int) string {
	if match := v.search.match; !v.search.IsEmpty() {
		text := fmt.Sprintf("%d of %d%s%s next", match.Number, match.Count, separator, state.Keys.Key(keys.No))
		if v.search.running {
			text = "searching…"
		} else if match.Count == 0 {
			text = screen.NoMatch
		}
		const longest = 20
		return ui.Yellow.Text(ansi.Truncate(ui.Clean("/"+v.search.Text), longest, "…")) + ui.Dim.Text(" "+text)
	}
	files := review.Count(len(v.list), "file")
	long, short := files, files
	if v.change.CanMark() {
		long, short = fmt.Sprintf("%d of %s viewed", v.list.Viewed(), files), fmt.Sprintf("%d/%d viewed", v.list.Viewed(), len(v.list))
	}
	switch full := ui.Plain.Text(long) + counts(v.list.Tally()); {
	case len(v.list) == 0:
		return ""
	case ui.Width(full) <= room:
		return full
	}
	return ui.Plain.Text(short)
}
