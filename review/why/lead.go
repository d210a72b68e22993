package why

import (
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

// lead is one way from a question to its code: a trace, or else a place.
type lead struct {
	trace  *review.Trace
	place  review.Place
	origin review.Hash
}

// leadsOf returns a question's traces, and then the places of all its wordings and the files of its proposal.
func leadsOf(question review.Heading) (leads []lead) {
	for _, trace := range question.Traces() {
		leads = append(leads, lead{trace: &trace})
	}
	for _, wording := range append([]review.Heading{question}, question.Entries()...) {
		if wording.IsEntry() && !wording.IsEarlierWording() {
			continue
		}
		body := wording.Body()
		for _, at := range body.Places {
			leads = append(leads, lead{place: at, origin: wording.Origin(at)})
		}
		if body.Proposal != nil {
			for _, path := range body.Proposal.Files {
				leads = append(leads, lead{place: review.Place{Path: path}})
			}
		}
	}
	return leads
}

func (l lead) path() string {
	if l.trace != nil {
		return l.trace.Path
	}
	return l.place.Path
}

// prints stand for lines by which the lead's file may be known under another name.
func (l lead) prints() []string {
	if l.trace != nil {
		return l.trace.Prints
	}
	return place.Landmarks(l.place)
}

// follow names the file that the lead's has become, if any, and its lines there. Likely is a file that it may be.
func (l lead) follow(follower *place.Follower, likely string, kin place.Kinship) (path string, _ place.Lines, intact bool, _ error) {
	path = l.path()
	exists, err := follower.Exists(path)
	if err == nil && !exists {
		path, err = l.successor(follower, likely)
	}
	if err != nil || path == "" {
		return "", place.Lines{}, false, err
	}
	if l.trace != nil {
		lines, err := follower.LinesOfTrace(*l.trace, path, kin)
		return path, lines, false, err
	}
	lines, intact, err := follower.LinesOf(l.place, l.origin, path, kin)
	return path, lines, intact && exists, err
}

func (l lead) successor(follower *place.Follower, likely string) (_ string, err error) {
	at := l.place
	if l.trace != nil {
		if at, err = follower.PlaceOfTrace(*l.trace, likely); err != nil {
			return "", err
		}
	}
	now, err := follower.Follow(at, l.origin)
	if err != nil || now.IsLost() {
		return "", err
	}
	return now.Path, nil
}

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
		for _, lead := range leads {
			trace, ok, err := lead.retrace(follower, kin)
			if err != nil {
				return nil, err
			} else if ok {
				all[question.ID()] = append(all[question.ID()], trace)
			}
		}
	}
	return all, nil
}

// retrace makes a trace where a lead is now. A place whose lines are intact needs none, and a trace that is lost stays.
func (l lead) retrace(follower *place.Follower, kin place.Kinship) (_ review.Trace, ok bool, _ error) {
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
