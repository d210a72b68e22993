package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/cmd/internal/tee"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/checks"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

var errCommandNeedsDashes = errors.New("put -- before the command, as in git ws check -- make test")

func (a *app) checkCommand() *cobra.Command {
	var name, output, forget string
	cmd := &cobra.Command{
		Use:   "check [--name NAME] [-- COMMAND...]",
		Short: "Run tests or any command and record the result, or list results",
		Long: `The command's input, output and exit status pass through unchanged. The result
is marked stale as soon as the code changes. The output and the command's
arguments stay in this clone, and are never pushed.`,
		Example: "git ws check --name tests -- make test\ngit ws check\ngit ws check --output tests",
		Args: func(cmd *cobra.Command, args []string) error {
			switch given := cmd.Flags().Changed; {
			case len(args) > 0 && cmd.ArgsLenAtDash() != 0:
				return errCommandNeedsDashes
			case len(args) == 0 && (given("name") || cmd.ArgsLenAtDash() == 0):
				return errors.New("COMMAND is missing")
			case len(args) > 0 && (given("json") || given("output") || given("forget")):
				return errors.New("only --name goes with a command")
			case given("name"):
				return review.CheckName(name)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.useCallersWorkspace(); err != nil {
				return err
			}
			switch {
			case len(args) > 0:
				return a.runCheck(name, args)
			case cmd.Flags().Changed("output"):
				return a.printCheckOutput(output)
			case cmd.Flags().Changed("forget"):
				return a.act(action.Request{Name: action.ForgetCheck, Text: forget})
			}
			return a.listChecks()
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "call the check `NAME`, and not by its command")
	cmd.Flags().StringVar(&output, "output", "", "print what the check `NAME` printed")
	cmd.Flags().StringVar(&forget, "forget", "", "remove the check `NAME`")
	a.withJSON(cmd).MarkFlagsMutuallyExclusive("output", "forget")
	cmd.MarkFlagsMutuallyExclusive("output", "json")
	return cmd
}

// useCallersWorkspace has a writer's check go to the writer's workspace, whichever its branch would mean.
func (a *app) useCallersWorkspace() error {
	repo, err := a.repo()
	if err != nil || a.name != "" {
		return err
	}
	name, err := writers.WorkspaceOfCaller(repo)
	a.name = string(name)
	return err
}

func (a *app) runCheck(name string, words []string) error {
	ws, err := a.workspace()
	if err != nil {
		return err
	}
	command := tee.Command(a.dir, words)
	if status, lack := command.Lack(); lack != nil && name == "" { // A slip of the fingers makes no new check.
		if known, err := checks.IsKnown(ws, words); err != nil || !known {
			return endCheck(status, cmp.Or(err, cannotRun(lack)))
		}
	}
	run, err := checks.Begin(ws, name, words)
	if err != nil {
		return fmt.Errorf("the command was not run: %w", err)
	}
	ended, runErr := command.Run(run.Output())
	if ended.Unstarted {
		fmt.Fprintln(run.Output(), runErr)
		runErr = cannotRun(runErr)
	} else if ended.Signal != "" {
		runErr = errors.Join(runErr, fmt.Errorf("the check was stopped by %s, and is recorded as failed", ended.Signal))
	}
	moved, files, err := run.End(checks.Ending{Status: ended.Status, Signal: ended.Signal})
	switch {
	case errors.Is(err, checks.ErrReplaced):
		warn("the result is not recorded: " + err.Error())
	case err != nil:
		runErr = errors.Join(runErr, fmt.Errorf("record the check: %w", err))
	case moved && runErr == nil:
		warn(changedMeanwhile(files))
	}
	return endCheck(ended.Status, runErr)
}

func cannotRun(err error) error {
	return withHint(err, "A check is a program and its arguments. For a shell's line, use `git ws check -- sh -c 'LINE'`.")
}

func changedMeanwhile(files []string) string {
	words := "the code changed while the check ran, so it is stale"
	if len(files) > 0 {
		words += ": " + view.FirstFew(files) + ". Run it again, or have git ignore what it writes."
	}
	return words
}

// endCheck reports an error, and exits as the command did unless that would hide it.
func endCheck(status int, err error) error {
	if err != nil {
		return exitError(cmp.Or(status, report(os.Stderr, nil, err)))
	} else if status != 0 {
		return exitError(status)
	}
	return nil
}

func checksNow(ws *workspace.Workspace) ([]checks.Result, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return nil, err
	}
	return checks.Results(ws, snapshot)
}

func (a *app) listChecks() error {
	ws, err := a.workspace()
	if err != nil {
		return err
	}
	results, err := checksNow(ws)
	if err != nil {
		return err
	}
	return a.print(reports.Checks{Checks: results}, func(p *printer) {
		if p.checks(results, ""); len(results) == 0 {
			p.flow(0, dim.of("No check has been run. Try `git ws check -- make test`."))
		}
	})
}

// checks prints a line for each result.
func (p *printer) checks(results []checks.Result, lead string) {
	for _, result := range results {
		look := map[checks.State]style{checks.Passed: green, checks.Failed: red, checks.Stale: yellow, checks.Running: cyan}[result.State]
		p.flow(len(lead)+len("running "), dim.of(lead), look.of(fmt.Sprintf("%-7s ", result.State)), plain.of(result.Name), dim.of(noted(result.Notes()...)))
	}
}

func (a *app) printCheckOutput(name string) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	_, output, err := reports.CheckOutput(ws, snapshot, name)
	if err != nil {
		return err
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	if !isWatched() {
		p.write(plain, string(output))
		return nil
	}
	for _, line := range checks.Lines(output) {
		p.write(plain, line+"\n")
	}
	return nil
}
