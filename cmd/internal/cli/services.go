package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/workspace"
)

// Services are the commands that need heavy libraries. Only git-ws--serve links them.
type Services struct {
	UI     func(context.Context, UIOptions) error
	Web    func(context.Context, WebOptions) error
	MCP    func(context.Context, MCPOptions) error
	Demo   func(context.Context, DemoOptions) error
	Run    func(context.Context, RunOptions) error
	Doctor func(context.Context, DoctorOptions) []finding.Finding

	HTML, Markdown func(ExportOptions) error
}

// UIOptions is what `git ws` was given, on a terminal.
type UIOptions struct {
	Repo     *workspace.Repo
	Name     string
	Color    bool
	Adapters []hooks.Adapter
}

// WebOptions is what `git ws web` was given.
type WebOptions struct {
	Repo           *workspace.Repo
	Name           string
	Port           int
	ReadOnly, Open bool
	Adapters       []hooks.Adapter
	Out, Log       io.Writer
}

// MCPOptions is what `git ws mcp` was given.
type MCPOptions struct {
	Dir, Bind, As, Version string
	// Packer is for [workspace.Repo.UseBinary].
	Packer   string
	In       io.Reader
	Out, Log io.Writer
}

// RunOptions is what `git ws run` was given.
type RunOptions struct {
	Workspace       *workspace.Workspace
	Writer          review.WriterName
	Model           string
	Once, Fresh     bool
	MaxTurns        int
	Binary, Version string
	Ready           func(review.WriterName) error
}

// DemoOptions is what `git ws demo` was given.
type DemoOptions struct {
	// Binary is the path of git-ws.
	Binary      string
	In          io.Reader
	Out         io.Writer
	Interactive bool
}

const (
	mainBinary   = "git-ws"
	helperBinary = "git-ws--serve"
	// callerVariable tells the helper which version of git-ws started it.
	callerVariable = "GIT_WS_CALLER_VERSION"
	reinstall      = "install both again, as `make install` does"
)

// served runs a command here if its service is linked in, and otherwise in the helper.
func (a *app) served(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if a.services == nil {
			return a.handOver(cmd)
		}
		if caller := os.Getenv(callerVariable); caller != "" && caller != currentVersion() {
			return fmt.Errorf("%s is version %s, but %s beside it is version %s; %s",
				mainBinary, caller, helperBinary, currentVersion(), reinstall)
		}
		if err := os.Unsetenv(callerVariable); err != nil {
			return err
		}
		return run(cmd, args)
	}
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
