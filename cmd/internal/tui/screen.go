package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/ui"
)

const (
	// splitWidth is the least at which the code pane sits beside the other views.
	splitWidth = 100
	divider    = " │"
	// margin lines the header and the footer up with the views.
	margin    = "  "
	separator = " · "
)

// area is the columns that a view fills.
type area struct {
	view        ui.View
	left, width int
	isPane      bool
}

func (m *model) isSplit() bool { return m.pane != nil && m.width >= splitWidth }

func (m *model) areas() []area {
	if !m.isSplit() {
		return []area{{view: m.active(), width: m.width, isPane: m.inPane}}
	}
	half := m.width / 2
	return []area{{view: m.top(), width: half - ui.Width(divider)}, {view: m.pane, left: half, width: m.width - half, isPane: true}}
}

func (m *model) areaAt(x, y int) (area, bool) {
	if y >= headerHeight && y < headerHeight+m.bodyHeight {
		for _, area := range m.areas() {
			if x >= area.left && x < area.left+area.width {
				return area, true
			}
		}
	}
	return area{}, false
}

// View implements [tea.Model].
func (m *model) View() tea.View {
	screen := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, ReportFocus: true, WindowTitle: m.title()}
	if m.width == 0 {
		return screen
	}
	prompt, cursor := m.promptLines()
	message := slices.Concat(m.remarkLines(), m.messageLines())
	// The body gives way and is never covered, since what it has drawn counts as seen.
	height := m.height - headerHeight - len(message) - len(prompt) - 1
	lines := slices.Concat(m.header(), m.body(max(1, height)), message)
	m.bodyHeight = height
	promptTop := len(lines)
	lines = append(slices.Concat(lines, prompt), m.hintLine())

	excess := max(0, len(lines)-m.height) // In a tiny window, what is being typed matters most.
	lines = lines[excess:]
	screen.Cursor = cursor
	if cursor != nil {
		cursor.Y = max(0, cursor.Y+promptTop-excess)
	}
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, m.width, "…")
	}
	screen.SetContent(strings.Join(lines, "\n"))
	return screen
}

func (m *model) body(height int) []string {
	lines := make([]string, height)
	for _, area := range m.areas() {
		drawn := area.view.Render(&m.state, area.width, height)
		for i := range lines {
			if area.left > 0 {
				lines[i] = ui.Fit(lines[i], area.left-ui.Width(divider)) + ui.Dim.Text(divider)
			}
			if i < len(drawn) {
				lines[i] += drawn[i]
			}
		}
	}
	return lines
}
