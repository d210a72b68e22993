package panel

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
	"git-ws/review/checks"
)

// Checks lists the checks, over the output of the chosen one.
func Checks() Panel { return &checkList{plain: plain{"checks"}} }

type checkList struct {
	plain
	chosen checks.Result
	output []string
	scroll ui.Scroll
	// first and listed say which checks were last drawn.
	first, listed int
	// wrapped is the output as it was last drawn, at a width.
	wrapped []string
	width   int
}

func (*checkList) Scope() keys.Scope { return keys.CheckList }

// Init opens on what the user has most likely come for.
func (c *checkList) Init(state *ui.State) ui.Request {
	c.choose(state, slices.IndexFunc(state.Checks, func(result checks.Result) bool { return result.State == checks.Failed }))
	return nil
}

func (c *checkList) Update(state *ui.State, msg tea.Msg) ui.Request {
	if _, changed := msg.(ui.ChecksChanged); changed {
		c.choose(state, c.index(state))
	}
	return nil
}

// index finds the chosen run, or the one that has taken its place.
func (c *checkList) index(state *ui.State) int {
	if i := slices.IndexFunc(state.Checks, func(result checks.Result) bool { return result.Run == c.chosen.Run }); i >= 0 {
		return i
	}
	return slices.IndexFunc(state.Checks, func(result checks.Result) bool { return result.Name == c.chosen.Name })
}

func (c *checkList) choose(state *ui.State, index int) {
	if len(state.Checks) == 0 {
		return
	}
	was := c.chosen
	c.chosen = state.Checks[max(index, 0)]
	if c.chosen.Run != was.Run || was.State == checks.Running {
		c.output, c.scroll, c.width = checks.Shown(state.Workspace, c.chosen), ui.Scroll{}, 0
	}
}

func (c *checkList) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch count := len(state.Checks); {
	case input.Action == keys.Checks:
		return ui.Pop{}, true
	case count == 0:
		return nil, false
	case input.Click != nil:
		if row := input.Click.Y - titleHeight; row >= 0 && row < c.listed {
			c.choose(state, min(c.first+row, count-1))
		}
	case input.Action == keys.NextCheck, input.Action == keys.Right:
		c.choose(state, (c.index(state)+1)%count)
	case input.Action == keys.Left:
		c.choose(state, (c.index(state)+count-1)%count)
	case input.Action == keys.ForgetCheck:
		return ui.Confirmed(action.OfferToForget(c.chosen)), true
	default:
		return nil, c.scroll.Handle(input)
	}
	return nil, true
}

func (c *checkList) Render(state *ui.State, width, height int) []string {
	purpose := "what git ws check has run"
	if len(state.Checks) > 1 {
		purpose = fmt.Sprintf("%d of %d", c.index(state)+1, len(state.Checks))
	}
	return titled("Checks", purpose, width, height, func(height int) (lines []string) {
		if len(state.Checks) == 0 {
			return ui.Note(ui.Dim, "No check has been run. At a shell, try: git ws check -- make test", width, height)
		}
		chosen := c.index(state)
		c.listed = min(len(state.Checks), max(height/3, 1))
		c.first = max(0, chosen+1-c.listed)
		for i, result := range state.Checks[c.first : c.first+c.listed] {
			lead, look := "  ", ui.Plain
			if c.first+i == chosen {
				lead, look = "▸ ", ui.Bold
			}
			lines = append(lines, ui.Fit(lead+ui.Fit(ui.CheckStyle(result).Text(string(result.State)), len("running "))+look.Text(result.Name)+"  "+ui.Dim.Text(result.Detail()), width))
		}
		if room := height - c.listed - 1; room > 0 {
			lines = slices.Concat(lines, []string{""}, c.scroll.Draw(c.wrap(width), room))
		}
		return lines
	})
}

func (c *checkList) wrap(width int) []string {
	if c.width != width {
		c.width, c.wrapped = width, nil
		for _, line := range c.output {
			for _, piece := range ui.Wrap(ui.Plain, line, width-2) {
				c.wrapped = append(c.wrapped, ui.Fit("  "+piece, width))
			}
		}
	}
	return c.wrapped
}

func (*checkList) Hints(*ui.State) []keys.Action {
	return []keys.Action{keys.NextCheck, keys.PageDown, keys.Bottom, keys.ForgetCheck, keys.Back}
}
