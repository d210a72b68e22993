package codex

import (
	"encoding/json"

	"git-ws/hooks"
	"git-ws/hooks/wire"
)

// output has only keys that Codex takes. Any other, even "continue", voids the
// whole output and lets a denied tool run, so a decision's EndTurn goes by its words alone.
// An allow before the tool is an error too; it is given if Codex goes on to ask.
type output struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	wire.Output
}

// Encode implements [hooks.Adapter].
func (Adapter) Encode(event hooks.Event, decision hooks.Decision) ([]byte, error) {
	out := output{Output: wire.Encode(wire.HookOf(event.Kind), decision)}
	if decision.Verdict == hooks.GoOn {
		out.Decision, out.Reason = "block", decision.Text
	}
	if out == (output{}) {
		return nil, nil
	}
	return json.Marshal(out)
}
