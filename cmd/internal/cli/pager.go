package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"

	"git-ws/review/workspace"
)

// pager is the running program that the output goes through.
type pager struct {
	line    string
	command *exec.Cmd
	input   io.Closer
}

// startPager sends the rest of the output through git's pager, if git would.
func (a *app) startPager() error {
	if a.noPager || !isTerminal(os.Stdout) {
		return nil
	}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	line, err := pagerLine(repo)
	if err != nil || line == "" || line == "cat" {
		return err
	}
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Stdout, command.Stderr = a.dir, os.Stdout, os.Stderr
	// Git's defaults. The user's own come later, and so win.
	command.Env = append([]string{"LESS=FRX", "LV=-c"}, command.Environ()...)
	input, err := command.StdinPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("start the pager: %w", err)
	}
	// Ctrl-C is the pager's. If it ended us, the shell and the pager would both read the terminal.
	signal.Ignore(os.Interrupt)
	a.pager = &pager{line: line, command: command, input: input}
	a.out.Reset(input)
	return nil
}

func pagerLine(repo *workspace.Repo) (string, error) {
	const key = "pager.ws" // a boolean, or a pager of its own
	config, err := repo.Config()
	if err != nil {
		return "", err
	}
	on, notBoolean := config.Bool(key, true)
	if _, overridden := os.LookupEnv("GIT_PAGER"); notBoolean != nil && !overridden {
		return config.Get(key), nil // What is not a boolean is a command.
	}
	if !on {
		return "", nil
	}
	return repo.Pager()
}

// wait lets the user finish reading. How they quit is their business; a pager that never ran is an error.
func (p *pager) wait() error {
	const notExecutable, notFound = 126, 127
	err := errors.Join(p.input.Close(), p.command.Wait())
	exit, exited := errors.AsType[*exec.ExitError](err)
	if !exited {
		return err
	}
	if code := exit.ExitCode(); code == notExecutable || code == notFound {
		return withHint(fmt.Errorf("the pager %q cannot be run", p.line), "Set another with `git config core.pager`, or pass --no-pager.")
	}
	return nil
}
