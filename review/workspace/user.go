package workspace

import (
	"cmp"

	"git-ws/review"
	"git-ws/review/place"
)

// Urgency says when a busy writer should hear of a user's act.
type Urgency bool

// When a busy writer hears.
const (
	InTurn Urgency = false // as its turn ends
	Now    Urgency = true  // at its next step
)

// Do commits a user's act, or returns its [*review.Refusal].
func (w *Workspace) Do(act review.Act, urgency Urgency) (Result, error) {
	return w.doAsUser(write{act: act}, urgency)
}

// Subject is a user's subject before its places are read.
type Subject struct {
	Text    string
	Places  []place.Request
	Revspec string
	// Drawn are places that were picked on a screen, in Change. They stand in for Places and Revspec.
	Drawn  []review.Place
	Change review.Change
	// For addresses it to one writer.
	For review.WriterName
}

// Raise reads a subject's places, and commits it.
func (w *Workspace) Raise(subject Subject, urgency Urgency) (Result, error) {
	anchors, pinned, err := w.repo.anchor(subject.Revspec, review.Change{}, subject.Places)
	if err == nil && subject.Drawn != nil {
		pinned, err = w.repo.places.PinDrawn(subject.Change, subject.Drawn)
		anchors = review.Anchors{Found: pinned.Anchors, Change: subject.Change, Head: pinned.Head, Faults: pinned.Faults}
	}
	if err != nil {
		return Result{}, err
	}
	return w.doAsUser(write{act: review.Raise{Text: subject.Text, Anchors: anchors, For: subject.For}, pinned: pinned}, urgency)
}

func (w *Workspace) doAsUser(write write, urgency Urgency) (Result, error) {
	user, err := w.repo.User()
	if err != nil {
		return Result{}, err
	}
	var delivery Delivery
	write.by = review.Actor{Person: user}
	// Look before the commit: a writer that it wakes is no longer waiting after it.
	write.beforeCommit = func(outcome review.Outcome) (err error) {
		if question, found := outcome.Workspace.Get(outcome.ForWriter); found {
			delivery, err = w.deliveryOf(question)
		}
		return err
	}
	result, err := w.commit(write)
	if err == nil {
		err = w.pass(result.Notices)
	}
	if err != nil || !result.Changed {
		return result, err
	}
	result.Delivery, err = w.deliver(delivery, urgency)
	if err == nil && result.Event.Verb == review.TakenBack && delivery.Writer != "" {
		// The question reads as it did before it was put off, and is news all the same.
		err = w.updateRecord(delivery.Writer, func(record *review.Record) { delete(record.Heard, result.ForWriter) })
	}
	return result, err
}

// AskForRevspec tells the writer to name the change that a heading is about.
func (w *Workspace) AskForRevspec(heading review.Heading) (Delivery, error) {
	delivery, err := w.deliveryOf(heading.Top())
	writer := cmp.Or(delivery.Writer, heading.Top().Writer())
	if err != nil || writer == "" {
		return delivery, err
	}
	if delivery.Status == HearsLater {
		delivery.Status = HearsNext
	}
	return delivery, w.updateRecord(writer, func(record *review.Record) {
		record.OwesRevspec, record.Nudged = heading.Top().ID(), true
	})
}
