package cli

import (
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
)

func (a *app) apiCommand() *cobra.Command {
	var readOnly bool
	cmd := &cobra.Command{
		Use:   "api [--read-only]",
		Short: "Serve the workspace to your own programs, as JSON-RPC on stdio",
		Long: `It reads one message per line, and acts as you. The method "describe" lists the
other methods. It starts even if there is no repository or workspace yet.`,
		Example: `echo '{"jsonrpc":"2.0","id":1,"method":"list","params":{"mine":true}}' | git ws api`,
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			return serveEditor(cmd.Context(), a.services.API, service.API{
				Dir: a.dir, Name: a.workspaceName(), Version: currentVersion(), Binary: ownBinary(), ReadOnly: readOnly, In: os.Stdin, Out: os.Stdout,
			})
		}),
	}
	cmd.Flags().BoolVar(&readOnly, "read-only", false, "only show the workspace; allow no changes")
	return cmd
}
