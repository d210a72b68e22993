package tui

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/workspace"
)

// headerHeight never changes, so that nothing below moves as writers come and go.
const headerHeight = 3

func (m *model) header() []string {
	if m.state.Workspace == nil {
		return []string{margin + ui.Bold.Text("git ws"), "", m.rule()}
	}
	status, away := m.state.Status, ""
	if m.away {
		away = ui.Yellow.With(ui.Reverse).Text(" away ")
	}
	if status.Unaccepted > 0 {
		away = ui.Yellow.Text(keyOf(&m.state, keys.Accept)+": pulled changes wait ") + away
	}
	name := margin + ui.Bold.Text(string(status.Name)) + "  " + ui.Plain.Text(status.Goal)
	return []string{ui.Spread(name, m.turns(), m.width), ui.Spread(margin+m.writers(), away, m.width), m.rule()}
}

// turns says whose turn how many are on. A narrow window gets fewer words.
func (m *model) turns() string {
	const roomy = 72
	forWriter := "%d for the writer"
	if m.width < roomy {
		forWriter = "%d for writer"
	}
	var parts []string
	counts := m.state.Status.Counts
	if counts.ForUser() > 0 {
		parts = append(parts, ui.Yellow.With(ui.Bold).Text(fmt.Sprintf("%d for you", counts.ForUser())))
	}
	if counts.ForWriter() > 0 {
		parts = append(parts, ui.Blue.Text(fmt.Sprintf(forWriter, counts.ForWriter())))
	}
	if parts == nil {
		return ui.Dim.Text("nothing waits")
	}
	return strings.Join(parts, ui.Dim.Text(separator))
}

// writers says what each writer is doing, and shares the line among them.
func (m *model) writers() string {
	status := m.state.Status
	if len(status.Writers) == 0 {
		return ui.Dim.Text("no writer is running")
	}
	parts, room := make([]string, len(status.Writers)), m.width-len(margin)-1
	for i, writer := range status.Writers {
		part := describeWriter(status, writer)
		parts[i] = ui.Fit(part, min(ui.Width(part), room/(len(parts)-i)))
		room -= ui.Width(parts[i] + separator)
	}
	return strings.Join(parts, ui.Dim.Text(separator))
}

func describeWriter(status workspace.Status, writer workspace.WriterStatus) string {
	style := ui.Dim
	if writer.IsStuck() {
		style = ui.Red.With(ui.Bold)
	}
	words := ui.Magenta.Text(string(writer.Name)) + " " + style.Text(writer.Doing())
	if writer.Holds == "" {
		return words
	}
	return words + ui.Dim.Text(", on ") + ui.Plain.Text(writer.Title)
}

// rule ends the header. Beside the pane, it is heavy over the side that takes the keys.
func (m *model) rule() string {
	var parts []string
	for _, area := range m.areas() {
		if m.isSplit() && area.isPane == m.inPane {
			parts = append(parts, ui.Cyan.Text(strings.Repeat("━", area.width)))
		} else {
			parts = append(parts, ui.Dim.Text(strings.Repeat("─", area.width)))
		}
	}
	return strings.Join(parts, ui.Dim.Text("─┬"))
}

// title is the terminal's, which a tab shows while the user is elsewhere.
func (m *model) title() string {
	status, title := m.state.Status, "git ws"
	if status.Name != "" {
		title = string(status.Name) + separator + title
	}
	for _, writer := range status.Writers {
		if writer.IsStuck() {
			return ui.Clean(string(writer.Name) + " is stuck" + separator + title)
		}
	}
	if waiting := status.Counts.ForUser(); waiting > 0 {
		title = fmt.Sprintf("(%d) %s", waiting, title)
	}
	return ui.Clean(title)
}
