package panel

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
)

const (
	keysWidth = 15
	// columnWidth is the least room for each of two columns.
	columnWidth = 70
)

// Help lists every key, as the user has bound it.
func Help() ui.View { return &help{} }

type help struct {
	plain
	// top is the first line to show. When it was last drawn, it could be at most last, and a page had so many lines.
	top, last, page int
}

func (h *help) Handle(_ *ui.State, input ui.Input) (tea.Cmd, bool) {
	h.top = min(h.top, h.last)
	switch input.Action {
	case keys.Help:
		return ui.Send(ui.Pop{}), true
	case keys.Up:
		h.top--
	case keys.Down:
		h.top++
	case keys.PageUp:
		h.top -= h.page
	case keys.PageDown:
		h.top += h.page
	case keys.Top:
		h.top = 0
	case keys.Bottom:
		h.top = h.last
	default:
		return nil, false
	}
	h.top = max(h.top, 0)
	return nil, true
}

func (h *help) Render(state *ui.State, width, height int) []string {
	return titled("Keys", "git config ws.key.ACTION changes one", width, height, func(height int) []string {
		lines := helpLines(state.Keys, width)
		h.page, h.last = max(height-1, 1), max(len(lines)-height, 0)
		top := min(h.top, h.last)
		return lines[top:min(len(lines), top+height)]
	})
}

// helpLines lays the sections out in one column or, where there is room, in two of much the same length.
func helpLines(table keys.Map, width int) []string {
	if width < 2*columnWidth {
		return slices.Concat(sections(table, width)...)
	}
	all := sections(table, width/2)
	var left, right []string
	half := len(slices.Concat(all...)) / 2
	for _, section := range all {
		if len(right) == 0 && len(left)+len(section)/2 < half {
			left = append(left, section...)
		} else {
			right = append(right, section...)
		}
	}
	lines := make([]string, max(len(left), len(right)))
	copy(lines, left)
	for i, line := range right {
		lines[i] = ui.Fit(lines[i], width/2) + line
	}
	return lines
}

func sections(table keys.Map, width int) (all [][]string) {
	for scope, bindings := range table.Sections() {
		lines := []string{ui.Fit("  "+ui.Bold.Text(string(scope)), width)}
		for _, binding := range bindings {
			names := strings.Split(ansi.Wrap(ui.Clean(binding.Spelled()), keysWidth, ""), "\n")
			words := strings.Split(ansi.Wrap(binding.Help, max(width-keysWidth-6, 1), ""), "\n")
			for i := range max(len(names), len(words)) {
				lines = append(lines, ui.Fit("    "+ui.Fit(ui.Cyan.Text(at(names, i)), keysWidth)+" "+at(words, i), width))
			}
		}
		all = append(all, append(lines, ""))
	}
	return all
}

func at(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

func (*help) Hints(*ui.State) []keys.Action { return []keys.Action{keys.PageDown, keys.Back} }
