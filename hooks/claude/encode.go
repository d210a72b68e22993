package claude

import (
	"encoding/json"

	"git-ws/hooks"
	"git-ws/hooks/wire"
)

// output is what a hook prints.
type output struct {
	Continue   *bool  `json:"continue,omitempty"`
	StopReason string `json:"stopReason,omitempty"`
	wire.Output
}

// Encode implements [hooks.Adapter].
func (Adapter) Encode(event hooks.Event, decision hooks.Decision) ([]byte, error) {
	hook := hookOf(event.Kind)
	out := output{Output: wire.Encode(hook, decision)}
	switch {
	case decision.Plan != "": // A tool that asks the user something is allowed only together with the answer.
		out.Specific.Answer.Input.Plan = decision.Plan
	case hook == wire.PermissionRequest:
		out.Specific.Answer.Interrupt = decision.EndTurn
	case hook == wire.PreToolUse && decision.EndTurn:
		out.Continue, out.StopReason, out.Notice = new(false), decision.Notice, ""
	case hook == wire.PreToolUse && decision.Verdict == hooks.Allow:
		out.Specific.Hook, out.Specific.Verdict = hook, hooks.Allow
	}
	return json.Marshal(out)
}

// hookOf names the hook that reports an event, or is empty if its output cannot reach the model.
func hookOf(kind hooks.EventKind) wire.Hook {
	switch kind {
	case hooks.ToolFailed:
		return postToolUseFailure
	case hooks.Stopped: // Context sends a stopping agent on, and unlike a block is not shown as an error.
		return wire.Stop
	default:
		return wire.HookOf(kind)
	}
}
