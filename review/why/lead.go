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

// leadsOf returns a question's traces, and then the places of all its wordings and the files of its proposal and its work.
func leadsOf(question review.Heading) (leads []lead) {
	for _, trace := range question.Traces() {
		leads = append(leads, lead{trace: &trace})
	}
	for _, wording := range question.WithEntries() {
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
	for _, path := range question.Work().Files {
		leads = append(leads, lead{place: review.Place{Path: path}})
	}
	return leads
}

// leadsOfWork returns the lines that were written for a question, which only the clone that it was done in knows.
func leadsOfWork(ws *workspace.Workspace, question review.Heading, isWanted func(path string) bool) (leads []lead, _ error) {
	written, err := ws.Written(question, isWanted)
	for _, run := range written {
		for first := run.Line; first <= run.EndLine; first += place.MostTraced {
			part := run
			part.Line, part.EndLine = first, min(first+place.MostTraced-1, run.EndLine)
			leads = append(leads, lead{place: part})
		}
	}
	return leads, err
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
func (l lead) follow(follower *place.Follower, likely string, kin place.Kinship) (path string, _ review.Lines, intact bool, _ error) {
	path = l.path()
	exists, err := follower.Exists(path)
	if err == nil && !exists {
		path, err = l.successor(follower, likely)
	}
	if err != nil || path == "" {
		return "", review.Lines{}, false, err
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
