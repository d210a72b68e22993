package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/run/guard"
	"git-ws/review"
	"git-ws/review/workspace"
)

// guardCommand is only for git ws run to start.
func (a *app) guardCommand() *cobra.Command {
	var as string
	cmd := &cobra.Command{
		Use:    guard.Command + " --as NAME -- PROGRAM...",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, program []string) error {
			outcome, err := guard.Keep(program)
			if outcome.Orphaned {
				return a.abandon(review.WriterName(as), err)
			}
			if err != nil {
				fmt.Fprintln(os.Stderr, err)
			}
			return exitError(outcome.Status)
		},
	}
	cmd.Flags().StringVar(&as, "as", "", "the writer's `NAME`")
	return cmd
}

// abandon frees the question of a runner that was killed. Nobody is left to read an error, so it is logged.
func (a *app) abandon(writer review.WriterName, fault error) error {
	ws, err := a.workspace()
	if err != nil {
		return errors.Join(fault, err)
	}
	session := workspace.SessionID(os.Getenv(workspace.SessionVariable))
	if fault = errors.Join(fault, ws.Abandon(session, writer)); fault != nil {
		return ws.Repo().LogFault("clear up after a runner: " + fault.Error())
	}
	return nil
}
