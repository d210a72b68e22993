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
		Long: `It marks each file as git ws diff or git ws review last showed it. If the file
changes later, git ws diff --new shows only the difference. Marks stay in this
clone, and are never pushed.`,
		Example:           "git ws viewed auth/login.go\ngit ws viewed .\ngit ws viewed docs --undo",
		Args:              takes("PATH..."),
		ValidArgsFunction: completeFiles,
		RunE: func(_ *cobra.Command, args []string) error {
			if slices.Contains(args, "") {
				return wrongUsage("a PATH is empty; . is this directory")
			}
			paths, files, err := a.filesAt(args)
			if err != nil {
				return err
			}
			if err := a.makeFirstWorkspace(); err != nil {
				return err
			}
			return a.write(func(ws *workspace.Workspace) (action.Receipt, error) { return markViewed(ws, paths, files, undo) })
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "mark them as not viewed")
	return a.withJSON(cmd)
}

// filesAt returns some arguments as paths from the top of the repository, and the files under review that they name.
func (a *app) filesAt(args []string) (paths []string, _ []viewed.File, _ error) {
	under, changed, err := a.filesUnderReview()
	if err != nil {
		return nil, nil, err
	}
	return a.filesAmong(code.AsDrawn(under.Change, changed...), args)
}

// filesAmong is [app.filesAt] for any change's files.
func (a *app) filesAmong(all []viewed.File, args []string) (paths []string, _ []viewed.File, _ error) {
	for _, arg := range args {
		path, err := a.opened.FromTop(arg)
		if err != nil {
			return nil, nil, err
		}
		paths = append(paths, path)
	}
	files, err := viewed.Under(all, paths)
	return paths, files, withHint(err, "`git ws review` lists its files.")
}

func markViewed(ws *workspace.Workspace, paths []string, files []viewed.File, undo bool) (_ action.Receipt, err error) {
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

// filesUnderReview lists those of the default change if no workspace is meant yet.
func (a *app) filesUnderReview() (under chosenReview, _ []code.ChangedFile, _ error) {
	repo, err := a.repo()
	if err != nil {
		return under, nil, err
	}
	if under.ws, under.snapshot, err = a.read(); err != nil && !workspace.IsYetToMake(err) {
		return under, nil, err
	}
	if under.Live, err = code.ReviewIn(repo, under.snapshot); err != nil {
		return under, nil, err
	}
	files, err := code.ListFiles(repo, under.Change)
	return under, files, err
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
