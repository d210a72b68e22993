// Package attention decides when a workspace needs its user, and calls them.
package attention

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/writers"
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
	Status writers.Status
	// Asked are the questions in REFINE.
	Asked []review.Heading
	// Undone names the headings on which the user has undone an act since the state before.
	Undone []review.ID
	// Setbacks are those that the user has been called for, and that may not be over.
	Setbacks map[review.WriterName]Setback
}

// Why says whether the step from one state to the next needs the user.
// The first state of a workspace never does, since the user has just come to it.
func Why(before, after State) Call {
	if before.Status.Name != after.Status.Name {
		return Call{}
	}
	var resting Call
	for _, writer := range after.Status.Writers {
		if text := before.newlyStuck(writer); text != "" {
			return Call{Stuck, text}
		}
		if was, ran := before.writer(writer.Name); ran && rests(writer) && !rests(was) && was.Activity != writers.Starting && !after.hasWork(writer) {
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

// newlyStuck says what has stopped a writer since this state, if that is news to the user.
func (s State) newlyStuck(writer writers.WriterStatus) string {
	was, ran := s.writer(writer.Name)
	switch setback := setbackOf(writer); {
	case writer.Permission != nil:
		if was.Permission != nil && was.Permission.ID == writer.Permission.ID {
			return ""
		}
		return fmt.Sprintf("%s asks to run %s", writer.Name, writer.Permission.Call)
	case setback != "" && (setback == setbackOf(was) || setback == s.Setbacks[writer.Name]):
		return ""
	case writer.Trouble != "":
		return fmt.Sprintf("%s: %s", writer.Name, writer.Trouble)
	case was.Run && writer.Activity == writers.Gone: // The user has stopped it, or its cause is about to follow.
		return ""
	case ran && was.Activity != writer.Activity && writer.IsStuck(): // One that was not running may be a script, or a teammate's.
		return fmt.Sprintf("%s is %s", writer.Name, writer.Doing())
	}
	return ""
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

func (s State) writer(name review.WriterName) (_ writers.WriterStatus, running bool) {
	for _, writer := range s.Status.Writers {
		if writer.Name == name {
			return writer, writer.Activity != writers.Gone
		}
	}
	return writers.WriterStatus{}, false
}

func (s State) hasWork(writer writers.WriterStatus) bool {
	return writer.Holds != "" || s.Status.Counts.Yours > 0
}

func rests(writer writers.WriterStatus) bool {
	return writer.Activity == writers.Idle || writer.Activity == writers.Waiting
}
