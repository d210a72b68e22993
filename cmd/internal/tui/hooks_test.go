//go:build unix

package tui_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"git-ws/review/prompt"
)

// steered opens the UI beside a writer that has Claude Code's hooks, and holds the first of three questions.
func steered(t *testing.T) (*scene, []string) {
	t.Helper()
	s, ids := reviewing(t, 3)
	s.press("y")
	s.hears(ids[1])
	callID, work := rand.Text(), args{"id": ids[1], "act": "work"}
	s.hook(callID, "mcp__ws__"+prompt.StateTool, work)
	_, err := s.writer.CallAs(t.Context(), callID, prompt.StateTool, work)
	s.check(err)
	s.see("Working", title(1))
	return s, ids
}

// hook runs the hook before a tool call, and returns what the writer is told.
func (s *scene) hook(callID, tool string, arguments args) string {
	s.t.Helper()
	input, err := json.Marshal(args{
		"hook_event_name": "PreToolUse", "session_id": "steered", "cwd": s.Dir,
		"tool_name": tool, "tool_input": arguments, "tool_use_id": callID,
	})
	s.check(err)
	hook := exec.Command("git-ws", "hook", "claude")
	hook.Dir, hook.Stdin = s.Dir, bytes.NewReader(input)
	hook.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+s.Dir)
	told, err := hook.Output()
	s.check(err)
	return string(told)
}

func (s *scene) bash(line string) string {
	s.t.Helper()
	return s.hook(rand.Text(), "Bash", args{"command": line})
}

func TestNowReachesTheWritersNextStep(t *testing.T) {
	s, _ := steered(t)
	s.enter("r", "in your own time")
	s.see("as its turn ends")
	if told := s.bash("ls"); strings.Contains(told, "in your own time") {
		t.Fatalf("a plain answer broke into the writer's turn:\n%s", told)
	}

	s.press("!")
	s.enter("r", "at once")
	s.see("at its next step")
	s.contains(s.bash("ls"), "at once")
}

func TestTheWritersCallsShowAsItMakesThem(t *testing.T) {
	s, _ := steered(t)
	s.press("B")
	s.enter("a", `^Bash\(git push`)
	s.check(s.terminal.Type("Pushing is mine.\r"))
	s.hasRules("Pushing is mine.")
	s.press("q", "ctrl+g", "shift+tab")
	s.see("Changes", "Output")

	s.bash("go vet")
	s.see("go vet")
	s.contains(s.bash("git push"), "Pushing is mine.")
	s.see("git push")
}
