package hooks

import (
	"slices"

	"git-ws/review/writers"
)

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
