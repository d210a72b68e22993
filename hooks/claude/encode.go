package claude

import (
	"encoding/json"

	"git-ws/hooks"
)

// output is what a hook prints.
type output struct {
	Continue   *bool    `json:"continue,omitempty"`
	StopReason string   `json:"stopReason,omitempty"`
	Notice     string   `json:"systemMessage,omitempty"`
	Specific   specific `json:"hookSpecificOutput,omitzero"`
}

type specific struct {
	Hook    string        `json:"hookEventName"`
	Context string        `json:"additionalContext,omitempty"`
	Verdict hooks.Verdict `json:"permissionDecision,omitempty"`
	Reason  string        `json:"permissionDecisionReason,omitempty"`
	Answer  answer        `json:"decision,omitzero"`
}

// answer answers a permission prompt in the user's stead.
type answer struct {
	Verdict   hooks.Verdict `json:"behavior"`
	Reason    string        `json:"message,omitempty"`
	Interrupt bool          `json:"interrupt,omitempty"`
}

// Encode implements [hooks.Adapter].
func (Adapter) Encode(event hooks.Event, decision hooks.Decision) ([]byte, error) {
	out := output{Notice: decision.Notice}
	switch hook := hookOf(event.Kind); {
	case hook == permissionRequest && decision.Verdict != hooks.Pass:
		out.Specific = specific{Hook: hook, Answer: answer{decision.Verdict, decision.Text, decision.EndTurn}}
	case hook == preToolUse && decision.Verdict == hooks.Deny:
		out.Specific = specific{Hook: hook, Verdict: hooks.Deny, Reason: decision.Text}
		if decision.EndTurn {
			out.Continue, out.StopReason, out.Notice = new(false), decision.Notice, ""
		}
	case hook == preToolUse:
		out.Specific = specific{Hook: hook, Verdict: decision.Verdict, Context: decision.Text}
	case hook != "" && decision.Text != "":
		// Context sends a stopping agent on, and unlike a block is not shown as an error.
		out.Specific = specific{Hook: hook, Context: decision.Text}
	}
	return json.Marshal(out)
}

// hookOf names the hook that reports an event, or is empty if its output cannot reach the model.
func hookOf(kind hooks.EventKind) string {
	switch kind {
	case hooks.Started, hooks.Cleared, hooks.Compacted:
		return sessionStart
	case hooks.Typed, hooks.Woken, hooks.Left:
		return userPromptSubmit
	case hooks.BeforeTool:
		return preToolUse
	case hooks.PermissionAsked:
		return permissionRequest
	case hooks.AfterTool:
		return postToolUse
	case hooks.ToolFailed:
		return postToolUseFailure
	case hooks.Stopped:
		return stop
	default:
		return ""
	}
}
