package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
)

func (a *app) viewedCommand() *cobra.Command {
	var undo bool
	cmd := &cobra.Command{
		Use:   "viewed PATH... [--undo]",
		Short: "Mark files of the change under review as viewed",
		Long: `A mark is for the file as diff or review last printed it. If it differs later,
git ws diff --new shows only what is new. Marks are yours, and stay in this clone.`,
		Example: "git ws viewed auth/login.go\ngit ws viewed .\ngit ws viewed docs --undo",
		Args:    takes("PATH..."),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if slices.Contains(args, "") {
				return wrongUsage("a PATH is empty; . is this directory")
			}
			if err := a.makeFirstWorkspace(); err != nil {
				return err
			}
			return a.write(func(ws *workspace.Workspace) (action.Receipt, error) { return markViewed(ws, args, undo) })
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "take the marks away")
	return a.withJSON(cmd)
}

func markViewed(ws *workspace.Workspace, args []string, undo bool) (_ action.Receipt, err error) {
	paths := make([]string, len(args))
	for i, arg := range args {
		if paths[i], err = ws.Repo().FromTop(arg); err != nil {
			return action.Receipt{}, err
		}
	}
	live, changed, err := filesUnderReview(ws)
	if err != nil {
		return action.Receipt{}, err
	}
	files, err := viewed.Under(code.AsDrawn(live.Change, changed...), paths)
	if err != nil {
		return action.Receipt{}, withHint(err, "`git ws review` lists its files.")
	}
	marked := files
	if !undo {
		if marked, err = viewed.AsPrinted(ws, files, paths); err != nil {
			return action.Receipt{}, err
		} else if len(marked) == 0 {
			return action.Receipt{}, withHint(errors.New("those files have joined the change since it was printed"), "`git ws diff --new` shows them.")
		}
	}
	receipt, err := action.Execute(ws, action.Request{Name: action.Viewed, Files: marked, Undo: undo})
	if err != nil || undo {
		return receipt, err
	}
	states, err := viewed.States(ws, files)
	if behind := len(slices.DeleteFunc(states, func(state viewed.State) bool { return state == viewed.Yes })); behind > 0 {
		receipt.Warnings = append(receipt.Warnings,
			fmt.Sprintf("%s changed after being printed; `git ws diff --new` shows what is new", review.Count(behind, "file")))
	}
	return receipt, err
}

func filesUnderReview(ws *workspace.Workspace) (code.Live, []code.ChangedFile, error) {
	live, err := code.ReviewOf(ws)
	if err != nil {
		return live, nil, err
	}
	files, err := code.ListFiles(ws.Repo(), live.Change)
	return live, files, err
}

// diffNew prints all of the change under review that has not been viewed.
func (a *app) diffNew(args []string) error {
	if len(args) > 0 {
		return wrongUsage("--new takes no argument; `git ws review REVSPEC` chooses the change")
	}
	ws, err := a.workspace()
	if err != nil {
		return withHint(err, "`git ws review` starts a review.")
	}
	live, files, err := filesUnderReview(ws)
	if err != nil {
		return err
	}
	a.rememberChange(live.Change)
	patch, err := code.PatchOfNew(ws, live.Change, files)
	if err != nil {
		return err
	}
	notePrinted(ws, live.Change, files)
	if len(patch) == 0 && isWatched() && !a.json {
		fmt.Fprintln(a.out, code.NothingNew)
		return nil
	}
	return a.printDiff(live, patch)
}

// notePrinted remembers the files of the change under review as they are being printed, for git ws viewed.
func notePrinted(ws *workspace.Workspace, change review.Change, files []code.ChangedFile) {
	if ws != nil {
		warnUnremembered(viewed.NotePrinted(ws, code.AsDrawn(change, files...), isWatched()))
	}
}

// noteDiffPrinted is [notePrinted] for any diff. Call it before reading the patch, so that nothing later counts as printed.
func (a *app) noteDiffPrinted(diff code.Diff) {
	ws, err := a.workspace()
	if err != nil || diff.Proposal != "" || len(diff.Paths) > 0 {
		return // It needs no workspace, and there is then nothing to mark.
	}
	files, err := code.ListFiles(ws.Repo(), diff.Change)
	if err == nil { // Otherwise reading the patch says what is wrong.
		notePrinted(ws, diff.Change, files)
	}
}
