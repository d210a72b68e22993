package cli

import "github.com/spf13/cobra"

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{Use: "git-ws", SilenceErrors: true, SilenceUsage: true}
	root.PersistentFlags().StringVarP(&a.dir, "directory", "C", ".", "run as if started in `DIR`")
	root.PersistentFlags().StringP("workspace", "w", "", "use the workspace `NAME`")
	root.AddCommand(a.mcpCommand(), a.demoCommand(), a.versionCommand())
	return root
}
