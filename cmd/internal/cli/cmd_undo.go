package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review/action"
)

func (a *app) undoCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "undo [COMMIT]",
		Short: "Reverse your last act, or that one",
		Long: `It is a new commit, and keeps what has happened since. Each undo goes one act
further back; to redo, undo the undo by its commit.`,
		Example: "git ws undo\ngit ws undo 3bf76df",
		Args:    takes("[COMMIT]"),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.act(action.Request{Name: action.Undo, Commit: strings.Join(args, "")})
		},
	})
}
