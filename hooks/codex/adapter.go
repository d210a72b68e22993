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

// events are the hooks that are set up.
func events() []wire.Hook {
	return []wire.Hook{wire.SessionStart, wire.UserPromptSubmit, wire.PreToolUse, wire.PermissionRequest, wire.PostToolUse, wire.Stop, interrupt}
}

// Adapter is the [hooks.Waker] for Codex.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits {
	return hooks.Traits{Name: name, Resume: "codex resume", TellsBeforeTool: true, SpawnsWaiter: true, ServerPerConversation: true, RunnerLogs: true, Daemon: "app-server"}
}

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (hooks.Event, error) {
	var p wire.Payload
	if err := json.Unmarshal(data, &p); p.Hook.IsOtherThan(events()) {
		return hooks.Event{}, nil
	} else if err != nil {
		return hooks.Event{}, fmt.Errorf("read Codex's event: %w", err)
	}
	kind := kindOf(p)
	if kind == hooks.Ignored {
		return hooks.Event{}, nil
	}
	call, err := decodeCall(p.Tool, p.Input)
	if err != nil {
		return hooks.Event{}, fmt.Errorf("read Codex's call of %s: %w", p.Tool, err)
	}
	return p.Event(kind, call), nil
}

// kindOf tells prompts apart by their text, since a queued message looks just like a typed one.
func kindOf(p wire.Payload) hooks.EventKind {
	switch text := strings.TrimSpace(p.Prompt); {
	case p.Hook == interrupt:
		return hooks.Interrupted
	case p.Hook != wire.UserPromptSubmit:
		return p.Kind()
	case p.Subagent != "":
		return hooks.Ignored // It is from the parent agent, not the user.
	case strings.HasSuffix(text, prompt.WakeUpMark):
		return hooks.Woken
	case text == leave:
		return hooks.Left
	default:
		return hooks.Typed
	}
}
