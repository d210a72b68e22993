package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/run/guard"
	"git-ws/review/writers"
)

// guardCommand is only for git ws run to start.
func (a *app) guardCommand() *cobra.Command {
	return &cobra.Command{
		Use:    guard.Command + " -- PROGRAM...",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, program []string) error {
			outcome, err := guard.Keep(program)
			if outcome.Orphaned {
				return a.abandon(err)
			}
			if err != nil {
				fmt.Fprintln(os.Stderr, err)
			}
			return exitError(outcome.Status)
		},
	}
}

// abandon frees the question of a runner that was killed. Nobody is left to read an error, so it is logged.
func (a *app) abandon(fault error) error {
	repo, err := a.repo()
	if err != nil {
		return errors.Join(fault, err)
	}
	session := writers.SessionID(os.Getenv(writers.SessionVariable))
	if fault = errors.Join(fault, writers.CleanUpKilledRun(repo, session)); fault != nil {
		return repo.LogFault("clear up after a runner: " + fault.Error())
	}
	return nil
}
