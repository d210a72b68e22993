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

// Help lists the everyday keys of a view with this scope, and on request every key, as the user has bound them.
func Help(of keys.Scope) Panel { return &help{plain: plain{"help"}, of: of} }

type help struct {
	plain
	of       keys.Scope
	showsAll bool
	scroll   ui.Scroll
}

func (h *help) Handle(_ *ui.State, input ui.Input) (ui.Request, bool) {
	switch {
	case input.Action != keys.Help:
		return nil, h.scroll.Handle(input)
	case h.showsAll:
		return ui.Pop{}, true
	default:
		h.showsAll, h.scroll = true, ui.Scroll{}
		return nil, true
	}
}

func (h *help) Render(state *ui.State, width, height int) []string {
	if !h.showsAll {
		key := state.Keys.Key
		purpose := key(keys.Up) + " and " + key(keys.Down) + " move; " + key(keys.Help) + " again shows every key"
		return titled("Everyday keys", purpose, width, height, func(height int) []string {
			return h.scroll.Draw(keyLines(h.everyday(state.Keys), width), height)
		})
	}
	return titled("All keys", "git config ws.key.ACTION changes one", width, height, func(height int) []string {
		return h.scroll.Draw(helpLines(state.Keys, width), height)
	})
}

func (h *help) everyday(table keys.Map) []keys.Binding {
	if h.of == keys.Outline || h.of == keys.Diff || h.of == keys.Everywhere {
		return table.Everyday(keys.Heading, h.of, keys.Everywhere)
	}
	return table.Everyday(h.of, keys.Everywhere)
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
		title := ui.Fit("  "+ui.Bold.Text(string(scope)), width)
		all = append(all, slices.Concat([]string{title}, keyLines(bindings, width), []string{""}))
	}
	return all
}

func keyLines(bindings []keys.Binding, width int) (lines []string) {
	keysWidth := 1
	for _, binding := range bindings {
		keysWidth = max(keysWidth, min(ui.Width(binding.Spelled()), widestKeys, width/4))
	}
	for _, binding := range bindings {
		names := strings.Split(ansi.Wrap(ui.Clean(binding.Spelled()), keysWidth, ""), "\n")
		words := strings.Split(ansi.Wrap(binding.Help, max(width-keysWidth-4, 1), ""), "\n")
		for i := range max(len(names), len(words)) {
			lines = append(lines, ui.Fit("  "+ui.Fit(ui.Cyan.Text(at(names, i)), keysWidth)+"  "+at(words, i), width))
		}
	}
	return lines
}

func at(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

func (h *help) Hints(*ui.State) []keys.Action {
	if h.scroll.Below() > 0 {
		return []keys.Action{keys.PageDown, keys.Back}
	}
	return []keys.Action{keys.Back}
}

func (h *help) Word(_ *ui.State, key keys.Action) string {
	switch {
	case key != keys.Help:
		return ""
	case h.showsAll:
		return "close"
	default:
		return "all keys"
	}
}
