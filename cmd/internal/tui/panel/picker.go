package panel

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Picker lists the open workspaces, with what waits in each.
func Picker() Panel { return &picker{plain: plain{"picker"}} }

type picker struct {
	plain
	listing
	// loads counts the loads that were started, so that a slow one never replaces a later.
	loads  int
	cursor ui.Cursor
}

// listing is the workspaces as one load found them.
type listing struct {
	picker  *picker
	load    int
	choices []choice
	err     error
}

// choice is a workspace. One that cannot be read has only its name and the error.
type choice struct {
	writers.Status
	err error
}

func (p *picker) Init(state *ui.State) ui.Request {
	p.loads++
	repo, shown, found := state.Repo, state.Status.Name, listing{picker: p, load: p.loads}
	return ui.Load(func() tea.Msg {
		var names []workspace.Name
		names, found.err = repo.Unfinished(shown)
		for _, name := range names {
			status, err := writers.CurrentStatus(repo.Workspace(name))
			status.Name = name
			found.choices = append(found.choices, choice{status, err})
		}
		return found
	})
}

func (p *picker) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return p.Init(state)
	case listing:
		if msg.picker != p || msg.load < p.load {
			return nil
		}
		// The cursor stays on its workspace. It starts on the open one, or else on the first that needs the user.
		name := cmp.Or(p.chosen(), state.Status.Name)
		p.listing = msg
		p.cursor.Row = max(0, slices.IndexFunc(p.choices, func(c choice) bool {
			return c.Name == name || name == "" && c.Counts.ForUser() > 0
		}))
	}
	return nil
}

func (p *picker) chosen() workspace.Name { return ui.Under(p.cursor, p.choices).Name }

func (p *picker) Handle(_ *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Action == keys.Open && p.chosen() != "" {
		return ui.Switch{Name: p.chosen()}, true
	}
	return nil, p.cursor.Handle(input.Below(titleHeight), len(p.choices))
}

func (p *picker) Render(state *ui.State, width, height int) []string {
	return titled("Workspaces", "", width, height, func(height int) []string {
		switch {
		case p.err != nil:
			return ui.Note(ui.Red, p.err.Error(), width, height)
		case p.load > 0 && len(p.choices) == 0:
			return ui.Note(ui.Dim, "There is no open workspace here. Make one with `git ws new`.", width, height)
		}
		var names, turns int
		for _, choice := range p.choices {
			names, turns = max(names, ui.Width(string(choice.Name))), max(turns, ui.Width(choice.turns()))
		}
		return p.cursor.Draw(len(p.choices), width, height, func(i, width int) string {
			choice, mark := p.choices[i], "  "
			if choice.Name == state.Status.Name {
				mark = ui.Green.Text("* ")
			}
			name := mark + ui.Fit(ui.Bold.Text(string(choice.Name)), min(names, width/3)) + "  "
			if choice.err != nil {
				return name + ui.Red.Text(choice.err.Error())
			}
			return name + ui.Fit(choice.turns(), turns) + "  " + ui.Dim.Text(choice.Goal)
		})
	})
}

// turns says what waits on whom, and which writers cannot go on.
func (c choice) turns() string {
	if c.Finished {
		return ui.Dim.Text("finished")
	}
	var parts []string
	add := func(style ui.Style, count int, words string) {
		parts = append(parts, style.Text(view.Counted(count, words)))
	}
	add(ui.Yellow.With(ui.Bold), c.Counts.Asked, "to answer")
	add(ui.Green, c.Counts.Finished, "to settle")
	add(ui.Cyan, c.Counts.UnreadFacts+c.Counts.UnreadTours+c.Counts.NotesForUser, "to read")
	add(ui.Blue, c.Counts.ForWriter(), "for the writer")
	for _, writer := range c.Writers {
		if writer.IsStuck() {
			parts = append(parts, ui.Red.Text(string(writer.Name)+" is "+writer.Doing()))
		}
	}
	return cmp.Or(view.Listed(parts...), ui.Dim.Text(view.NothingWaits))
}

func (*picker) Hints(*ui.State) []keys.Action { return []keys.Action{keys.Open, keys.Back} }
