package gitstore

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// GitError is a run of git that failed.
type GitError struct {
	// Command is the subcommand, such as diff-tree.
	Command string
	Status  int
	Stderr  string
}

func (e *GitError) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s: exit status %d", e.Command, e.Status)
	}
	return fmt.Sprintf("git %s: %s", e.Command, e.Stderr)
}

// isNoMatch reports whether err is a query's status for "no".
func isNoMatch(err error) bool {
	failure, ok := errors.AsType[*GitError](err)
	return ok && failure.Status == 1
}

// stderrHas reports whether err is git failing with one of the phrases.
func stderrHas(err error, phrases ...string) bool {
	failure, ok := errors.AsType[*GitError](err)
	return ok && slices.ContainsFunc(phrases, func(phrase string) bool {
		return strings.Contains(failure.Stderr, phrase)
	})
}

// maxOutput bounds what is read from one run of git.
const maxOutput = 256 << 20

// pathsAtOnce is how many paths one run of git is given, since a command line has a limit.
const pathsAtOnce = 500

// command is one run of git.
type command struct {
	dir      string
	args     []string
	settings []string // key=value, over the user's config
	env      []string
	stdin    []byte
	limit    int64
	// stderr, if set, gets what git says there, which is then not in the error.
	stderr io.Writer
	// detached lets a short run finish whatever signal our process group gets, so that it leaves no lock.
	detached bool
	// noTerminal keeps git, and whatever it starts, from asking the user.
	noTerminal bool
	// tiedToParent ends a run that may be long when this process ends. See [startTiedToParent].
	tiedToParent bool
}

// gitIn runs git as the user would in dir: it finds the repository and its config itself.
func gitIn(dir string, args ...string) *command {
	return &command{dir: dir, args: args, limit: maxOutput, env: []string{"LC_ALL=C"}}
}

// git runs plumbing at the top of the repository, with no hooks, monitor or prompts.
func (r *Repo) git(args ...string) *command {
	c := gitIn(r.gitDir, args...)
	c.settings = []string{
		"core.hooksPath=" + os.DevNull, "hook.reference-transaction.enabled=false", "hook.post-index-change.enabled=false", "core.fsmonitor=false",
	}
	c.env = append(c.env,
		"GIT_DIR="+r.gitDir, "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_DIFF_OPTS=",
		"GIT_LITERAL_PATHSPECS=1", "GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0")
	if r.offline {
		c.withoutFetching()
	}
	if r.top != "" {
		c.dir = r.top
		c.env = append(c.env, "GIT_WORK_TREE="+r.top)
	}
	return c
}

func (c *command) withEnv(variables ...string) *command {
	c.env = append(c.env, variables...)
	return c
}

func (c *command) withSettings(settings ...string) *command {
	c.settings = append(c.settings, settings...)
	return c
}

func (c *command) withInput(stdin []byte) *command {
	c.stdin = stdin
	return c
}

// joinLines makes the input of a command that reads one item on each line.
func joinLines[T ~string](items []T) []byte {
	input := []byte{}
	for _, item := range items {
		input = append(append(input, item...), '\n')
	}
	return input
}

// process is the command, ready to start but for where its output goes.
func (c *command) process() *exec.Cmd {
	var args []string
	for _, setting := range c.settings {
		args = append(args, "-c", setting)
	}
	cmd := exec.Command("git", append(args, c.args...)...)
	cmd.Dir = c.dir
	// GIT_CONFIG would have git config read other settings than the rest of git does.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_CONFIG=") })
	cmd.Env = append(cmd.Env, c.env...)
	if c.stdin != nil {
		cmd.Stdin = bytes.NewReader(c.stdin)
	}
	if c.detached {
		detach(cmd)
	} else if c.noTerminal {
		leaveTerminal(cmd)
	}
	return cmd
}

// output runs the command. What git printed is returned beside a [GitError] too.
func (c *command) output() ([]byte, error) {
	var stderr bytes.Buffer
	cmd := c.process()
	cmd.Stderr = &stderr
	if c.stderr != nil {
		cmd.Stderr = c.stderr
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, fmt.Errorf("run git: %w", err)
	}
	release, err := c.start(cmd)
	if err != nil {
		return nil, fmt.Errorf("run git: %w", err)
	}
	defer release()
	out, readErr := io.ReadAll(io.LimitReader(stdout, c.limit+1))
	// Closing the pipe ends a git that has more to say.
	err = errors.Join(readErr, stdout.Close(), cmd.Wait())
	if int64(len(out)) > c.limit {
		return nil, fmt.Errorf("the output of git %s is %w (over %d bytes)", c.args[0], ErrTooLarge, c.limit)
	}
	return out, c.failure(err, stderr.String())
}

// start returns a function to call once git has ended.
func (c *command) start(cmd *exec.Cmd) (release func(), _ error) {
	if c.tiedToParent {
		return startTiedToParent(cmd)
	}
	return func() {}, cmd.Start()
}

// failure turns an exit status into a [GitError].
func (c *command) failure(err error, stderr string) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &GitError{Command: c.args[0], Status: exit.ExitCode(), Stderr: strings.TrimSpace(stderr)}
	}
	return err
}

func (c *command) run() error {
	_, err := c.output()
	return err
}

// line returns the output without its last newline.
func (c *command) line() (string, error) {
	out, err := c.output()
	return strings.TrimSuffix(string(out), "\n"), err
}

// hashes returns the output of a command that prints object names.
func (c *command) hashes() ([]Hash, error) {
	out, err := c.output()
	return splitHashes(out), err
}

func splitHashes(text []byte) (hashes []Hash) {
	for hash := range bytes.FieldsSeq(text) {
		hashes = append(hashes, Hash(hash))
	}
	return hashes
}

// records returns the output of a command that ends each record with a NUL.
func (c *command) records() ([]string, error) {
	out, err := c.output()
	if len(out) == 0 {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"), err
}
