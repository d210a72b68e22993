package run

import (
	"cmp"
	"errors"

	"github.com/coder/acp-go-sdk"

	"git-ws/hooks"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

// ask takes a permission request. They are decided one at a time, in order.
func (t *turn) ask(asked *request) error {
	asked.call = t.track(asked.ToolCall)
	asked.call.judged = true
	if t.cut != hooks.NoInterruption {
		return errors.Join(t.logCall(asked.call), t.dismiss(asked))
	}
	t.asking = append(t.asking, asked)
	t.prose.Reset()
	if err := cmp.Or(t.flush(), t.logCall(asked.call)); err != nil {
		return err
	}
	return t.look()
}

// reconsider answers the requests that can be answered by now, and puts the next one before the user.
// The policy is asked anew each time: the user may have gone away, or made a rule.
func (t *turn) reconsider(writer *writers.Writer) error {
	if err := t.dismissWhere((*request).isWithdrawn); err != nil {
		return err
	}
	for len(t.asking) > 0 {
		asked := t.asking[0]
		event := hooks.Event{Kind: hooks.PermissionAsked, Call: asked.call.Call()}
		decision, err := t.judge(writer, asked, event)
		if err != nil {
			return err
		}
		if decision.AwaitsPlan {
			return t.awaitPlan(writer, true)
		} else if decision.Verdict == hooks.Pass {
			return t.show(writer, asked, event)
		}
		t.asking = t.asking[1:]
		if err := t.answer(writer, asked, event, decision); err != nil {
			return err
		}
	}
	return t.awaitPlan(writer, false)
}

// awaitPlan says whether the writer waits for a decision on its plan.
func (t *turn) awaitPlan(writer *writers.Writer, waits bool) error {
	switch {
	case waits == (writer.Activity() == writers.AwaitsPlan):
		return nil
	case waits:
		return t.report(writers.AwaitsPlan, "")
	}
	return t.report(writers.Busy, "")
}

// judge decides a request by the user's answer if there is one, and otherwise by the policy.
func (t *turn) judge(writer *writers.Writer, asked *request, event hooks.Event) (hooks.Decision, error) {
	switch verdict := writer.Verdict(); {
	case asked.shown && verdict == writers.Permitted:
		return hooks.Decision{Verdict: hooks.Allow}, nil
	case asked.shown && verdict == writers.Refused:
		return hooks.Decision{Verdict: hooks.Deny, Text: prompt.UserDenied}, nil
	}
	decision, err := t.decideRequest(writer, asked.call, event)
	if err != nil || decision.Verdict == hooks.Deny || asked.choose(acp.PermissionOptionKindAllowOnce).Selected != nil {
		return decision, err
	}
	// Nobody is asked for a yes that could not be passed on.
	return hooks.Decision{Verdict: hooks.Deny, Text: prompt.CannotAllowOnce},
		t.remark("the agent offers no way to allow %s just once; allow it in the agent's own settings", event.Call.Text(t.steering(writer).Site()))
}

func (t *turn) show(writer *writers.Writer, asked *request, event hooks.Event) error {
	if asked.shown {
		return nil
	}
	asked.shown = true
	call := event.Call.Text(t.steering(writer).Site())
	return cmp.Or(t.logEvent(event, hooks.Decision{}), t.run.AskPermission(call, asked.call.Detail()))
}

func (t *turn) answer(writer *writers.Writer, asked *request, event hooks.Event, decision hooks.Decision) (err error) {
	t.heard()
	if asked.shown {
		err = t.run.WithdrawPermission()
	}
	if decision.Verdict == hooks.Allow {
		asked.answer <- asked.choose(acp.PermissionOptionKindAllowOnce) // never "always", which would outlast the user's rules
	} else {
		// The protocol has no room for a reason, so the writer gets it with the next thing that it hears.
		err = errors.Join(err, t.steering(writer).Explain(event.Call, decision))
		asked.answer <- asked.choose(acp.PermissionOptionKindRejectOnce)
		asked.call.denied = true
	}
	if decision.EndTurn {
		err = errors.Join(err, t.interrupt(hooks.DeniedTurn))
	}
	return errors.Join(err, t.logEvent(event, decision))
}

// dismissRequests answers all that wait, as the protocol demands when a turn is cancelled.
func (t *turn) dismissRequests() error { return t.dismissWhere(func(*request) bool { return true }) }

func (t *turn) dismissWhere(isOver func(*request) bool) (err error) {
	asking := t.asking
	t.asking = nil
	for _, asked := range asking {
		if isOver(asked) {
			err = errors.Join(err, t.dismiss(asked))
		} else {
			t.asking = append(t.asking, asked)
		}
	}
	return err
}

// dismiss ends a request that nobody has decided, or whose answer the agent no longer wants.
func (t *turn) dismiss(asked *request) (err error) {
	t.heard()
	asked.answer <- cancelled()
	asked.call.denied = true
	if asked.shown {
		err = t.run.WithdrawPermission()
	}
	call := asked.call.Call()
	if _, ours := call.Ours(); ours {
		return err
	}
	text := call.Text(t.steering(t.lastSeenWriter()).Site())
	return errors.Join(err, t.log(writers.Output{Kind: writers.ToolUpdated, Held: t.held, Call: call.ID, Text: text, Outcome: writers.CallWithdrawn}))
}

func (r *request) choose(kind acp.PermissionOptionKind) acp.RequestPermissionOutcome {
	for _, option := range r.Options {
		if option.Kind == kind {
			return acp.RequestPermissionOutcome{Selected: &acp.RequestPermissionOutcomeSelected{OptionId: option.OptionId}}
		}
	}
	return cancelled()
}

func (r *request) isWithdrawn() bool {
	select {
	case <-r.withdrawn:
		return true
	default:
		return false
	}
}

func cancelled() acp.RequestPermissionOutcome {
	return acp.RequestPermissionOutcome{Cancelled: &acp.RequestPermissionOutcomeCancelled{}}
}
