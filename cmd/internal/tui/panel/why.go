package panel

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/code"
	"git-ws/review/why"
)

// Why shows what was decided about some code, in any workspace.
func Why(selection code.Selection) Panel {
	return &decisions{plain: plain{"why"}, selection: selection}
}

type decisions struct {
	plain
	selection code.Selection
	found     *searched // nil until the search ends
	scroll    ui.Scroll
}

type searched struct {
	panel *decisions
	why.Found
	err error
}

func (d *decisions) Init(state *ui.State) ui.Request {
	repo := state.Repo
	return ui.Load(func() tea.Msg {
		found, err := why.OfSelection(repo, d.selection)
		return searched{d, found, errors.Join(append(found.Faults, err)...)}
	})
}

func (d *decisions) Update(_ *ui.State, msg tea.Msg) ui.Request {
	if found, isFound := msg.(searched); isFound && found.panel == d {
		d.found = &found
	}
	return nil
}

func (d *decisions) Handle(_ *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Action == keys.Why {
		return ui.Pop{}, true
	}
	return nil, d.scroll.Handle(input)
}

func (d *decisions) Render(_ *ui.State, width, height int) []string {
	return titled("Why", d.selection.String(), width, height, func(height int) []string {
		return d.scroll.Draw(d.lines(width), height)
	})
}

func (d *decisions) lines(width int) []string {
	t := text{width: width}
	switch {
	case d.found == nil:
		t.add(ui.Dim, "  ", "Searching…")
		return t.lines
	case d.found.err != nil:
		t.add(ui.Red, "  ", d.found.err.Error())
	case len(d.found.Decisions) == 0:
		t.add(ui.Dim, "  ", d.found.WhyNone())
	}
	for _, decision := range d.found.Decisions {
		t.add(ui.Bold, "  ", decision.Title)
		t.add(ui.Dim, "  ", decision.Source())
		for _, answer := range decision.Answers {
			t.add(ui.Plain, "    ", answer.Who()+": "+answer.Text)
		}
		if decision.Result != "" {
			t.add(ui.Blue, "    ", string(decision.Writer)+": "+decision.Result)
		}
		t.lines = append(t.lines, "")
	}
	return t.lines
}

func (*decisions) Hints(*ui.State) []keys.Action { return []keys.Action{keys.PageDown, keys.Back} }
