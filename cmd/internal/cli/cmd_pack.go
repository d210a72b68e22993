package cli

import "github.com/spf13/cobra"

func (a *app) packCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pack",
		Short: "Compress the workspaces' history on disk",
		Long: `It runs automatically now and then, unless gc.auto is 0 or maintenance.auto is
false. It removes no history, and does not touch your project's objects.`,
		Example: "git ws pack",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			repo, err := a.repo()
			if err != nil {
				return err
			}
			return repo.Pack()
		},
	}
}
