package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review/action"
	"git-ws/review/editing"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) editCommand() *cobra.Command {
	var watch bool
	cmd := &cobra.Command{
		Use:   "edit [--now] [--watch [FILE]]",
		Short: "Edit the whole workspace as a text file",
		Long: `Text that you type under a question becomes your answer, and a new heading
becomes a task for the agent. When you save, your edits are merged with
whatever has happened meanwhile.

With --watch it opens no editor. It prints the path of a file, and keeps that
file up to date until you press Ctrl-C. Each save is merged in the same way.`,
		Example:           "git ws edit\nGIT_EDITOR=emacs git ws edit\ngit ws edit --watch ~/org/review.org",
		Args:              takes("[FILE]"),
		ValidArgsFunction: completeFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case watch && len(args) > 0:
				return a.watchFile(cmd.Context(), a.path(args[0]))
			case watch:
				return a.watchFile(cmd.Context(), "")
			case len(args) > 0:
				return wrongUsage("%q is one argument too many; a FILE goes with --watch", args[0])
			}
			return a.write(a.editCopy)
		},
	}
	cmd.Flags().BoolVar(&watch, "watch", false, "keep a file in step with the workspace, for an editor that stays open")
	return a.withNow(a.withJSON(cmd))
}

func (a *app) editCopy(ws *workspace.Workspace) (action.Receipt, error) {
	if _, err := ws.Repo().User(); err != nil { // before anything is typed
		return action.Receipt{}, err
	}
	file, err := editing.OpenCopy(ws)
	if err != nil {
		return action.Receipt{}, err
	}
	if file.Resumed {
		fmt.Fprintf(os.Stderr, "Going on from your last edit, in %s.\n", view.Safe(file.Path))
	}
	var receipt action.Receipt
	if err = a.runEditor(ws, file.Path); err == nil {
		receipt, err = file.Commit(writers.Urgency(a.now))
	}
	if err = errors.Join(err, file.Close()); err != nil && receipt.Commit == "" {
		return receipt, withHint(err, "Your file is kept in %s. `git ws edit` goes on from it; remove it to start afresh.", file.Path)
	} else if err != nil {
		receipt.Warnings = append(receipt.Warnings, err.Error())
	}
	return receipt, nil
}
