package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"git-ws/cmd/internal/service"
	"git-ws/review/view"
	"git-ws/review/writers"
)

const gitConfig = `[user]
	name = You
	email = you@example.org
[core]
	pager = cat
[maintenance]
	auto = false
`

// stage is where the demo plays: a repository under a home of its own, and the output.
type stage struct {
	binary, dir string
	env         []string
	out         io.Writer

	mutex   sync.Mutex
	reports []string
}

func newStage(home string, opts service.Demo) (*stage, error) {
	// The person's own git settings could point the commands at a repository of theirs.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	s := &stage{
		binary: opts.Binary,
		dir:    filepath.Join(home, "shop"),
		env:    append(env, "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_STATE_HOME="+home, "TMPDIR="+home, "GIT_CONFIG_NOSYSTEM=1"),
		out:    opts.Out,
	}
	if err := os.Mkdir(s.dir, 0o700); err != nil {
		return nil, err
	}
	return s, os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o600)
}

// git runs a git command. "git ws" is this very build, whichever is on the PATH.
func (s *stage) git(ctx context.Context, stdout io.Writer, args []string) error {
	command := exec.CommandContext(ctx, "git", args...)
	if args[0] == "ws" {
		command = exec.CommandContext(ctx, s.binary, args[1:]...)
	}
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stdout, command.Stderr = s.dir, s.env, stdout, &stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", commandLine(args), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}

// output runs a git command unseen.
func (s *stage) output(ctx context.Context, args ...string) ([]byte, error) {
	var stdout bytes.Buffer
	err := s.git(ctx, &stdout, args)
	return stdout.Bytes(), err
}

// show runs a git command in view.
func (s *stage) show(ctx context.Context, args ...string) error {
	fmt.Fprintf(s.out, "$ %s\n", commandLine(args))
	return s.git(ctx, s.out, args)
}

// commandLine spells a command as one would type it in a shell.
func commandLine(args []string) string {
	words := []string{"git"}
	for _, arg := range args {
		if strings.ContainsAny(arg, " \t!\"#$&'()*;<>?[\\]`{|}~") {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, view.Safe(arg))
	}
	return strings.Join(words, " ")
}

// list returns the headings that git ws list prints with these flags.
func (s *stage) list(ctx context.Context, flags ...string) ([]view.Heading, error) {
	var listed view.Workspace
	err := s.query(ctx, &listed, append([]string{"list"}, flags...)...)
	return listed.Headings, err
}

func (s *stage) query(ctx context.Context, into any, command ...string) error {
	data, err := s.output(ctx, slices.Concat([]string{"ws"}, command, []string{"--json"})...)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// await waits for the workspace to stand a certain way, and prints what the writer did meanwhile.
func (s *stage) await(ctx context.Context, reached func(writers.Status) bool) error {
	for ; ; time.Sleep(20 * time.Millisecond) {
		var status struct{ Workspaces []writers.Status }
		if err := s.query(ctx, &status, "status"); err != nil {
			return err
		}
		s.printReports()
		if slices.ContainsFunc(status.Workspaces, reached) {
			return nil
		}
	}
}

// isFinished reports whether the user has finished the review, which takes it out of the status.
func (s *stage) isFinished(ctx context.Context) bool {
	var status struct{ Workspaces []writers.Status }
	return s.query(ctx, &status, "status") == nil && len(status.Workspaces) == 0
}

func writerIsIdle(status writers.Status) bool {
	return status.Counts.ForWriter() == 0 &&
		slices.ContainsFunc(status.Writers, func(writer writers.WriterStatus) bool { return writer.Activity == writers.Waiting })
}

// say opens a scene.
func (s *stage) say(text string) { fmt.Fprintf(s.out, "\n# %s\n", text) }

// report notes what the writer did. It is printed later, so as not to break into the user's typing.
func (s *stage) report(format string, args ...any) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reports = append(s.reports, fmt.Sprintf(format, args...))
}

func (s *stage) printReports() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, report := range s.reports {
		fmt.Fprintln(s.out, "  writer>", report)
	}
	s.reports = nil
}

// read returns a file of the project, or "" if there is none.
func (s *stage) read(file string) (string, error) {
	data, err := os.ReadFile(filepath.Join(s.dir, file))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

func (s *stage) write(file, content string) error {
	return os.WriteFile(filepath.Join(s.dir, file), []byte(content), 0o600)
}
