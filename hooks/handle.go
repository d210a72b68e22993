package hooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Hook is one run of a client's hook.
type Hook struct {
	Adapter Adapter
	Event   Event
	Repo    *workspace.Repo
	// Bind is the workspace that the agent was started for, if any.
	Bind workspace.Name
}

// Outcome is what a run of a hook came to.
type Outcome struct {
	Decision
	// Rests means that the writer is now idle, and wants someone to wait for the user on its behalf.
	Rests bool
}

// Handle decides on the event. A session that is not bound gets the zero value.
func (h Hook) Handle(ctx context.Context) (Outcome, error) {
	attachment, err := h.attach()
	if err == nil && h.Adapter.Traits().Introduces && attachment.Expected { // The introduction runs beside this hook.
		attachment.Session, err = h.awaitServer(ctx)
	}
	if err != nil || attachment.Session == nil {
		return Outcome{Decision: h.toolless(attachment)}, err
	}
	session := attachment.Session
	if h.Event.Kind == Left {
		if err := session.Release(); err != nil {
			return Outcome{}, err
		}
	}
	writer, err := session.Writer()
	if errors.Is(err, workspace.ErrUnbound) {
		decision, err := h.farewell(session)
		return Outcome{Decision: decision}, err
	} else if err != nil || h.Event.Kind == Ended {
		return Outcome{}, err
	}

	decision, held, err := h.decide(writer)
	if err != nil {
		return h.cannotSteer(session, err)
	}
	logErr := h.log(writer, held, decision) // which must not cost the decision
	outcome, err := h.carryOut(ctx, session, decision)
	return outcome, errors.Join(logErr, err)
}

// carryOut notes what the writer does next, and adds to the decision what the session is owed.
func (h Hook) carryOut(ctx context.Context, session *workspace.Session, decision Decision) (_ Outcome, err error) {
	activity := activityAfter(h.Event, decision)
	if activity != "" {
		if err := session.SetActivity(activity); err != nil {
			return Outcome{Decision: decision}, err
		}
	}
	// A sub-agent's prompt shows only once the hook has ended, so to stay would hide it for good.
	if activity == workspace.NeedsPermission && h.Adapter.Traits().HoldsPermission && !h.Event.Subagent {
		decision, err = h.holdPermission(ctx, session)
		return Outcome{Decision: decision}, err
	}
	decision, err = h.brief(session, decision)
	return Outcome{Decision: decision, Rests: activity == workspace.Idle || activity == workspace.RateLimited}, err
}

func (h Hook) attach() (workspace.Attachment, error) {
	contact := workspace.Contact{
		Client: h.Adapter.Traits().Name, Conversation: workspace.Conversation(h.Event.Conversation), Bind: h.Bind,
	}
	contact.Alone = h.Adapter.Traits().SwitchesSilently
	contact.Introduced = h.Adapter.Traits().Introduces
	_, contact.Wakes = h.Adapter.(Waker)
	switch h.Event.Kind {
	case Started:
		contact.Phase = workspace.Begins
	case Cleared:
		contact.Phase = workspace.Replaces
	case Ended:
		contact.Phase = workspace.Ends
	case BeforeTool:
		if _, ours := h.Event.Call.Ours(); ours {
			contact.CallID = h.Event.Call.ID
		}
	default:
	}
	return h.Repo.Attach(contact)
}

// toolless tells the user of a session that should be steered and has no server.
// It waits for the end of a turn, since a server may start after its client does.
func (h Hook) toolless(attachment workspace.Attachment) Decision {
	if !attachment.Expected || h.Event.Kind != Stopped {
		return Decision{}
	}
	return Decision{Notice: fmt.Sprintf(prompt.NoToolsNotice, h.Adapter.Traits().Name)}
}

// farewell tells an agent, once, that it has been unbound.
func (h Hook) farewell(session *workspace.Session) (Decision, error) {
	if !h.reachesWriter() {
		return Decision{}, nil
	}
	if owed, err := session.OwesFarewell(); !owed {
		return Decision{}, err
	}
	return Decision{Text: prompt.Released, Notice: prompt.ReleasedNotice}, nil
}

// reachesWriter reports whether context that answers the event is read by the writer.
func (h Hook) reachesWriter() bool {
	switch h.Event.Kind {
	case Started, Cleared, Compacted, Typed, Left, AfterTool, ToolFailed:
		return !h.Event.losesWords()
	case BeforeTool:
		return !h.Event.losesWords() && h.Adapter.Traits().TellsBeforeTool
	default:
		return false
	}
}

// decide gathers the situation and asks the policy, with the writer's record locked.
// Held is the question that the writer is on, if any.
func (h Hook) decide(writer *workspace.Writer) (decision Decision, held review.ID, err error) {
	config, err := h.Repo.Config()
	if err != nil {
		return Decision{}, "", err
	}
	situation := Situation{
		Traits: h.Adapter.Traits(),
		Site:   h.site(),
	}
	if situation.Strict, err = config.Bool("ws.strict", false); err != nil {
		return Decision{}, "", err
	}
	if situation.Away, err = workspace.Away(); err != nil {
		return Decision{}, "", err
	}
	err = writer.AtDesk(func(reader *prompt.Reader) (err error) {
		situation.Reader = *reader
		if question, holds := reader.Held(); holds {
			held = question.ID()
		}
		decision, err = Decide(h.Event, situation)
		return err
	})
	return decision, held, err
}

func (h Hook) site() toolcall.Site {
	return toolcall.Site{Dir: cmp.Or(h.Event.Dir, h.Repo.Dir()), Top: h.Repo.Top(), CommonDir: h.Repo.CommonDir()}
}

// cannotSteer is the one fault that blocks the agent: if a bound workspace cannot
// be read, its deny rules must not lapse in silence.
func (h Hook) cannotSteer(session *workspace.Session, cause error) (Outcome, error) {
	if h.Event.Kind != BeforeTool || isAlwaysAllowed(h.Event.Call) {
		return Outcome{}, cause
	}
	denial := Decision{Verdict: Deny, Text: prompt.Paragraphs(prompt.CannotSteer(cause), prompt.StopNow), Notice: cause.Error(), EndTurn: true}
	return Outcome{Decision: denial}, errors.Join(cause, session.SetActivity(workspace.Idle))
}

// brief puts the briefing, if it is owed, before the first thing that the writer hears.
func (h Hook) brief(session *workspace.Session, decision Decision) (Decision, error) {
	switch h.Event.Kind {
	case Started, Cleared, Compacted:
		if err := session.LoseContext(); err != nil {
			return decision, err
		}
	case Typed:
	default:
		if decision.Text == "" {
			return decision, nil
		}
	}
	if h.Event.losesWords() {
		return decision, nil
	}
	briefing, err := session.OwedBriefing()
	decision.Text = prompt.Paragraphs(briefing, decision.Text)
	return decision, err
}

// activityAfter is what the writer does next, or "" when the event does not say.
func activityAfter(event Event, decision Decision) workspace.Activity {
	switch {
	case decision.EndTurn, event.Kind == Interrupted, event.Kind == Stopped && decision.Verdict != GoOn:
		return workspace.Idle
	case event.Kind == RateLimited:
		return workspace.RateLimited
	case event.Kind == PermissionShown, event.Kind == PermissionAsked && decision.Verdict == Pass:
		return workspace.NeedsPermission
	case event.Kind == Started, event.Kind == Cleared, event.Kind == Compacted:
		return ""
	}
	return workspace.Busy
}
