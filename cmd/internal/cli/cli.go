// Package cli is the command line of both binaries. It turns arguments into
// acts and prints what comes back; it holds no rules.
//
// A command that only makes a request on a heading is a row in cmd_requests.go.
// For any other, write a method that returns it, and name it in commands.go.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"git-ws/cmd/internal/run/guard"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/workspace"
)

// app is one run of the command line: its flags, and what they lead to.
type app struct {
	args     []string
	services *service.Set

	dir, name string
	color     colorWhen
	noPager   bool
	// Flags that several commands share.
	json, now, yes bool
	request        action.Request
	// seen has the versions that the user saw, if they are not left to the memory of what was printed.
	seen action.Seen

	// started means that the arguments were accepted, so an error is no longer one of usage.
	started bool
	isHook  bool
	opened  *workspace.Repo
	meant   *workspace.Workspace
	out     *bufio.Writer
	pager   *pager
}

// Main runs the command line, and returns the exit code. With no services, the
// commands that need them are handed over to git-ws--serve.
func Main(args []string, services *service.Set) int {
	const bufferSize = 32 << 10
	if len(args) == 0 || args[0] != guard.Command { // The guard has to be able to close its stdout.
		surviveClosedPipe() // An act that is under way must land, though its reader has gone.
	}
	a := &app{args: args, services: services, out: bufio.NewWriterSize(os.Stdout, bufferSize)}
	if call, isHook := hookArguments(args); isHook {
		return a.hook(call) // It runs before every tool call, and needs none of the other commands.
	}
	root := a.rootCommand()
	root.SetArgs(protectText(root, args))
	cmd, err := root.ExecuteC()
	if err != nil && !a.started {
		err = &usageError{err}
	} else if err != nil && a.opened != nil {
		err = a.withWayToReopen(a.withWorkspaceOfID(cmd, err))
	}
	return report(os.Stderr, cmd, cmp.Or(err, a.close()))
}

func (a *app) close() error {
	err := a.out.Flush()
	if isClosedPipe(err) {
		err = nil
	}
	if a.pager != nil {
		err = errors.Join(err, a.pager.wait())
	}
	if a.opened != nil {
		err = errors.Join(err, a.opened.Close())
	}
	return err
}

// repo returns the repository that the command runs in.
func (a *app) repo() (*workspace.Repo, error) {
	if a.opened != nil {
		return a.opened, nil
	}
	repo, err := workspace.Open(a.dir)
	if err != nil {
		return nil, err
	}
	if !a.isHook {
		repo.UseBinary(ownBinary())
	}
	a.opened = repo
	return repo, nil
}

// workspace returns the workspace that the command means. It keeps to the first
// answer, so that a switch made while an editor is open does not redirect the text.
func (a *app) workspace() (*workspace.Workspace, error) {
	if a.meant != nil {
		return a.meant, nil
	}
	ws, err := a.workspaceNamed(a.workspaceName())
	if err != nil {
		return nil, err
	}
	a.meant = ws
	return ws, nil
}

func (a *app) workspaceName() string { return cmp.Or(a.name, os.Getenv(workspaceVariable)) }

const workspaceVariable = "GIT_WS"

func (a *app) workspaceNamed(name string) (*workspace.Workspace, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	return repo.Select(name)
}

// read returns the workspace that the command means, and what it holds now.
func (a *app) read() (*workspace.Workspace, *workspace.Snapshot, error) {
	ws, err := a.workspace()
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := ws.Read()
	return ws, snapshot, err
}

// path gives a file that the user named as -C makes them mean it.
func (a *app) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(a.dir, name)
}

// untilStopped gives a command that stays a context which ends on Ctrl-C, a kill or a hang-up.
func untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Listening would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}

// readHeading finds a heading in the workspace as it is now.
func (a *app) readHeading(id review.ID) (*workspace.Workspace, review.Heading, error) {
	ws, snapshot, err := a.read()
	if err != nil {
		return nil, review.Heading{}, err
	}
	heading, err := snapshot.Find(id)
	return ws, heading, err
}
