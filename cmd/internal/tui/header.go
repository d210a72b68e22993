package tui

import (
	"cmp"
	"fmt"
	"slices"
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
	away = m.pullRequest() + m.heldBack() + away
	name := margin + ui.Bold.Text(string(status.Name)) + "  " + m.standingMark() + ui.Plain.Text(status.Goal)
	writers, alert := margin+m.writers(m.width-ui.Width(margin+away)-1), m.alert()
	if alert == "" { // Approvals and checks lie over the rule too, and give way to a request.
		alert = ansi.Truncate(m.approved()+m.state.CheckBriefs()+m.shared(), m.width, "…")
	}
	return []string{ui.Spread(name, m.turns(), m.width), ui.Spread(writers, away, m.width), alert + ansi.TruncateLeft(m.rule(), ui.Width(alert), "")}
}

// heldBack says that the user's subjects wait, and which key ends that.
func (m *model) heldBack() string {
	if held := m.state.Status.Counts.HeldBack(); held != "" {
		return ui.Yellow.Text(held + ": " + m.state.Keys.Key(keys.SendHeld) + " sends ")
	} else if m.state.Status.Holding {
		return ui.Yellow.Text("holding comments ")
	}
	return ""
}

func (m *model) standingMark() string {
	if m.standing == "" {
		return ""
	}
	return ui.Yellow.With(ui.Reverse).Text(" "+m.standing+" ") + "  "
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
	asking, words, way := m.state.Status.Asking(), m.askingElsewhere(), "goes there"
	if len(asking) > 0 && m.active().Scope() != keys.Request {
		here := fmt.Sprintf("%s asks: %s", asking[0].Name, oneLine(asking[0].Permission.Call))
		if way = "shows it"; len(asking) > 1 {
			way = fmt.Sprintf("shows %d", len(asking))
		}
		if words != "" {
			way += fmt.Sprintf(", %d more elsewhere", len(m.elsewhere))
		}
		words = here
	}
	if words == "" {
		return ""
	}
	if way = separator + m.state.Keys.Key(keys.ShowRequest) + " " + way + " "; m.isAsking() || m.active().Scope() == keys.Request {
		way = " " // The key means something else there.
	}
	return ui.Yellow.With(ui.Bold).With(ui.Reverse).Text(ansi.Truncate(ui.Clean(margin+words), m.width-ui.Width(way), "…") + way)
}

// askingElsewhere counts the permission requests in other workspaces, or is "".
func (m *model) askingElsewhere() string {
	if len(m.elsewhere) == 0 {
		return ""
	}
	where := "other workspaces"
	if names := slices.Compact(slices.Clone(m.elsewhere)); len(names) == 1 {
		where = string(names[0])
	}
	return review.Count(len(m.elsewhere), "permission request") + " in " + where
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
	if elsewhere := m.askingElsewhere(); elsewhere != "" {
		title += separator + elsewhere
	}
	for _, writer := range status.Writers {
		if writer.IsStuck() {
			return ui.Clean(string(writer.Name) + " is stuck" + separator + title)
		}
	}
	if waiting := status.Counts.ForUser() + len(m.elsewhere); waiting > 0 {
		title = fmt.Sprintf("(%d) %s", waiting, title)
	}
	return ui.Clean(title)
}
