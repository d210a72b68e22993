package copilot

import (
	"bytes"
	"encoding/json"

	"git-ws/hooks"
	"git-ws/review/prompt"
)

// output is what a hook prints last.
type output struct {
	Verdict  hooks.Verdict `json:"permissionDecision,omitempty"`
	Denial   string        `json:"permissionDecisionReason,omitempty"`
	Decision string        `json:"decision,omitempty"`
	Reason   string        `json:"reason,omitempty"`
	Context  string        `json:"additionalContext,omitempty"`
}

// progress is a line that a hook can print before that, for the user to see.
type progress struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// Encode implements [hooks.Adapter]. A hook cannot end the turn.
func (Adapter) Encode(_ hooks.Event, decision hooks.Decision) ([]byte, error) {
	var out output
	switch decision.Verdict {
	case hooks.Deny:
		out.Verdict, out.Denial = hooks.Deny, decision.Text
	case hooks.GoOn:
		// The reason comes back as a prompt, where the mark keeps it from starting a chat turn.
		out.Decision, out.Reason = "block", prompt.Paragraphs(decision.Text, prompt.WakeUpMark)
	case hooks.Pass, hooks.Allow:
		out.Verdict, out.Context = decision.Verdict, decision.Text
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	if decision.Notice != "" {
		if err := encoder.Encode(progress{"progress", decision.Notice}); err != nil {
			return nil, err
		}
	}
	err := encoder.Encode(out)
	return lines.Bytes(), err
}
