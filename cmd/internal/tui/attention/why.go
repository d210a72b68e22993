// Package attention decides when a workspace needs its user, and calls them.
package attention

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
)

// Reason is why the user is called.
type Reason string

// The reasons, the most pressing first.
const (
	Stuck     Reason = "stuck"
	Asked     Reason = "asked"
	OutOfWork Reason = "out of work"
)

// Call is a reason, and one line that says it. The zero value calls nobody.
type Call struct {
	Reason Reason
	Text   string
}

// State is as much of a workspace as decides a call.
type State struct {
	Status workspace.Status
	// Asked are the questions in REFINE.
	Asked []review.Heading
	// Undone names the headings on which the user has undone an act since the state before.
	Undone []review.ID
}

// Why says whether the step from one state to the next needs the user.
// The first state of a workspace never does, since the user has just come to it.
func Why(before, after State) Call {
	if before.Status.Name != after.Status.Name {
		return Call{}
	}
	var resting Call
	for _, writer := range after.Status.Writers {
		// A writer that was not running may be a script, or a teammate's.
		was, ran := before.writer(writer.Name)
		switch {
		case !ran || was.Activity == writer.Activity:
		case writer.IsStuck():
			return Call{Stuck, fmt.Sprintf("%s is %s", writer.Name, writer.Doing())}
		case rests(writer) && !rests(was) && !after.hasWork(writer):
			resting = Call{OutOfWork, fmt.Sprintf("%s has run out of work", writer.Name)}
		}
	}
	switch fresh := newlyAsked(before, after); len(fresh) {
	case 0:
		return resting
	case 1:
		return Call{Asked, fresh[0].Title()}
	default:
		return Call{Asked, fmt.Sprintf("%s (and %d more)", fresh[0].Title(), len(fresh)-1)}
	}
}

func newlyAsked(before, after State) []review.Heading {
	known := map[review.ID]bool{}
	for _, question := range before.Asked {
		known[question.ID()] = true
	}
	for _, id := range after.Undone {
		known[id] = true
	}
	return slices.DeleteFunc(slices.Clone(after.Asked), func(question review.Heading) bool { return known[question.ID()] })
}

func (s State) writer(name review.WriterName) (_ workspace.WriterStatus, running bool) {
	for _, writer := range s.Status.Writers {
		if writer.Name == name {
			return writer, writer.Activity != workspace.Gone
		}
	}
	return workspace.WriterStatus{}, false
}

func (s State) hasWork(writer workspace.WriterStatus) bool {
	return writer.Holds != "" || s.Status.Counts.Yours > 0
}

func rests(writer workspace.WriterStatus) bool {
	return writer.Activity == workspace.Idle || writer.Activity == workspace.Waiting
}
