package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
)

func (a *app) statusCommand() *cobra.Command {
	var short, size, all bool
	cmd := &cobra.Command{
		Use:   "status [--all | --short | --size]",
		Short: "Show what waits on you and on the agent, in each workspace",
		Long: `A * marks the current workspace. --short prints one line about it, for a shell
prompt, or nothing if there is none. --size estimates how many tokens each of
its headings costs the agent to read.`,
		Example: "git ws status\nPS1='$(git ws status --short 2>/dev/null) \\$ '",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			if size {
				return a.statusSize()
			}
			return a.status(short, all)
		},
	}
	cmd.Flags().BoolVarP(&short, "short", "s", false, "print one line, for a prompt or a status bar")
	cmd.Flags().BoolVar(&size, "size", false, "print each heading's size, in estimated tokens")
	cmd.Flags().BoolVarP(&all, "all", "a", false, "include the workspaces that are finished")
	cmd.MarkFlagsMutuallyExclusive("all", "short", "size")
	return a.withJSON(cmd)
}

func (a *app) status(short, all bool) error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	query := reports.StatusQuery{Name: a.workspaceName(), OnlyChosen: short || a.name != "", Finished: all, Brief: short && !a.json}
	status, faults, err := query.Run(repo)
	if err != nil {
		return err
	}
	if query.Brief {
		a.shortStatus(status.Workspaces, status.Away)
		return faults
	}
	for _, each := range status.Workspaces {
		rememberRequests(repo.Workspace(each.Name), each.Writers...)
	}
	if a.json {
		return errors.Join(faults, a.printJSON(status))
	}
	return errors.Join(faults, a.printStatus(status.Workspaces, status.Away))
}
