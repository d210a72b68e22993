package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review/action"
)

func (a *app) undoCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "undo [COMMIT]",
		Short: "Undo your last action, or the one in COMMIT",
		Long: `It adds a commit, so whatever has happened since is kept. Run it again to go
further back. To redo, find the undo in git ws log, and undo that commit.`,
		Example: "git ws undo\ngit ws undo 3bf76df",
		Args:    takes("[COMMIT]"),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.act(action.Request{Name: action.Undo, Commit: strings.Join(args, "")})
		},
	})
}
