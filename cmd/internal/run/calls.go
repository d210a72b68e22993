package run

import (
	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/hooks"
)

// toolCall is a call that the agent has begun, and not finished.
type toolCall struct {
	agents.Report
	logged, denied bool
}

// hearCall follows a call that cannot be stopped from here: only one that the agent asks about can.
func (t *turn) hearCall(update acp.ToolCallUpdate) error {
	call := t.track(update)
	t.prose.Reset()
	if err := t.flush(); err != nil || call.Status == acp.ToolCallStatusPending || call.Status == "" {
		return err // Its arguments may be yet to come.
	}
	if err := t.logCall(call); err != nil || call.Status == acp.ToolCallStatusInProgress {
		return err
	}
	delete(t.calls, update.ToolCallId)
	if call.Status == acp.ToolCallStatusFailed {
		if call.denied {
			return nil
		}
		// The policy is not told, since this is also what becomes of a call that its hooks have denied.
		return t.logUnlessHooked(hooks.Event{Kind: hooks.ToolFailed, Call: call.Call()})
	}
	made := call.Call()
	_, err := t.decide(hooks.Event{Kind: hooks.AfterTool, Call: made, Deaf: true})
	if _, ours := made.Ours(); ours && err == nil {
		t.hasTools = true
		return t.look() // What it says next belongs to the question that it may have just taken up.
	}
	return err
}

// isCalling reports whether a call is under way. An agent need not say that a denied one is over.
func (t *turn) isCalling() bool {
	for _, call := range t.calls {
		if !call.denied {
			return true
		}
	}
	return false
}

func (t *turn) track(update acp.ToolCallUpdate) *toolCall {
	call := t.calls[update.ToolCallId]
	if call == nil {
		call = &toolCall{}
		t.calls[update.ToolCallId] = call
	}
	call.Add(update)
	return call
}

func (t *turn) logCall(call *toolCall) error {
	if call.logged {
		return nil
	}
	call.logged = true
	return t.logUnlessHooked(hooks.Event{Kind: hooks.BeforeTool, Call: call.Call()})
}

// logUnlessHooked leaves an event to the agent's hooks, if it has any.
func (t *turn) logUnlessHooked(event hooks.Event) error {
	if t.agent.Hooks != nil {
		return nil
	}
	return t.logEvent(event, hooks.Decision{})
}

func (t *turn) logEvent(event hooks.Event, decision hooks.Decision) error {
	return t.steering(t.Workspace.Writer(t.Writer)).Log(event, t.held, decision)
}
