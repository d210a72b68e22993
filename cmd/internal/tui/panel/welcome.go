package panel

import (
	"cmp"
	"errors"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/workspace"
)

// Welcome is the view of a repository or a branch that has no workspace, as the error of selecting one says.
func Welcome(none error) Panel {
	onBranch, _ := errors.AsType[*workspace.NoneOnBranchError](none)
	return welcome{plain{"welcome"}, onBranch}
}

type welcome struct {
	plain
	onBranch *workspace.NoneOnBranchError // nil if the repository has none at all
}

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

func (w welcome) Render(state *ui.State, width, height int) []string {
	lines, lacks, others := []string{""}, "This repository", "."
	if w.onBranch != nil {
		lacks, others = "Branch "+w.onBranch.Branch, ", or "+state.Keys.Key(keys.Pick)+" to pick another."
	}
	for _, paragraph := range []struct {
		style ui.Style
		text  string
	}{
		{ui.Bold, lacks + " has no workspace yet."},
		{ui.Plain, "In a workspace a coding agent asks, and you answer with one key each."},
		{ui.Cyan, "Press " + state.Keys.Key(keys.Open) + " to make one" + others},
		{ui.Dim, "`git ws setup` connects your agent, and `git ws demo` shows a review at work."},
	} {
		lines = append(append(lines, ui.Note(paragraph.style, paragraph.text, width, height)...), "")
	}
	return lines[:min(len(lines), height)]
}
