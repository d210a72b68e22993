package agenttest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Runner is a git ws run that is yet to be started. Its model can be set up first.
type Runner struct {
	*Session
	// Env is its whole environment.
	Env []string

	sandbox *Sandbox
}

// NewRunner gives a client's agent a model of its own, and puts it on the PATH.
func (s *Sandbox) NewRunner(client Client) *Runner {
	s.tb.Helper()
	session := s.newSession(client)
	path := "PATH=" + filepath.Dir(s.Tool(client.Agent)) + ":" + os.Getenv("PATH")
	return &Runner{session, slices.Concat(s.Env, client.Connect(s, session.URL), []string{path}), s}
}

// Start runs git ws run in the foreground.
func (r *Runner) Start(flags ...string) *Session {
	r.tb.Helper()
	// With no git in between, the process is the runner itself.
	cmd := r.sandbox.Command("git-ws", append([]string{"run", r.client.Name, "--model", r.client.Model}, flags...)...)
	cmd.Env = r.Env
	r.start(cmd)
	return r.Session
}

// Kill sends SIGKILL to a session that has no terminal.
func (s *Session) Kill() {
	s.tb.Helper()
	check(s.tb, s.process.Kill())
}

// Processes gives the command line of each process that has the sandbox's home, one to a line.
func (s *Sandbox) Processes() string {
	s.tb.Helper()
	dirs, err := filepath.Glob("/proc/[0-9]*")
	check(s.tb, err)
	var lines strings.Builder
	for _, dir := range dirs {
		environment, environmentErr := os.ReadFile(filepath.Join(dir, "environ"))
		words, wordsErr := os.ReadFile(filepath.Join(dir, "cmdline"))
		if environmentErr != nil || wordsErr != nil {
			continue // It has just ended.
		}
		if bytes.Contains(environment, []byte("HOME="+s.Home.Dir+"\x00")) {
			lines.WriteString(strings.ReplaceAll(string(words), "\x00", " ") + "\n")
		}
	}
	return lines.String()
}

// AwaitProcess waits until one of [Sandbox.Processes] has that command line.
func (s *Sandbox) AwaitProcess(line string) {
	s.tb.Helper()
	awaitText(s.tb, "\n"+line+" \n", func() string { return "\n" + s.Processes() })
}

// AwaitNoProcess waits until there are no [Sandbox.Processes].
func (s *Sandbox) AwaitNoProcess() {
	s.tb.Helper()
	await(s.tb, "no process", s.Processes, func(lines string) bool { return lines == "" })
}
