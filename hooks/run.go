package hooks

import (
	"slices"

	"git-ws/review/writers"
)

// Gate decides on an event about a tool for a runner's session. The runner sees to everything else.
func (h Hook) Gate(session *writers.Session) (Decision, error) { return h.gate(session, true) }

// Assist is [Hook.Gate] for a hook that git ws setup installed. The runner, which cannot count
// on one, logs every call that is made, so this only adds the denial of a call that it is not asked about.
func (h Hook) Assist(session *writers.Session) (Decision, error) {
	if !h.Adapter.Traits().GatesRuns || h.Event.Kind != BeforeTool {
		return Decision{}, nil
	}
	return h.gate(session, false)
}

func (h Hook) gate(session *writers.Session, logsAll bool) (Decision, error) {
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
	case logsAll || decision.Verdict == Deny:
		err = steering.Log(h.Event, held, decision)
	}
	return decision, err
}
