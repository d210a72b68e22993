package agenttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Terminal is a program that runs in a tmux server of its own.
type Terminal struct {
	sandbox *Sandbox
	socket  string
}

// Open runs a command from [Sandbox.Command] in a terminal, until the test ends.
func (s *Sandbox) Open(cmd *exec.Cmd) *Terminal {
	s.tb.Helper()
	// A test's own directory can be too long for the path of a socket.
	dir, err := os.MkdirTemp("", "tmux")
	check(s.tb, err)
	t := &Terminal{s, filepath.Join(dir, "socket")}
	args := []string{
		"set-option", "-g", "remain-on-exit", "on", ";",
		"new-session", "-d", "-x", "160", "-y", "60", "-c", cmd.Dir, "env", "-i", "TERM=xterm-256color",
	}
	t.tmux(append(append(args, cmd.Env...), cmd.Args...)...)
	s.tb.Cleanup(func() {
		if s.tb.Failed() {
			s.tb.Logf("the terminal shows:\n%s", t.Screen())
		}
		t.Close()
		t.tmux("kill-server")
		check(s.tb, os.RemoveAll(dir))
	})
	return t
}

func (t *Terminal) tmux(args ...string) string {
	t.sandbox.tb.Helper()
	out, err := t.sandbox.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", t.socket}, args...)...).CombinedOutput()
	if err != nil {
		t.sandbox.tb.Fatalf("tmux %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

// Screen returns the text on the screen.
func (t *Terminal) Screen() string {
	t.sandbox.tb.Helper()
	return strings.TrimSpace(t.tmux("capture-pane", "-p", "-J"))
}

// Await waits until the screen shows the text.
func (t *Terminal) Await(text string) {
	t.sandbox.tb.Helper()
	awaitText(t.sandbox.tb, text, t.Screen)
}

// AwaitGone waits until the screen no longer shows the text.
func (t *Terminal) AwaitGone(text string) {
	t.sandbox.tb.Helper()
	await(t.sandbox.tb, "a screen without "+text, t.Screen, func(screen string) bool { return !strings.Contains(screen, text) })
}

// Press presses keys, by the names that tmux has for them.
func (t *Terminal) Press(keys ...string) {
	t.sandbox.tb.Helper()
	t.tmux(append([]string{"send-keys"}, keys...)...)
}

// Dismiss waits for a dialog, and presses a key until it has gone. A client
// may ignore keys at first, lest they were meant for something else.
func (t *Terminal) Dismiss(dialog, key string) {
	t.sandbox.tb.Helper()
	t.Await(dialog)
	await(t.sandbox.tb, "a screen without "+dialog, t.Screen, func(screen string) bool {
		shows := strings.Contains(screen, dialog)
		if shows {
			t.Press(key)
			time.Sleep(500 * time.Millisecond) // Claude Code's prompt for a plan takes none of a quick run of keys.
		}
		return !shows
	})
}

// Type types a line. Enter waits for the echo, or it would count as part of a paste.
func (t *Terminal) Type(line string) {
	t.sandbox.tb.Helper()
	t.Press("-l", line)
	t.Await(line)
	time.Sleep(100 * time.Millisecond) // Gemini CLI takes an Enter that comes sooner for a new line.
	t.Press("Enter")
}

// Close terminates the program, if it still runs, and waits until it has gone.
func (t *Terminal) Close() {
	t.sandbox.tb.Helper()
	t.tmux("if-shell", "-F", "#{?pane_dead,0,1}", "run-shell 'kill -TERM -#{pane_pid} || true'")
	awaitText(t.sandbox.tb, "dead", func() string { return t.tmux("display-message", "-p", "#{?pane_dead,dead,alive}") })
}
