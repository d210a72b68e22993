package tui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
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
		away = ui.Yellow.Text(m.state.Keys.Key(keys.Accept)+": pulled changes wait ") + away
	}
	name := margin + ui.Bold.Text(string(status.Name)) + "  " + ui.Plain.Text(status.Goal)
	writers, alert := margin+m.writers(m.width-ui.Width(margin+away)-1), m.alert()
	return []string{ui.Spread(name, m.turns(), m.width), ui.Spread(writers, away, m.width), alert + ansi.TruncateLeft(m.rule(), ui.Width(alert), "")}
}

// turns says whose turn how many are on. A narrow window gets fewer words.
func (m *model) turns() string {
	const roomy = 72
	user, writer := m.state.Status.Counts.Turns()
	if m.width < roomy {
		writer = strings.Replace(writer, " the ", " ", 1)
	}
	var joint string
	if user != "" && writer != "" {
		joint = separator
	}
	return cmp.Or(ui.Yellow.With(ui.Bold).Text(user)+ui.Dim.Text(joint)+ui.Blue.Text(writer), ui.Dim.Text(view.NothingWaits))
}

// alert shows a permission request. It lies over the rule, where it is always in sight and moves nothing.
func (m *model) alert() string {
	asking := m.state.Asking()
	if len(asking) == 0 || m.active().Scope() == keys.Request {
		return ""
	}
	way := separator + m.state.Keys.Key(keys.ShowRequest) + " shows it "
	if len(asking) > 1 {
		way = fmt.Sprintf("%s%s shows %d ", separator, m.state.Keys.Key(keys.ShowRequest), len(asking))
	}
	if m.prompt != nil {
		way = " " // The key would only be typed.
	}
	const longest = 200
	call := strings.ReplaceAll(review.Shorten(asking[0].Permission.Call, longest), "\n", " ↵ ")
	words := ansi.Truncate(ui.Clean(fmt.Sprintf("%s%s asks: %s", margin, asking[0].Name, call)), m.width-ui.Width(way), "…")
	return ui.Yellow.With(ui.Bold).With(ui.Reverse).Text(words + way)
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
