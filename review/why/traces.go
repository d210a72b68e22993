package why

import (
	"slices"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

// mostTraces bounds those that a question gets for its work.
const mostTraces = 20

// Traces says where the code of some decided questions stands now, for those of which it has changed.
// A settled question goes on from its traces, and any other from its places.
func Traces(ws *workspace.Workspace, questions []review.Heading) (map[review.ID][]review.Trace, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	foreign, err := ws.IsForeign()
	if err != nil {
		return nil, err
	}
	kin := place.Rewritten
	if foreign { // What stands in the lines' stead on another branch is no answer to the question.
		kin = place.Recognised
	}
	follower, all := ws.Repo().Places().Follower(), map[review.ID][]review.Trace{}
	for _, question := range questions {
		leads := leadsOf(question)
		traced := len(question.Traces())
		if question.State() == review.Done && traced > 0 {
			leads = leads[:traced]
		} else {
			leads = leads[traced:]
		}
		var traces []review.Trace
		for _, lead := range leads {
			trace, ok, err := lead.retrace(follower, kin)
			if err != nil {
				return nil, err
			} else if ok {
				traces = append(traces, trace)
			}
		}
		if traces, err = withWork(traces, ws, question, follower); err != nil {
			return nil, err
		} else if len(traces) > 0 {
			all[question.ID()] = traces
		}
	}
	return all, nil
}

// retrace makes a trace where a lead is now. A place whose lines are intact needs none, and a trace that is lost stays.
func (l lead) retrace(follower *place.Follower, kin place.Kinship) (_ review.Trace, ok bool, _ error) {
	if l.trace == nil && l.place.Line == 0 {
		return review.Trace{}, false, nil
	}
	path, lines, intact, err := l.follow(follower, l.path(), kin)
	if err != nil || intact {
		return review.Trace{}, false, err
	}
	trace, ok, err := follower.Trace(path, lines)
	if !ok && l.trace != nil {
		return *l.trace, true, err
	}
	return trace, ok, err
}

// withWork adds to a question's traces those of the lines that were written for it. A file
// that is not committed as it stands gets none, since even the hashes of its lines must stay here.
func withWork(traces []review.Trace, ws *workspace.Workspace, question review.Heading, follower *place.Follower) ([]review.Trace, error) {
	leads, err := leadsOfWork(ws, question, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	for _, lead := range leads {
		if len(traces) >= mostTraces {
			break
		}
		path, lines, _, err := lead.follow(follower, lead.path(), place.Recognised)
		if err != nil {
			return nil, err
		}
		covers := func(t review.Trace) bool { return t.Path == path && t.Line <= lines.First && lines.Last <= t.EndLine }
		if lines.First == 0 || slices.ContainsFunc(traces, covers) {
			continue
		}
		if committed, err := follower.IsCommitted(path); err != nil {
			return nil, err
		} else if !committed {
			continue
		}
		trace, ok, err := follower.Trace(path, lines)
		if err != nil {
			return nil, err
		} else if ok {
			traces = append(traces, trace)
		}
	}
	return traces, nil
}
