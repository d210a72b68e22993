package cli

import (
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
	"git-ws/review/code"
)

// hasScreen reports whether a person is at a terminal that can be drawn on.
func hasScreen() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

// openOrList is git ws with no command.
func (a *app) openOrList(cmd *cobra.Command, _ []string) error {
	if a.json || !hasScreen() {
		return a.list(listOptions{})
	}
	return a.inHelper(cmd, func() error { return a.startUI(cmd, nil) })
}

func (a *app) startUI(cmd *cobra.Command, diff *code.Query) error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	color, err := a.useColor(repo)
	if err != nil {
		return err
	}
	return a.services.UI(cmd.Context(), service.UI{Repo: repo, Name: a.workspaceName(), Color: color, Diff: diff, Adapters: adapters()})
}
