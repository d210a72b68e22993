package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/hooks"
	"git-ws/hooks/install"
	"git-ws/review/process"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const (
	bindVariable   = "GIT_WS_BIND"
	waitFlag       = "--wait"
	runFlag        = "--run"
	maxHookPayload = 32 << 20
)

func (a *app) hookCommand() *cobra.Command {
	var wait, run bool
	cmd := &cobra.Command{
		Use:   "hook CLIENT [--wait | --run]",
		Short: "Handle one hook event from an agent's client, given on stdin",
		Long: `You do not run this yourself: git ws setup registers it with the client. It
prints nothing for a session that is not connected to a workspace. If it fails,
it logs why and exits 1, which does not block the client.`,
		Example: "git ws hook claude < event.json",
		RunE: func(_ *cobra.Command, args []string) error {
			return exitError(a.hook(hookCall{client: strings.Join(args, " "), wait: wait, run: run}))
		},
	}
	cmd.Flags().BoolVar(&wait, "wait", false, "wait for the user, then wake the session")
	cmd.Flags().BoolVar(&run, "run", false, "gate a call for the git ws run that started the agent")
	return cmd
}

// hookCall is how a hook was called.
type hookCall struct {
	client    string
	wait, run bool
}

// hookArguments recognises the command lines that clients are set up with.
func hookArguments(args []string) (call hookCall, isHook bool) {
	if len(args) < 2 || len(args) > 3 || args[0] != "hook" || strings.HasPrefix(args[1], "-") {
		return hookCall{}, false
	}
	last := args[len(args)-1]
	call = hookCall{client: args[1], wait: last == waitFlag, run: last == runFlag}
	return call, len(args) == 2 || call.wait || call.run
}

// hook returns the exit code. No fault of ours may exit 2, as wrong usage and
// a panic otherwise would: to a client that means "block the agent".
func (a *app) hook(call hookCall) (code int) {
	a.isHook = true
	defer func() {
		if panicked := recover(); panicked != nil {
			code = a.hookFault(fmt.Errorf("a bug in git-ws: %v", panicked), string(debug.Stack()))
		}
	}()
	exit, err := a.runHook(call)
	_, printErr := io.WriteString(os.Stdout, exit.Stdout)
	fmt.Fprint(os.Stderr, exit.Stderr)
	if err = cmp.Or(err, printErr, a.close()); err != nil {
		// A client reads a decision only from a hook that succeeds.
		if code := a.hookFault(err, ""); exit == (hooks.Exit{}) {
			return code
		}
	}
	return exit.Code
}

func (a *app) hookFault(fault error, details string) int {
	fmt.Fprintln(os.Stderr, "git ws hook:", safeLines(fault.Error()))
	repo, err := a.repo()
	if errors.Is(fault, workspace.ErrNoRepository) {
		return exitDone // Hooks that are set up for the user run everywhere, and nothing is bound here.
	}
	if err == nil {
		err = repo.LogFault(strings.TrimSpace(safeLines(fault.Error()) + "\n" + details))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "git ws hook: not logged:", safeLines(err.Error()))
	}
	return exitFailed
}

func (a *app) runHook(call hookCall) (hooks.Exit, error) {
	adapter, err := adapterNamed(call.client)
	if err != nil {
		return hooks.Exit{}, err
	}
	payload, err := io.ReadAll(io.LimitReader(os.Stdin, maxHookPayload+1))
	if err != nil {
		return hooks.Exit{}, err
	}
	if len(payload) > maxHookPayload {
		return hooks.Exit{}, errors.New("the event is over the limit of 32 MiB")
	}
	hook := hooks.Hook{Adapter: adapter}
	if hook.Event, err = adapter.Decode(payload); err != nil || hook.Event.Kind == hooks.Ignored {
		return hooks.Exit{}, err
	}
	if hook.Event.Conversation == "" {
		return hooks.Exit{}, errors.New("the event names no session")
	}
	if name := os.Getenv(bindVariable); name != "" {
		if hook.Bind, err = workspace.ParseName(name); err != nil {
			return hooks.Exit{}, fmt.Errorf("%s: %w", bindVariable, err)
		}
	}
	if err := install.RestoreIdentity(); err != nil {
		return hooks.Exit{}, err
	}
	if a.dir == "" || a.dir == "." {
		a.dir = cmp.Or(hook.Event.Project, hook.Event.Dir, ".")
	}
	if hook.Repo, err = a.repo(); err != nil {
		return hooks.Exit{}, err
	}
	run, err := writers.JoinRun(hook.Repo)
	var outcome hooks.Outcome
	switch {
	case err != nil, call.run && run == nil:
	case call.run:
		outcome.Decision, err = hook.Gate(run)
	case run != nil: // The runner has given its agent hooks of its own.
	case call.wait:
		return hook.Await(context.Background())
	default:
		outcome, err = hook.Handle(context.Background())
		if outcome.Idle && adapter.Traits().SpawnsWaiter {
			err = errors.Join(err, spawnWaiter(call.client, hook.Repo.Dir(), payload))
		}
	}
	if outcome.Decision == (hooks.Decision{}) {
		return hooks.Exit{}, err
	}
	output, encodeErr := adapter.Encode(hook.Event, outcome.Decision)
	return hooks.Exit{Stdout: string(output)}, errors.Join(err, encodeErr)
}

func adapterNamed(client string) (hooks.Adapter, error) {
	var names []string
	for _, adapter := range adapters() {
		if string(adapter.Traits().Name) == client {
			return adapter, nil
		}
		names = append(names, string(adapter.Traits().Name))
	}
	return nil, fmt.Errorf("%q is not a client with hooks; use one of %s", client, strings.Join(names, ", "))
}

// spawnWaiter starts git ws hook CLIENT --wait to outlive this process.
func spawnWaiter(client, dir string, payload []byte) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	waiter := exec.Command(self, "hook", client, waitFlag)
	waiter.Dir, waiter.SysProcAttr = dir, process.Detached()
	input, err := waiter.StdinPipe()
	if err != nil {
		return err
	}
	if err := waiter.Start(); err != nil {
		return err
	}
	_, err = input.Write(payload)
	return errors.Join(err, input.Close(), waiter.Process.Release())
}
