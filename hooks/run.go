package hooks

import "git-ws/review/writers"

// Gate decides on an event about a tool for a runner's session. The runner sees to everything else.
func (h Hook) Gate(session *writers.Session) (Decision, error) {
	writer, err := session.Writer()
	if err != nil {
		return Decision{}, unlessUnbound(err)
	}
	steering := h.steering(writer)
	switch h.Event.Kind {
	case Compacted:
		decision, _, err := steering.Decide(h.Event)
		if err != nil {
			return Decision{}, err
		}
		return h.brief(session, steering, decision)
	case BeforeTool, AfterTool, ToolFailed:
		decision, held, err := steering.Decide(h.Event)
		if err != nil {
			return h.cannotSteer(err), err
		}
		return decision, steering.Log(h.Event, held, decision)
	default:
		return Decision{}, nil
	}
}

// Assist is [Hook.Gate] for a hook that git ws setup installed. The runner, which cannot count
// on one, logs every call that is made, so this only adds the denial of a call that it is not asked about.
func (h Hook) Assist(session *writers.Session) (Decision, error) {
	if !h.Adapter.Traits().GatesRuns || h.Event.Kind != BeforeTool {
		return Decision{}, nil
	}
	writer, err := session.Writer()
	if err != nil {
		return Decision{}, unlessUnbound(err)
	}
	steering := h.steering(writer)
	decision, held, err := steering.Decide(h.Event)
	if err != nil {
		return h.cannotSteer(err), err
	}
	if decision.Verdict == Deny {
		err = steering.Log(h.Event, held, decision)
	}
	return decision, err
}
