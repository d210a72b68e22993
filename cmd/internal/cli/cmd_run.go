package cli

import (
	"context"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/workspace"
)

// runFlags are those of git ws run.
type runFlags struct {
	RunOptions
	detach, signalReady bool
}

func (a *app) runCommand() *cobra.Command {
	const defaultMaxTurns = 100
	var flags runFlags
	var stop bool
	cmd := &cobra.Command{
		Use:   "run [WRITER] [--once] [--detach | --stop]",
		Short: "Start an agent, and keep it working from the workspace",
		Long: `WRITER is claude, codex, gemini, opencode, or a name set up under ws.writer in
git config. Left out, it is the last one here, or the only one that there is.`,
		Example: "git ws run claude --detach\ngit ws run --stop",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				if flags.Writer, err = review.ParseWriterName(args[0]); err != nil {
					return err
				}
			}
			if flags.Workspace, err = a.workspace(); err != nil {
				return err
			}
			switch {
			case flags.MaxTurns < 1:
				return wrongUsage("--max-turns must be 1 or more")
			case stop:
				_, err = flags.Workspace.StopWriters(flags.Writer)
				return err
			case flags.detach:
				return flags.Workspace.StartWriter(flags.Writer, "--model="+flags.Model, "--max-turns="+strconv.Itoa(flags.MaxTurns),
					"--once="+strconv.FormatBool(flags.Once), "--fresh="+strconv.FormatBool(flags.Fresh))
			}
			return a.served(func(*cobra.Command, []string) error { return a.run(cmd.Context(), flags) })(cmd, args)
		},
	}
	cmd.Flags().BoolVar(&flags.Once, "once", false, "stop when nothing is the writer's")
	cmd.Flags().BoolVar(&flags.Fresh, "fresh", false, "start a new conversation")
	cmd.Flags().StringVar(&flags.Model, "model", "", "have the agent use `MODEL`")
	cmd.Flags().IntVar(&flags.MaxTurns, "max-turns", defaultMaxTurns, "stop after `N` turns with no word from you")
	cmd.Flags().BoolVarP(&flags.detach, "detach", "d", false, "run in the background")
	cmd.Flags().BoolVar(&stop, "stop", false, "stop the writer, or every writer here")
	cmd.Flags().BoolVar(&flags.signalReady, workspace.ReadyFlag, false, "close stderr once the writer is running")
	cmd.Flags().Lookup(workspace.ReadyFlag).Hidden = true
	cmd.MarkFlagsMutuallyExclusive("detach", "stop")
	return cmd
}

// run stays until the writer is stopped.
func (a *app) run(ctx context.Context, flags runFlags) (err error) {
	ctx, restore := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer restore()
	if flags.Binary, err = besideSelf(mainBinary); err != nil {
		return err
	}
	flags.Version = currentVersion()
	flags.Ready = func(review.WriterName) error {
		if flags.signalReady {
			return releaseStderr()
		}
		return nil
	}
	return a.services.Run(ctx, flags.RunOptions)
}
