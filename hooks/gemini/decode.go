// Package gemini connects Gemini CLI to the steering policy: [Adapter] translates
// its hooks, and [Installer] says what belongs in its settings.
//
// Nothing can wake this client, so its writer waits in wait_for_workspace.
package gemini

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-ws/hooks"
	"git-ws/hooks/install"
	"git-ws/review/prompt"
)

const name = "gemini"

// eventName is the client's name for an event.
type eventName string

const (
	sessionStart eventName = "SessionStart"
	sessionEnd   eventName = "SessionEnd"
	beforeAgent  eventName = "BeforeAgent"
	afterAgent   eventName = "AfterAgent"
	beforeTool   eventName = "BeforeTool"
	afterTool    eventName = "AfterTool"
	notification eventName = "Notification"
	preCompress  eventName = "PreCompress"
)

// events are the hooks that are set up.
func events() []eventName {
	return []eventName{sessionStart, sessionEnd, beforeAgent, afterAgent, beforeTool, afterTool, notification, preCompress}
}

// longWait ends within the timeout that setup gives our tools. The client takes the fifth
// call in a row with the same arguments for a loop and drops it, so short waits cannot go on.
const longWait = install.ToolTimeout - time.Hour

// manual is the trigger of a compression that the user asked for. The other, "auto",
// comes before every request to the model, whether or not anything is compressed.
const manual = "manual"

// Adapter translates between Gemini CLI's hooks and the policy.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits {
	// The command /resume changes the session's id, and runs no hook.
	return hooks.Traits{Name: name, Resume: "gemini --resume", SwitchesSilently: true, LongWait: longWait}
}

// payload is what a hook gets. A sub-agent's calls look just like the main agent's.
type payload struct {
	Event   eventName `json:"hook_event_name"`
	Session string    `json:"session_id"`
	Dir     string    `json:"cwd"`

	Source       string `json:"source,omitempty"`
	Trigger      string `json:"trigger,omitempty"`
	Prompt       string `json:"prompt,omitempty"`
	Prose        string `json:"prompt_response,omitempty"`
	Notification string `json:"notification_type,omitempty"`

	toolUse
	Result struct {
		Error *struct{} `json:"error"`
	} `json:"tool_response,omitzero"`
}

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (_ hooks.Event, err error) {
	var p payload
	if err := json.Unmarshal(data, &p); p.Event != "" && !slices.Contains(events(), p.Event) {
		return hooks.Event{}, nil
	} else if err != nil {
		return hooks.Event{}, fmt.Errorf("read Gemini CLI's event: %w", err)
	}
	event := hooks.Event{Kind: p.kind(), Conversation: p.Session, Dir: p.Dir}
	// The model gets only the error of a tool that failed, and nothing of a compression.
	event.DropsContext = event.Kind == hooks.ToolFailed || event.Kind == hooks.Compacted
	switch p.Event {
	case beforeTool, afterTool:
		if event.Call, err = p.call(); err != nil {
			return hooks.Event{}, fmt.Errorf("read the arguments of %q: %w", p.Tool, err)
		}
	case afterAgent:
		if p.Prose != "[no response text]" {
			event.Prose = p.Prose
		}
	default:
	}
	return event, nil
}

func (p payload) kind() hooks.EventKind {
	switch {
	case p.Event == sessionStart && p.Source == "clear":
		return hooks.Cleared
	case p.Event == sessionStart:
		return hooks.Started
	case p.Event == sessionEnd:
		return hooks.Ended
	case p.Event == preCompress && p.Trigger == manual:
		return hooks.Compacted
	case p.Event == beforeAgent:
		return promptKind(strings.TrimSpace(p.Prompt))
	case p.Event == afterAgent:
		return hooks.Stopped
	case p.Event == beforeTool:
		return hooks.BeforeTool
	case p.Event == afterTool && p.Result.Error != nil:
		return hooks.ToolFailed
	case p.Event == afterTool:
		return hooks.AfterTool
	case p.Event == notification && p.Notification == "ToolPermission":
		return hooks.PermissionShown
	}
	return hooks.Ignored
}

// promptKind says whose words begin a turn. The client reports the text that
// sends a writer on as if the user had typed it, and a command as the command's
// prompt with the typed line after it.
func promptKind(text string) hooks.EventKind {
	switch {
	case strings.HasSuffix(text, prompt.WakeUpMark):
		return hooks.Woken
	case strings.HasSuffix(text, command+"\n\n/ws off"):
		return hooks.Left
	}
	return hooks.Typed
}
