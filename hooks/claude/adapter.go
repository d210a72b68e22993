// Package claude adapts Claude Code's hooks to the steering policy, and says
// what its settings need.
package claude

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-ws/hooks"
	"git-ws/hooks/wire"
)

const name = "claude"

// The client's own hooks, beside those of package wire.
const (
	sessionEnd         wire.Hook = "SessionEnd"
	postToolUseFailure wire.Hook = "PostToolUseFailure"
	stopFailure        wire.Hook = "StopFailure"
)

// events are the hooks that are set up.
func events() []wire.Hook {
	return []wire.Hook{
		wire.SessionStart, wire.UserPromptSubmit, wire.PreToolUse, wire.PermissionRequest, wire.PostToolUse, postToolUseFailure, wire.Stop, stopFailure, sessionEnd,
	}
}

// Adapter is the [hooks.Waker] for Claude Code.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits {
	traits := hooks.Traits{Name: name, Resume: "claude --resume", TellsBeforeTool: true, HoldsPermission: isAttended()}
	if os.Getenv(attendedVariable) == "" {
		traits.CannotWake = "This Claude Code is too old for git ws to wake: update it to " + leastVersion.String() + " or later"
	}
	return traits
}

// attendedVariable is 1 or 0, except in an old client.
const attendedVariable = "CLAUDE_CODE_SESSION_ATTENDED"

// isAttended is false under claude -p, which shows no prompt and waits for every hook before it exits.
func isAttended() bool { return os.Getenv(attendedVariable) == "1" }

// payload is what a hook gets on stdin.
type payload struct {
	wire.Payload
	sender
	Transcript  string          `json:"transcript_path"`
	CallID      string          `json:"tool_use_id"`
	Error       string          `json:"error"`
	Interrupted bool            `json:"is_interrupt"`
	Background  []task          `json:"background_tasks"`
	Response    json.RawMessage `json:"tool_response"`
}

type task struct{ Type, Status string }

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (hooks.Event, error) {
	var p payload
	if err := json.Unmarshal(data, &p); p.Hook.IsOtherThan(events()) || p.isForeign() {
		return hooks.Event{}, nil
	} else if err != nil {
		return hooks.Event{}, fmt.Errorf("read Claude Code's event: %w", err)
	}
	if p.Hook == wire.PostToolUse && p.Tool == string(exitPlanMode) { // The response has the plan as the user left it.
		p.Input = p.Response
	}
	call, err := Call(p.Tool, p.Input)
	if err != nil {
		return hooks.Event{}, fmt.Errorf("read the input of %s: %w", p.Tool, err)
	}
	call.ID = p.CallID
	event := p.Event(p.kind(), call)
	event.Project, event.Transcript = os.Getenv("CLAUDE_PROJECT_DIR"), p.Transcript
	return event, nil
}

func (p payload) kind() hooks.EventKind {
	switch {
	case p.Hook == sessionEnd:
		return hooks.Ended
	case p.Hook == wire.UserPromptSubmit:
		return promptKind(p.Prompt)
	case p.Hook == stopFailure && p.Error == "rate_limit":
		return hooks.RateLimited
	case p.Hook == stopFailure, p.Hook == postToolUseFailure && p.Interrupted && p.Subagent == "":
		return hooks.Interrupted
	case p.Hook == postToolUseFailure:
		return hooks.ToolFailed
	case p.Hook == wire.Stop && slices.Contains(p.Background, task{"subagent", "running"}):
		return hooks.Ignored // The agent only pauses; the sub-agent's report starts it again.
	}
	return p.Kind()
}

func promptKind(prompt string) hooks.EventKind {
	switch {
	case strings.HasPrefix(prompt, "<task-notification>"): // A wake-up, or a background task's report.
		return hooks.Woken
	case slices.Equal(strings.Fields(prompt), []string{"/ws", "off"}):
		return hooks.Left
	}
	return hooks.Typed
}
