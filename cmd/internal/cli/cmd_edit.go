package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review/view"
	"git-ws/review/workspace"
)

func (a *app) editCommand() *cobra.Command {
	return a.withNow(&cobra.Command{
		Use:   "edit [--now]",
		Short: "Open the whole file in your editor",
		Long: "What you type under a question becomes an answer, and a new heading a subject. " +
			"What you save is merged by heading with what has happened meanwhile.",
		Example: "git ws edit\nGIT_EDITOR=emacs git ws edit",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.write(a.editCopy) },
	})
}

func (a *app) editCopy(ws *workspace.Workspace) (result workspace.Result, err error) {
	if _, err := ws.Repo().User(); err != nil { // before anything is typed
		return result, err
	}
	file, err := ws.OpenCopy()
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if file.Resumed {
		fmt.Fprintf(os.Stderr, "Going on from your last edit, in %s.\n", view.Safe(file.Path))
	}
	if err = a.runEditor(ws.Repo(), file.Path); err == nil {
		result, err = file.Commit(workspace.Urgency(a.now))
	}
	if err != nil && result.Commit == "" {
		err = withHint(err, "Your file is kept in %s. `git ws edit` goes on from it; remove it to start afresh.", file.Path)
	}
	return result, err
}
