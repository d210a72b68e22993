package panel

import (
	"cmp"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/workspace"
)

// Welcome is the view of a repository that has no workspace.
func Welcome() Panel { return welcome{plain{"welcome"}} }

type welcome struct{ plain }

func (welcome) Hints(*ui.State) []keys.Action { return []keys.Action{keys.Quit} }

func (welcome) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Action != keys.Open {
		return nil, false
	}
	branch, err := state.Repo.BranchName()
	if err != nil {
		branch = "" // There is no branch to name it after, so the user names it.
	}
	return ui.Ask{Label: "Name of the new workspace", Text: string(branch), Submit: func(text string) ui.Request {
		name, err := workspace.ParseName(cmp.Or(text, string(branch)))
		if err == nil {
			_, err = state.Repo.Ensure(name)
		}
		if err != nil {
			return ui.Fail{Err: err}
		}
		return ui.Switch{Name: name}
	}}, true
}

func (welcome) Render(state *ui.State, width, height int) []string {
	lines := []string{""}
	for _, paragraph := range []struct {
		style ui.Style
		text  string
	}{
		{ui.Bold, "This repository has no workspace yet."},
		{ui.Plain, "In a workspace a coding agent asks, and you answer with one key each."},
		{ui.Cyan, "Press " + state.Keys.Key(keys.Open) + " to make one."},
		{ui.Dim, "`git ws setup` connects your agent, and `git ws demo` shows a review at work."},
	} {
		lines = append(append(lines, ui.Note(paragraph.style, paragraph.text, width, height)...), "")
	}
	return lines[:min(len(lines), height)]
}
