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

// The hooks that are set up, beside those of package wire.
const (
	sessionEnd         wire.Hook = "SessionEnd"
	postToolUseFailure wire.Hook = "PostToolUseFailure"
	stopFailure        wire.Hook = "StopFailure"
)

// Adapter is the [hooks.Waker] for Claude Code.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits {
	return hooks.Traits{Name: name, Resume: "claude --resume", TellsBeforeTool: true, HoldsPermission: isAttended()}
}

// isAttended is false under claude -p, which shows no prompt and waits for every hook before it exits.
func isAttended() bool { return os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1" }

// payload is what a hook gets on stdin.
type payload struct {
	Hook       wire.Hook `json:"hook_event_name"`
	Session    string    `json:"session_id"`
	Dir        string    `json:"cwd"`
	Transcript string    `json:"transcript_path,omitempty"`
	Subagent   string    `json:"agent_id,omitempty"`

	Tool   string          `json:"tool_name,omitempty"`
	Input  json.RawMessage `json:"tool_input,omitempty"`
	CallID string          `json:"tool_use_id,omitempty"`

	Source      string `json:"source,omitempty"`
	Prompt      string `json:"prompt,omitempty"`
	Prose       string `json:"last_assistant_message,omitempty"`
	Error       string `json:"error,omitempty"`
	Interrupted bool   `json:"is_interrupt,omitempty"`
	Background  []task `json:"background_tasks,omitempty"`
}

type task struct{ Type, Status string }

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (hooks.Event, error) {
	var p payload
	if err := json.Unmarshal(data, &p); err != nil {
		return hooks.Event{}, fmt.Errorf("read Claude Code's event: %w", err)
	}
	call, err := Call(p.Tool, p.Input)
	if err != nil {
		return hooks.Event{}, fmt.Errorf("read the input of %s: %w", p.Tool, err)
	}
	call.ID = p.CallID
	return hooks.Event{
		Kind:         p.kind(),
		Conversation: p.Session,
		Dir:          p.Dir,
		Project:      os.Getenv("CLAUDE_PROJECT_DIR"),
		Call:         call,
		Prose:        p.Prose,
		Transcript:   p.Transcript,
		Subagent:     p.Subagent != "",
	}, nil
}

func (p payload) kind() hooks.EventKind {
	switch p.Hook {
	case wire.SessionStart:
		return wire.StartKind(p.Source)
	case sessionEnd:
		return hooks.Ended
	case wire.UserPromptSubmit:
		return promptKind(p.Prompt)
	case wire.PreToolUse:
		return hooks.BeforeTool
	case wire.PermissionRequest:
		return hooks.PermissionAsked
	case wire.PostToolUse:
		return hooks.AfterTool
	case postToolUseFailure:
		if p.Interrupted && p.Subagent == "" {
			return hooks.Interrupted
		}
		return hooks.ToolFailed
	case wire.Stop:
		if slices.Contains(p.Background, task{"subagent", "running"}) {
			return hooks.Ignored // The agent only pauses; the sub-agent's report starts it again.
		}
		return hooks.Stopped
	case stopFailure:
		if p.Error == "rate_limit" {
			return hooks.RateLimited
		}
		return hooks.Interrupted
	}
	return hooks.Ignored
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
