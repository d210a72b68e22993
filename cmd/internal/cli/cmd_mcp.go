package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
	"git-ws/hooks/install"
)

func (a *app) mcpCommand() *cobra.Command {
	var as string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the writer's tools to an agent, over stdio",
		Long: `An MCP client starts this; register it under the name ws. With -w NAME, or with
GIT_WS_BIND=NAME in the environment, the agent starts connected to that
workspace, which is created if needed. GIT_WS alone does not connect it.`,
		Example: "claude mcp add ws -- git ws mcp",
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			if err := install.RestoreIdentity(); err != nil {
				return err
			}
			return a.services.MCP(cmd.Context(), service.MCP{
				Dir: a.dir, Bind: cmp.Or(a.name, os.Getenv(bindVariable)),
				As: as, Binary: ownBinary(), Version: currentVersion(), In: os.Stdin, Out: os.Stdout, Log: os.Stderr,
			})
		}),
	}
	cmd.Flags().StringVar(&as, "as", "", "call the writer `NAME`, not by its client's name")
	return cmd
}
