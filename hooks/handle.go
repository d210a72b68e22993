package hooks

import (
	"context"
	"errors"
	"slices"

	"git-ws/review/prompt"
	"git-ws/review/workspace"
	"git-ws/review/writers"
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
	// Idle means that the writer is now idle, and wants someone to wait for the user on its behalf.
	Idle bool
}

// Handle decides on the event. A session that is not bound gets the zero value.
func (h Hook) Handle(ctx context.Context) (Outcome, error) {
	h, ignored, err := h.withOwnBind()
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := h.handle(ctx)
	if ignored && h.Event.Kind == Started {
		outcome.Notice = prompt.DaemonsBindNotice
	}
	return outcome, err
}

// withOwnBind forgets a Bind that may have been meant for another terminal's agent.
func (h Hook) withOwnBind() (_ Hook, ignored bool, err error) {
	if h.Bind != "" {
		ignored, err = h.Adapter.Traits().inDaemon()
	}
	if ignored {
		h.Bind = ""
	}
	return h, ignored, err
}

func (h Hook) handle(ctx context.Context) (Outcome, error) {
	attachment, err := h.attach()
	if err == nil && h.Adapter.Traits().ServerPerConversation && attachment.Expected { // The introduction runs beside this hook.
		attachment.Session, err = h.awaitServer(ctx)
	}
	if err != nil {
		return Outcome{}, err
	}
	if attachment.Session == nil {
		notice, err := h.whyUnbound(attachment)
		return Outcome{Decision: Decision{Notice: notice}}, err
	}
	session := attachment.Session
	if h.Event.Kind == Left {
		if err := session.Release(); err != nil {
			return Outcome{}, err
		}
	}
	writer, err := session.Writer()
	if errors.Is(err, writers.ErrUnbound) {
		return h.unbound(session)
	} else if err != nil || h.Event.Kind == Ended {
		return Outcome{}, err
	}

	steering := h.steering(writer)
	decision, held, err := steering.Decide(h.Event)
	if err != nil {
		denial := h.cannotSteer(err)
		if denial.EndTurn {
			err = errors.Join(err, session.SetActivity(writers.Idle))
		}
		return Outcome{Decision: denial}, err
	}
	logErr := steering.Log(h.Event, held, decision) // which must not cost the decision
	outcome, err := h.carryOut(ctx, session, steering, decision)
	return outcome, errors.Join(logErr, err)
}

func (h Hook) steering(writer *writers.Writer) Steering {
	return Steering{Writer: writer.InHook(), Traits: h.Adapter.Traits(), Dir: h.Event.Dir, Top: h.Repo.WorktreeAt(h.Event.Dir)}
}

// carryOut notes what the writer does next, and adds to the decision what the session is owed.
func (h Hook) carryOut(ctx context.Context, session *writers.Session, steering Steering, decision Decision) (_ Outcome, err error) {
	activity := activityAfter(h.Event, decision)
	if activity != "" && activity != steering.Writer.Activity() {
		if err := session.SetActivity(activity); err != nil {
			return Outcome{Decision: decision}, err
		}
	}
	// A sub-agent's prompt shows only once the hook has ended, so to stay would hide it for good.
	if (activity == writers.NeedsPermission || activity == writers.AwaitsPlan) && h.Adapter.Traits().HoldsPermission && !h.Event.Subagent {
		decision, err = h.holdPermission(ctx, session, activity)
		return Outcome{Decision: decision}, err
	}
	if cannotWake := steering.Traits.CannotWake; cannotWake != "" && (isIdle(activity) || h.Event.Kind == Started) {
		decision.Notice = prompt.Paragraphs(decision.Notice, cannotWake)
	}
	decision, err = h.brief(session, steering, decision)
	return Outcome{Decision: decision, Idle: isIdle(activity)}, err
}

