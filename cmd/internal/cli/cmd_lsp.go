package cli

import (
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve the workspace to an editor, as a language server",
		Long: `Your editor starts this beside the language's own server. Each open question
shows as a diagnostic at its line. Hover to read it, and use a code action to
answer it. git ws help editors.md says how to set an editor up.`,
		Example: "git ws lsp",
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			opts := service.LSP{Name: a.workspaceName(), Binary: ownBinary(), Version: currentVersion(), In: os.Stdin, Out: os.Stdout}
			if cmd.Flags().Changed("directory") {
				opts.Dir = a.dir
			}
			return serveEditor(cmd.Context(), a.services.LSP, opts)
		}),
	}
	cmd.Flags().Bool("stdio", true, "speak over stdio, the only way; some editors pass this")
	return cmd
}
