// Package codex translates between Codex's hooks and the steering policy, wakes
// an idle Codex, and says how Codex is set up.
package codex

import (
	"encoding/json"
	"fmt"
	"strings"

	"git-ws/hooks"
	"git-ws/hooks/wire"
	"git-ws/review/prompt"
)

const (
	name = "codex"
	// leave is what the user types to unbind. Codex calls a skill with $, and refuses /ws.
	leave = "$ws off"
)

// interrupt is the one hook that is set up beside those of package wire.
const interrupt wire.Hook = "Interrupt"

// Adapter is the [hooks.Waker] for Codex.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits {
	return hooks.Traits{Name: name, Resume: "codex resume", TellsBeforeTool: true, SpawnsWaiter: true, Introduces: true, GatesRuns: true, Daemon: "app-server"}
}

type payload struct {
	Event     wire.Hook       `json:"hook_event_name"`
	SessionID string          `json:"session_id"`
	Dir       string          `json:"cwd"`
	AgentID   string          `json:"agent_id,omitempty"`
	Source    string          `json:"source,omitempty"`
	Prompt    string          `json:"prompt,omitempty"`
	Tool      string          `json:"tool_name,omitempty"`
	Input     json.RawMessage `json:"tool_input,omitempty"`
	Prose     string          `json:"last_assistant_message,omitempty"`
}

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (hooks.Event, error) {
	var p payload
	if err := json.Unmarshal(data, &p); err != nil {
		return hooks.Event{}, fmt.Errorf("read Codex's event: %w", err)
	}
	kind := p.kind()
	if kind == hooks.Ignored {
		return hooks.Event{}, nil
	}
	call, err := decodeCall(p.Tool, p.Input)
	if err != nil {
		return hooks.Event{}, fmt.Errorf("read Codex's call of %s: %w", p.Tool, err)
	}
	return hooks.Event{Kind: kind, Conversation: p.SessionID, Dir: p.Dir, Call: call, Prose: p.Prose, Subagent: p.AgentID != ""}, nil
}

func (p payload) kind() hooks.EventKind {
	switch p.Event {
	case wire.SessionStart:
		return wire.StartKind(p.Source)
	case wire.UserPromptSubmit:
		return p.promptKind()
	case wire.PreToolUse:
		return hooks.BeforeTool
	case wire.PermissionRequest:
		return hooks.PermissionAsked
	case wire.PostToolUse:
		return hooks.AfterTool
	case wire.Stop:
		return hooks.Stopped
	case interrupt:
		return hooks.Interrupted
	default:
		return hooks.Ignored
	}
}

// promptKind goes by the text, since a queued message looks just like a typed one.
func (p payload) promptKind() hooks.EventKind {
	switch text := strings.TrimSpace(p.Prompt); {
	case p.AgentID != "":
		return hooks.Ignored // It is from the parent agent, not the user.
	case strings.HasSuffix(text, prompt.WakeUpMark):
		return hooks.Woken
	case text == leave:
		return hooks.Left
	default:
		return hooks.Typed
	}
}