func (h Hook) attach() (_ writers.Attachment, err error) {
	traits := h.Adapter.Traits()
	info := writers.HookInfo{
		Client: traits.Name, Conversation: writers.Conversation(h.Event.Conversation), Bind: h.Bind,
		OnlyConversation: traits.SwitchesSilently, ServerKnown: traits.ServerPerConversation, LongWait: traits.LongWait, Subagent: writers.Conversation(h.Event.Agent),
	}
	if _, isWaker := h.Adapter.(Waker); isWaker {
		info.Wakes = traits.CannotWake == "" && !h.Event.Unwakeable
	}
	// A sub-agent can have a worktree of its own, which counts only for its calls of our tools.
	if _, ours := h.Event.Call.Ours(); !h.Event.Subagent || ours && h.Event.Kind == BeforeTool {
		info.Top = h.Repo.WorktreeAt(h.Event.Dir)
	}
	switch h.Event.Kind {
	case Started:
		info.Phase = writers.Begins
	case Cleared:
		info.Phase = writers.Replaces
	case Ended:
		info.Phase = writers.Ends
	case BeforeTool:
		if _, ours := h.Event.Call.Ours(); ours {
			info.CallID = h.Event.Call.ID
		}
	default:
	}
	if traits.ServerPerConversation && (h.Event.Kind == Typed || h.Event.Kind == Cleared) {
		if info.Terminal, err = traits.terminal(); err != nil {
			return writers.Attachment{}, err
		}
	}
	return writers.Attach(h.Repo, info)
}

// reachesWriter reports whether context that answers the event is read by the writer.
func (h Hook) reachesWriter() bool {
	switch h.Event.Kind {
	case Started, Cleared, Compacted, Typed, Left, AfterTool, ToolFailed:
		return !h.Event.dropsText()
	case BeforeTool:
		return !h.Event.dropsText() && h.Adapter.Traits().TellsBeforeTool
	default:
		return false
	}
}

// cannotSteer is the one fault that blocks the agent: if a bound workspace cannot
// be read, its deny rules must not lapse in silence.
func (h Hook) cannotSteer(cause error) Decision {
	if h.Event.Kind != BeforeTool || isAlwaysAllowed(h.Event.Call) {
		return Decision{}
	}
	return Decision{Verdict: Deny, Text: prompt.Paragraphs(prompt.CannotSteer(cause), prompt.StopNow), Notice: cause.Error(), EndTurn: true}
}

// brief puts the briefing, if it is owed, before the first thing that the writer hears.
func (h Hook) brief(session *writers.Session, steering Steering, decision Decision) (_ Decision, err error) {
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
	if h.Event.dropsText() {
		return decision, nil
	}
	decision.Text, err = steering.Brief(decision.Text)
	return decision, err
}

// activityAfter is what the writer does next, or "" when the event does not say.
func activityAfter(event Event, decision Decision) writers.Activity {
	switch {
	case decision.EndTurn, event.Kind == Interrupted, event.Kind == Stopped && decision.Verdict != GoOn:
		return writers.Idle
	case event.Kind == RateLimited:
		return writers.RateLimited
	case decision.AwaitsPlan:
		return writers.AwaitsPlan
	case event.Kind == PermissionShown, event.Kind == PermissionAsked && decision.Verdict == Pass:
		return writers.NeedsPermission
	case event.Kind == Started, event.Kind == Cleared, event.Kind == Compacted:
		return ""
	}
	return writers.Busy
}

func isIdle(activity writers.Activity) bool {
	return activity == writers.Idle || activity == writers.RateLimited
}

// Gate decides on an event about a tool for a runner's session. The runner sees to everything else.
func (h Hook) Gate(session *writers.Session) (Decision, error) {
	writer, err := session.Writer()
	if err != nil || !slices.Contains([]EventKind{Compacted, BeforeTool, AfterTool, ToolFailed}, h.Event.Kind) {
		return Decision{}, unlessUnbound(err)
	}
	steering := h.steering(writer)
	decision, held, err := steering.Decide(h.Event)
	switch {
	case err != nil:
		return h.cannotSteer(err), err
	case h.Event.Kind == Compacted:
		return h.brief(session, steering, decision)
	case !h.Adapter.Traits().RunnerLogs || decision.Verdict == Deny:
		err = steering.Log(h.Event, held, decision)
	}
	return decision, err
}
