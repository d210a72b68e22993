package gemini

import (
	"encoding/json"

	"git-ws/hooks"
	"git-ws/review/prompt"
)

// output is what a hook prints.
type output struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Continue *bool  `json:"continue,omitempty"`
	Notice   string `json:"systemMessage,omitempty"`
	Specific struct {
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput,omitzero"`
}

// Encode implements [hooks.Adapter]. A hook cannot spare a call its prompt, so Allow says nothing.
func (Adapter) Encode(_ hooks.Event, decision hooks.Decision) ([]byte, error) {
	out := output{Notice: decision.Notice}
	switch decision.Verdict {
	case hooks.Deny:
		out.Decision, out.Reason = "deny", decision.Text
	case hooks.GoOn:
		// The reason comes back as a prompt, where the mark keeps it from starting a chat turn.
		out.Decision, out.Reason = "deny", prompt.Paragraphs(decision.Text, prompt.WakeUpMark)
	case hooks.Pass, hooks.Allow:
		out.Specific.Context = decision.Text
	}
	if decision.EndTurn {
		out.Continue = new(false)
	}
	return json.Marshal(out)
}
