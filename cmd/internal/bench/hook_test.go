package bench

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

const beforeBash = `"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"go test ./... | tail"}`

func BenchmarkHook(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		decide := func(b *testing.B) {
			measure(b, 1.25, func() time.Duration { return run(b, f.hook(beforeBash)) })
			reportMemory(b, f.hook(beforeBash))
		}
		b.Run("unbound", decide)

		client := f.connect(b)
		defer func() { check(b, client.Close()) }()
		b.Run("wake", func(b *testing.B) { measure(b, 10, func() time.Duration { return f.wakeByHook(b) }) })

		f.ws(b, "yes", f.middle())
		f.ws(b, "rule", "add", "allow", `Bash\((go test|tail)`)
		f.ws(b, "rule", "add", "deny", `Bash\(git push`)
		call(b, client, prompt.StateTool, mcpclient.Args{"id": f.middle(), "act": "work"})
		if decision := output(b, f.hook(beforeBash)); !strings.Contains(decision, `"allow"`) {
			b.Fatalf("the session is not steered: %s", decision)
		}
		b.Run("bound", decide)
	})
}

func (f *fixture) hook(fields string, flags ...string) *exec.Cmd {
	hook := command(f.Dir, "git-ws", append([]string{"hook", "claude"}, flags...)...)
	hook.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id":"bench","cwd":%q,%s}`, f.Dir, fields))
	hook.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+f.Dir, "CLAUDE_CODE_SESSION_ATTENDED=1")
	return hook
}

// wakeByHook times from the start of git ws answer until the waiting hook has exited, which wakes the client.
func (f *fixture) wakeByHook(b *testing.B) time.Duration {
	b.Helper()
	const stop = `"hook_event_name":"Stop"`
	output(b, f.hook(stop))
	var words strings.Builder
	waiter := f.hook(stop, "--wait")
	waiter.Stderr = &words
	check(b, waiter.Start())
	time.Sleep(100 * time.Millisecond) // for it to fall asleep; if it has not, the figure only gets worse

	elapsed := timeOf(func() {
		f.ws(b, "answer", f.middle(), "yes")
		if err := waiter.Wait(); err == nil || !strings.Contains(words.String(), f.middle()) {
			b.Fatalf("the waiter said %q", &words)
		}
	})
	f.ws(b, "settle", f.middle())
	return elapsed
}
