package panel

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
)

const (
	widestKeys = 15
	// columnWidth is the least room for each of two columns.
	columnWidth = 70
)

// Help lists every key, as the user has bound it.
func Help() Panel { return &help{plain: plain{"help"}} }

type help struct {
	plain
	scroll ui.Scroll
}

func (h *help) Handle(_ *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Action == keys.Help {
		return ui.Pop{}, true
	}
	return nil, h.scroll.Handle(input)
}

func (h *help) Render(state *ui.State, width, height int) []string {
	return titled("Keys", "git config ws.key.ACTION changes one", width, height, func(height int) []string {
		return h.scroll.Draw(helpLines(state.Keys, width), height)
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
	keysWidth := min(widestKeys, max(width/4, 1))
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
