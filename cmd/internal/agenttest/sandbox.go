// Package agenttest runs real agent clients in tests. A client gets an empty
// home and environment, a dummy key, and a network with nothing on it but a
// [Model], whose part the test plays one reply at a time.
package agenttest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

// DummyKey is the API key that every client is given.
const DummyKey = "dummy-key-for-a-scripted-model"

// ToolsVariable names the npm prefix that the clients are installed under.
const ToolsVariable = "GIT_WS_E2E_TOOLS"

// These are read once, because a test's own environment hides all that starts with GIT_.
var (
	toolsPrefix = os.Getenv(ToolsVariable)
	isolated    = os.Getenv(isolatedVariable) != ""
)

// patience is how long a test waits for anything. Clients are slow to start on a busy machine.
const patience = 90 * time.Second

// Sandbox is a clean home, and a repository with one commit.
type Sandbox struct {
	*gittest.Repo
	// Home is the home directory of everything that the sandbox runs.
	Home *gittest.Repo
	// Env is the whole environment of a client. Add to it before starting one.
	Env []string

	tb testing.TB
}

// NewSandbox makes a sandbox. The package's TestMain must have called [Main].
func NewSandbox(tb testing.TB) *Sandbox {
	tb.Helper()
	if !isolated {
		tb.Fatal("real clients only run cut off from the network: call agenttest.Main from TestMain")
	}
	home := gittest.At(tb, gittest.Isolate(tb))
	repo := gittest.New(tb)
	repo.Write("login.go", "package login\n\nfunc Check(name, password string) bool {\n\treturn password != \"\"\n}\n")
	repo.Commit("Add the login")
	return &Sandbox{Repo: repo, Home: home, tb: tb, Env: []string{
		"HOME=" + home.Dir,
		"PATH=" + os.Getenv("PATH"),
		"TMPDIR=" + tb.TempDir(),
		"GIT_CONFIG_NOSYSTEM=1",
		"LANG=C.UTF-8",
		"SHELL=/bin/bash",
	}}
}

// WS runs git ws as the user, and returns its output.
func (s *Sandbox) WS(args ...string) string {
	s.tb.Helper()
	return s.Git(append([]string{"ws"}, args...)...)
}

// Command prepares a program to run in the repository, with nothing but the sandbox's environment.
func (s *Sandbox) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.Dir, append([]string{}, s.Env...)
	return cmd
}

// Tool finds an installed program: at a path in node_modules under
// [ToolsVariable], which may be a pattern, or else by its name on the PATH.
func (s *Sandbox) Tool(pattern string) string {
	s.tb.Helper()
	if toolsPrefix != "" {
		found, err := filepath.Glob(filepath.Join(toolsPrefix, "node_modules", pattern))
		check(s.tb, err)
		if len(found) > 0 {
			return found[0]
		}
	}
	found, err := exec.LookPath(filepath.Base(pattern))
	if err != nil {
		s.tb.Fatalf("%v: make e2e installs the clients", err)
	}
	return found
}

// AwaitOutput runs git ws until its output holds the text.
func (s *Sandbox) AwaitOutput(text string, args ...string) {
	s.tb.Helper()
	awaitText(s.tb, text, func() string { return s.WS(args...) })
}

// AwaitShell runs a shell line until its output holds the text.
func (s *Sandbox) AwaitShell(text, line string) {
	s.tb.Helper()
	awaitText(s.tb, text, func() string {
		output, err := s.Command("sh", "-c", line).CombinedOutput()
		return fmt.Sprintln(string(output), err)
	})
}

func awaitText(tb testing.TB, text string, look func() string) {
	tb.Helper()
	await(tb, text, look, func(seen string) bool { return strings.Contains(seen, text) })
}

// await looks again and again until what it sees is right.
func await(tb testing.TB, want string, look func() string, right func(string) bool) {
	tb.Helper()
	deadline := time.Now().Add(patience)
	for seen := look(); !right(seen); seen = look() {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain for %q, and last saw:\n%s", want, seen)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
