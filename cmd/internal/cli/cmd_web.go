package cli

import (
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
)

func (a *app) webCommand() *cobra.Command {
	var (
		port           uint16
		readOnly, open bool
	)
	cmd := &cobra.Command{
		Use:   "web",
		Short: "Open the workspace as a web page, served on this machine",
		Long: `It prints an address, and serves the page until you press Ctrl-C. Keep the
address private: anyone on this machine who has it can act as you.`,
		Example: "git ws web --open",
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			return a.serveWeb(cmd, service.Web{Port: int(port), ReadOnly: readOnly, Open: open})
		}),
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on port `N`, not on any that is free")
	cmd.Flags().BoolVar(&readOnly, "read-only", false, "only show the workspace; allow no changes")
	cmd.Flags().BoolVar(&open, "open", false, "open the address in your browser")
	return cmd
}

func (a *app) serveWeb(cmd *cobra.Command, opts service.Web) (err error) {
	if opts.Repo, err = a.repo(); err != nil {
		return err
	}
	opts.Version = currentVersion()
	opts.Name, opts.Out, opts.Log = a.workspaceName(), os.Stdout, os.Stderr
	ctx, stop := untilStopped(cmd.Context())
	defer stop()
	return a.services.Web(ctx, opts)
}
