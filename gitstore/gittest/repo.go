// Package gittest makes real git repositories for tests and benchmarks, cut
// off from the settings and the identity of whoever runs them.
package gittest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is a directory to run git in. Its methods fail the test on any error.
type Repo struct {
	// Dir is absolute and free of symbolic links.
	Dir string
	tb  testing.TB
}

// New runs git init, with any extra arguments, in a temporary directory. The
// branch is main. It calls [Isolate] unless that or [Main] has been called.
func New(tb testing.TB, initArgs ...string) *Repo {
	tb.Helper()
	repo := At(tb, TempDir(tb))
	repo.Git(append([]string{"init", "--quiet", "--template="}, initArgs...)...)
	return repo
}

// At wraps a directory that exists already, such as a subdirectory or a submodule.
func At(tb testing.TB, dir string) *Repo {
	tb.Helper()
	if os.Getenv(homeVariable) == "" {
		Isolate(tb)
	}
	return &Repo{Dir: dir, tb: tb}
}

// TempDir is a temporary directory whose path is as git would print it.
// It is removed only once no process works in it.
func TempDir(tb testing.TB) string {
	tb.Helper()
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	check(tb, err)
	tb.Cleanup(func() { awaitStragglers(tb, dir) })
	return dir
}

// Git runs git and returns its output without the last newline.
func (r *Repo) Git(args ...string) string {
	r.tb.Helper()
	return r.Pipe("", args...)
}

// Pipe is like [Repo.Git], with input for the command to read.
func (r *Repo) Pipe(input string, args ...string) string {
	r.tb.Helper()
	out, err := r.run(input, args)
	check(r.tb, err)
	return out
}

// Try is like [Repo.Git] for a command that may fail. Any goroutine may call it.
func (r *Repo) Try(args ...string) (string, error) { return r.run("", args) }

func (r *Repo) run(input string, args []string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.Dir, strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Path makes a slash-separated path in the repository absolute.
func (r *Repo) Path(path string) string { return filepath.Join(r.Dir, filepath.FromSlash(path)) }

// Write writes a file, and the directories above it.
func (r *Repo) Write(path, content string) {
	r.tb.Helper()
	check(r.tb, os.MkdirAll(filepath.Dir(r.Path(path)), 0o750))
	check(r.tb, os.WriteFile(r.Path(path), []byte(content), 0o600))
}

// Read returns the content of a file.
func (r *Repo) Read(path string) string {
	r.tb.Helper()
	content, err := os.ReadFile(r.Path(path))
	check(r.tb, err)
	return string(content)
}

// Remove deletes a file or a directory.
func (r *Repo) Remove(path string) {
	r.tb.Helper()
	check(r.tb, os.RemoveAll(r.Path(path)))
}

// Commit commits the whole working tree, changed or not, and returns the hash.
func (r *Repo) Commit(message string) string {
	r.tb.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.Git("rev-parse", "HEAD")
}

// Clone clones the repository through git's transport, so that --depth and --filter apply.
func (r *Repo) Clone(cloneArgs ...string) *Repo {
	r.tb.Helper()
	clone := At(r.tb, TempDir(r.tb))
	args := append([]string{"clone", "--quiet", "--template=", "--no-local"}, cloneArgs...)
	clone.Git(append(args, r.Dir, ".")...)
	return clone
}

// Worktree adds a linked worktree on a new branch.
func (r *Repo) Worktree(branch string) *Repo {
	r.tb.Helper()
	linked := At(r.tb, TempDir(r.tb))
	r.Git("worktree", "add", "--quiet", "-b", branch, linked.Dir)
	return linked
}

// SignWithSSH gives the repository a new key to sign with, which it trusts. It skips the test without ssh-keygen.
func (r *Repo) SignWithSSH() {
	r.tb.Helper()
	keys := At(r.tb, TempDir(r.tb))
	if err := exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys.Path("key")).Run(); err != nil {
		r.tb.Skip("cannot run ssh-keygen:", err)
	}
	keys.Write("trusted", "* "+keys.Read("key.pub"))
	r.Git("config", "gpg.format", "ssh")
	r.Git("config", "user.signingKey", keys.Path("key"))
	r.Git("config", "gpg.ssh.allowedSignersFile", keys.Path("trusted"))
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
