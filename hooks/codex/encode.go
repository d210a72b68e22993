package codex

import (
	"encoding/json"

	"git-ws/hooks"
)

// output has only keys that Codex takes. Any other, even "continue", voids the
// whole output and lets a denied tool run, so a decision's EndTurn goes by its words alone.
type output struct {
	Decision string         `json:"decision,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Notice   string         `json:"systemMessage,omitempty"`
	Specific specificOutput `json:"hookSpecificOutput,omitzero"`
}

type specificOutput struct {
	Event      eventName        `json:"hookEventName"`
	Context    string           `json:"additionalContext,omitempty"`
	Permission string           `json:"permissionDecision,omitempty"`
	Reason     string           `json:"permissionDecisionReason,omitempty"`
	Answer     permissionAnswer `json:"decision,omitzero"`
}

type permissionAnswer struct {
	Behavior string `json:"behavior"`
	Message  string `json:"message,omitempty"`
}

// Encode implements [hooks.Adapter].
func (Adapter) Encode(event hooks.Event, decision hooks.Decision) ([]byte, error) {
	out := output{Notice: decision.Notice}
	switch {
	case decision.Verdict == hooks.GoOn:
		out.Decision, out.Reason = "block", decision.Text
	case event.Kind == hooks.PermissionAsked && decision.Verdict == hooks.Allow:
		out.Specific = specificOutput{Event: permissionRequest, Answer: permissionAnswer{Behavior: "allow"}}
	case event.Kind == hooks.PermissionAsked && decision.Verdict == hooks.Deny:
		out.Specific = specificOutput{Event: permissionRequest, Answer: permissionAnswer{Behavior: "deny", Message: decision.Text}}
	case decision.Verdict == hooks.Deny:
		out.Specific = specificOutput{Event: preToolUse, Permission: "deny", Reason: decision.Text}
	default:
		// An allow before the tool is an error to Codex. It is given if Codex goes on to ask.
		if carrier := contextCarrier(event.Kind); carrier != "" && decision.Text != "" {
			out.Specific = specificOutput{Event: carrier, Context: decision.Text}
		}
	}
	if out == (output{}) {
		return nil, nil
	}
	return json.Marshal(out)
}

// contextCarrier names the event behind a kind, if its output can add to the model's context.
func contextCarrier(kind hooks.EventKind) eventName {
	switch kind {
	case hooks.Started, hooks.Cleared, hooks.Compacted:
		return sessionStart
	case hooks.Typed, hooks.Woken, hooks.Left:
		return userPromptSubmit
	case hooks.BeforeTool:
		return preToolUse
	case hooks.AfterTool:
		return postToolUse
	default:
		return ""
	}
}
