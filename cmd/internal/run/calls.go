package run

import (
	"cmp"
	"time"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/hooks"
	"git-ws/hooks/toolcall"
	"git-ws/review/writers"
)

// askLimit is how long after saying that a call runs an agent may still ask about it.
const askLimit = time.Second

// toolCall is a call that the agent has begun, and not finished.
type toolCall struct {
	agents.Report
	id acp.ToolCallId
	// judged means that the policy has had the call, asked about or not.
	logged, judged, denied bool
}

// Call gives the call with its id, by which the log tells it from others that read the same.
func (c *toolCall) Call() toolcall.Call {
	call := c.Report.Call()
	call.ID = string(c.id)
	return call
}

// hearCall follows a call that cannot be stopped from here: only one that the agent asks about can.
func (t *turn) hearCall(update acp.ToolCallUpdate) error {
	if err := t.checkLateProof(); err != nil {
		return err
	}
	call := t.track(update)
	t.prose.Reset()
	if err := t.flush(); err != nil || call.Status == acp.ToolCallStatusPending || call.Status == "" {
		return err // Its arguments may be yet to come.
	}
	if err := t.logCall(call); err != nil {
		return err
	}
	if call.Status == acp.ToolCallStatusInProgress {
		if !call.judged {
			t.unasked = time.After(askLimit)
		}
		return nil
	}
	delete(t.calls, update.ToolCallId)
	if err := t.audit(call); err != nil {
		return err
	}
	if call.Status == acp.ToolCallStatusFailed {
		if call.denied {
			return nil
		}
		// The policy is not told, since this is also what becomes of a call that its hooks have denied.
		return t.logUnlessHooked(hooks.Event{Kind: hooks.ToolFailed, Call: call.Call()})
	}
	made := call.Call()
	_, err := t.decide(hooks.Event{Kind: hooks.AfterTool, Call: made, DropsContext: true})
	if _, ours := made.Ours(); ours && err == nil {
		return t.look() // What it says next belongs to the question that it may have just taken up.
	}
	return err
}

// decideRequest asks the policy about a call that waits. One that the agent would have made unasked needs nobody's permission.
func (t *turn) decideRequest(writer *writers.Writer, call *toolCall, event hooks.Event) (hooks.Decision, error) {
	routine := t.gate.Routine != nil && t.gate.Routine(&call.Report)
	if routine {
		event.Kind = hooks.BeforeTool
	}
	decision, _, err := t.steering(writer).Decide(event)
	if routine && err == nil && decision.Verdict == hooks.Pass {
		decision.Verdict = hooks.Allow
	}
	return decision, err
}

// auditRunning audits the calls that are under way.
func (t *turn) auditRunning() (err error) {
	for _, call := range t.calls {
		if call.Status == acp.ToolCallStatusInProgress {
			err = cmp.Or(err, t.audit(call))
		}
	}
	return err
}

// audit ends the turn, and tells the user, if the agent has made a forbidden call without asking.
func (t *turn) audit(call *toolCall) error {
	if call.judged || t.gate.IsHooked() {
		return nil
	}
	call.judged = true
	event := hooks.Event{Kind: hooks.RanUnasked, Call: call.Call()}
	if event.Call.Edits() && call.Status == acp.ToolCallStatusFailed {
		return nil // It has changed nothing. An agent does not ask about an edit that does not apply.
	}
	decision, err := t.decide(event)
	if err != nil || decision.Verdict != hooks.Deny {
		return err
	}
	call.denied, t.alarm = true, decision.Notice
	return cmp.Or(t.interrupt(hooks.ForbiddenCall), t.logEvent(event, decision), t.report(writers.Busy, t.alarm))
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
		call = &toolCall{id: update.ToolCallId}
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
	if t.gate.IsHooked() {
		return nil
	}
	return t.logEvent(event, hooks.Decision{})
}

func (t *turn) logEvent(event hooks.Event, decision hooks.Decision) error {
	return t.steering(t.lastSeenWriter()).Log(event, t.held, decision)
}
