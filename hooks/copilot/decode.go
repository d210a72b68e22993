// Package copilot connects GitHub Copilot CLI to the steering policy: [Adapter]
// translates its hooks, and [Installer] says what belongs in its settings.
//
// No hook can wake this client. An extension can, but it loads those only in its
// experimental mode. Without one the writer waits in wait_for_workspace.
package copilot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"git-ws/hooks"
	"git-ws/review/prompt"
)

const name = "copilot"

// Adapter is the [hooks.Waker] for Copilot CLI.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits {
	return hooks.Traits{Name: name, Resume: "copilot --resume"}
}

// Wakeable implements [hooks.Waker].
func (Adapter) Wakeable(event hooks.Event) bool { return !event.Unwakeable }

// Wake implements [hooks.Waker]. The extension sends what is printed as a prompt.
func (Adapter) Wake(_ context.Context, _ hooks.Event, text string) (hooks.Exit, error) {
	return hooks.Exit{Stdout: text}, nil
}

// payload is what a hook gets. It does not name its event, but each has a field that tells it.
type payload struct {
	// Session is a sub-agent's own id in its events, and Parent that of the agent which started it.
	Session string `json:"sessionId"`
	Parent  string `json:"parentAgentId,omitempty"`
	Dir     string `json:"cwd"`

	Tool   string          `json:"toolName,omitempty"`
	Input  json.RawMessage `json:"toolArgs,omitempty"`
	Result *struct{}       `json:"toolResult,omitempty"`
	Error  json.RawMessage `json:"error,omitempty"`

	Source       string  `json:"source,omitempty"`
	Prompt       *string `json:"prompt,omitempty"`
	StopReason   string  `json:"stopReason,omitempty"`
	Trigger      string  `json:"trigger,omitempty"`
	Notification string  `json:"notification_type,omitempty"`

	// Report is set in what the extension sends.
	Report hooks.EventKind `json:"extensionReport,omitempty"`

	// VS Code runs the same file of hooks, and names the event under one of these.
	Event      string `json:"hook_event_name,omitempty"`
	OlderEvent string `json:"hookEventName,omitempty"`
}

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (_ hooks.Event, err error) {
	var p payload
	if err := json.Unmarshal(data, &p); err != nil {
		return hooks.Event{}, fmt.Errorf("read Copilot CLI's event: %w", err)
	}
	event := hooks.Event{
		Kind: p.kind(), Conversation: cmp.Or(p.Parent, p.Session), Dir: p.Dir, Project: os.Getenv("COPILOT_PROJECT_DIR"),
		Subagent: p.Parent != "", Unwakeable: p.Report == "",
	}
	if event.Kind == hooks.Ignored {
		return hooks.Event{}, nil
	}
	if event.Subagent {
		event.Agent = p.Session
	}
	event.DropsContext = event.Kind == hooks.Compacted || p.Report != ""
	if event.Call, err = Call(p.Tool, p.Input); err != nil {
		return hooks.Event{}, fmt.Errorf("read the arguments of %q: %w", p.Tool, err)
	}
	return event, nil
}

func (p payload) kind() hooks.EventKind {
	switch {
	case p.Report == hooks.Started, p.Report == hooks.Stopped, p.Report == hooks.Interrupted, p.Report == hooks.RateLimited:
		return p.Report
	case p.Notification == "permission_prompt":
		return hooks.PermissionShown
	case p.Event != "", p.OlderEvent != "":
		return hooks.Ignored
	case p.Tool != "" && p.Result != nil:
		return hooks.AfterTool
	case p.Tool != "" && p.Error != nil:
		return hooks.ToolFailed
	case p.Tool != "":
		return hooks.BeforeTool
	case p.Parent != "": // A sub-agent's task and its end are no turns of the writer's.
		return hooks.Ignored
	case p.StopReason != "":
		return hooks.Stopped
	case p.Trigger != "":
		return hooks.Compacted
	case p.Prompt != nil:
		return promptKind(strings.TrimSpace(*p.Prompt))
	case p.Source != "":
		return hooks.Started
	}
	return hooks.Ignored
}

// promptKind says whose words begin a turn. The client reports those of a hook or
// an extension as if the user had typed them, and a command as the text of its skill.
func promptKind(text string) hooks.EventKind {
	switch {
	case strings.HasSuffix(text, prompt.WakeUpMark):
		return hooks.Woken
	case strings.Contains(text, `<skill-context name="ws">`) && strings.Contains(text, "\nThe user typed: /ws off\n"):
		return hooks.Left
	}
	return hooks.Typed
}
