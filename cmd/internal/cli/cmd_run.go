package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// runFlags are those of git ws run.
type runFlags struct {
	service.Run
	detach, stop, log, follow, signalReady bool
}

func (a *app) runCommand() *cobra.Command {
	const defaultMaxTurns = 100
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run [WRITER] [--once] [--detach | --stop] | --log [-f] [ID]",
		Short: "Run an agent on the workspace, with no chat window",
		Long: `WRITER is claude, codex, copilot, gemini, opencode, or a name under ws.writer in
git config. It defaults to the one that ran here last, or the only one found.
Without --detach it prints the agent's output until you press Ctrl-C.`,
		Example: "git ws run claude --detach\ngit ws run --log -f\ngit ws run --log k3v\ngit ws run --stop",
		Args:    takes("[WRITER]"),
		ValidArgsFunction: inOrder(func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			switch {
			case flags.log:
				return a.completeIDs(review.Heading.IsQuestion)(cmd, args, typed)
			case flags.stop:
				return a.completeWriters(func(w writers.WriterInfo) bool { return w.Run })(cmd, args, typed)
			}
			return a.completeWriters(func(w writers.WriterInfo) bool { return w.Runnable && !w.Run })(cmd, args, typed)
		}),
		RunE: func(cmd *cobra.Command, args []string) error { return a.dispatchRun(cmd, args, flags) },
	}
	cmd.Flags().BoolVar(&flags.Once, "once", false, "stop when no work is left for it")
	cmd.Flags().BoolVar(&flags.Fresh, "fresh", false, "start a new conversation")
	cmd.Flags().StringVar(&flags.Model, "model", "", "have the agent use `MODEL`")
	cmd.Flags().IntVar(&flags.MaxTurns, "max-turns", defaultMaxTurns, "stop after `N` turns without input from you")
	cmd.Flags().BoolVar(&flags.AllowUngated, "allow-ungated", false, "run the agent even if deny rules cannot be enforced on it")
	cmd.Flags().BoolVarP(&flags.detach, "detach", "d", false, "run in the background")
	cmd.Flags().BoolVar(&flags.stop, "stop", false, "stop the writer, or every writer here")
	cmd.Flags().BoolVar(&flags.log, "log", false, "print the writers' output, or that on one question")
	cmd.Flags().BoolVarP(&flags.follow, "follow", "f", false, "with --log, go on printing it as it comes")
	cmd.Flags().BoolVar(&flags.signalReady, writers.ReadyFlag, false, "close stderr once the writer is running")
	cmd.Flags().Lookup(writers.ReadyFlag).Hidden = true
	for _, starting := range []string{"detach", "once", "fresh", "model", "max-turns", "allow-ungated"} {
		cmd.MarkFlagsMutuallyExclusive(starting, "stop", "log")
	}
	return a.withJSON(cmd)
}

func (a *app) dispatchRun(cmd *cobra.Command, args []string, flags runFlags) (err error) {
	switch {
	case flags.MaxTurns < 1:
		return wrongUsage("--max-turns must be 1 or more")
	case flags.follow && !flags.log:
		return wrongUsage("--follow goes with --log")
	case flags.log:
		return a.printOutput(cmd.Context(), idsOf(args), flags.follow)
	}
	if flags.Writer, err = namedWriter(args); err != nil {
		return err
	}
	if flags.Workspace, err = a.workspace(); err != nil {
		return err
	}
	switch {
	case flags.stop:
		return a.stopWriters(flags.Workspace, flags.Writer)
	case flags.detach:
		return a.detach(flags.Run)
	}
	return a.inHelper(cmd, func() error { return a.run(cmd.Context(), flags) })
}

// namedWriter reads an optional WRITER.
func namedWriter(args []string) (review.WriterName, error) {
	if len(args) == 0 {
		return "", nil
	}
	return review.ParseWriterName(args[0])
}

// run stays until the writer is stopped.
func (a *app) run(ctx context.Context, flags runFlags) (err error) {
	ctx, restore := untilStopped(ctx)
	defer restore()
	if flags.Binary, err = besideSelf(mainBinary); err != nil {
		return err
	}
	flags.Version = currentVersion()
	if flags.signalReady { // Nobody reads its output.
		flags.Ready, flags.Started = func(review.WriterName) error { return nil }, releaseStderr
		return a.services.Run(ctx, flags.Run)
	}

	// The output is followed past an interrupt, for what the runner logs as it stops.
	running, ended := context.WithCancel(context.WithoutCancel(ctx))
	var following sync.WaitGroup
	defer following.Wait()
	defer ended()
	flags.Ready = func(name review.WriterName) error {
		feed, err := a.feedOfRunner(flags.Workspace, name)
		if err != nil {
			return err
		}
		following.Go(func() {
			if err := feed.follow(running); err != nil {
				report(os.Stderr, nil, withHint(err, "%s goes on. `git ws run --log -f` follows it.", name))
			}
		})
		return nil
	}
	return a.services.Run(ctx, flags.Run)
}

func (a *app) detach(opts service.Run) error {
	name := opts.Writer
	ws, p, err := a.beforeWriting()
	if err != nil {
		return err
	}
	before, err := writers.SessionsIn(ws)
	if err != nil {
		return err
	}
	if err := writers.Start(ws, name, "--model="+opts.Model, "--max-turns="+strconv.Itoa(opts.MaxTurns),
		"--once="+strconv.FormatBool(opts.Once), "--fresh="+strconv.FormatBool(opts.Fresh),
		"--allow-ungated="+strconv.FormatBool(opts.AllowUngated)); err != nil {
		return err
	}
	after, err := writers.SessionsIn(ws)
	if err != nil {
		return err
	}
	// The runner chooses a writer if none was named, and takes another name if that one is in use.
	started := where(after, func(s writers.SessionInfo) bool {
		return s.Run && !slices.ContainsFunc(before, func(old writers.SessionInfo) bool { return old.ID == s.ID })
	})
	if len(started) == 1 {
		name = started[0].Writer
	}
	switch {
	case a.json:
		return a.printJSON(struct {
			Writer  review.WriterName `json:"writer"`
			Running bool              `json:"running"`
		}{name, len(started) > 0})
	case len(started) == 0:
		p.flow(0, magenta.of(cmp.Or(string(name), "The writer")), plain.of(" was started, and has already ended. `git ws run --log` says why."))
	default:
		p.flow(0, magenta.of(string(name)), plain.of(" is running in the background."))
		p.flow(0, dim.of("`git ws run --log -f` follows it, and `git ws run --stop` stops it."))
	}
	return nil
}

func (a *app) stopWriters(ws *workspace.Workspace, name review.WriterName) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	stopped, err := writers.Stop(ws, name)
	if a.json {
		return errors.Join(err, a.printJSON(field("stopped", append([]review.WriterName{}, stopped...))))
	}
	for _, writer := range stopped {
		p.line(magenta.of(string(writer)), plain.of(" has stopped."))
	}
	if err != nil || len(stopped) > 0 {
		return err
	}
	sessions, err := writers.SessionsIn(ws)
	hooked := where(sessions, func(s writers.SessionInfo) bool { return name == "" || s.Writer == name })
	for _, session := range hooked {
		p.flow(0, magenta.of(string(session.Writer)),
			plain.of(" was not started by `git ws run`. End it in its own terminal, or use `git ws unbind "+string(session.Writer)+"`."))
	}
	switch {
	case err != nil || len(hooked) > 0:
	case name == "":
		p.line(plain.of("No writer is running."))
	default:
		p.line(magenta.of(string(name)), plain.of(" is not running."))
	}
	return err
}
