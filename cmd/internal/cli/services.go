package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
)

const (
	mainBinary   = "git-ws"
	helperBinary = "git-ws--serve"
	// callerVariable tells the helper which version of git-ws started it.
	callerVariable = "GIT_WS_CALLER_VERSION"
	reinstall      = "install both again, as `make install` does"
)

// served is [app.inHelper] for the whole of a command.
func (a *app) served(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.inHelper(cmd, func() error { return run(cmd, args) })
	}
}

// inHelper calls run if the services are linked in. Otherwise the helper takes over, and runs the command from its start.
func (a *app) inHelper(cmd *cobra.Command, run func() error) error {
	if a.services == nil {
		return a.handOver(cmd)
	}
	if caller := os.Getenv(callerVariable); caller != "" && caller != currentVersion() {
		return fmt.Errorf("%s is version %s, but %s beside it is version %s; %s", mainBinary, caller, helperBinary, currentVersion(), reinstall)
	}
	if err := os.Unsetenv(callerVariable); err != nil {
		return err
	}
	return run()
}

func (a *app) handOver(cmd *cobra.Command) error {
	helper, err := besideSelf(helperBinary)
	if err != nil {
		return err
	}
	if err := os.Setenv(callerVariable, currentVersion()); err != nil {
		return err
	}
	err = becomeProgram(helper, a.args)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("`%s` needs %s, which is missing; it comes with %s, so %s", cmd.CommandPath(), helper, mainBinary, reinstall)
	}
	return err
}

// ownBinary is the git-ws with which a command starts packing or a writer, or "" if there is none to be found.
func ownBinary() string {
	binary, _ := besideSelf(mainBinary) // Writing works without it.
	return binary
}

// besideSelf is the path of a program that is installed with the running one.
func besideSelf(name string) (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("find %s: %w", name, err)
	}
	return filepath.Join(filepath.Dir(self), name+programSuffix), nil
}

// serveEditor runs a server on stdio until it is stopped. An editor that has gone is no failure.
func serveEditor[Options service.API | service.LSP](ctx context.Context, serve func(context.Context, Options) error, opts Options) error {
	ctx, stop := untilStopped(ctx)
	defer stop()
	if err := serve(ctx, opts); !isClosedPipe(err) {
		return err
	}
	return nil
}
