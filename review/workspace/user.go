package workspace

import (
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
}

// Raise reads a subject's places, and commits it.
func (w *Workspace) Raise(subject Subject, urgency Urgency) (Result, error) {
	anchors, pinned, err := w.repo.anchor(subject.Revspec, review.Change{}, subject.Places)
	if err != nil {
		return Result{}, err
	}
	return w.doAsUser(write{act: review.Raise{Text: subject.Text, Anchors: anchors}, pinned: pinned}, urgency)
}

func (w *Workspace) doAsUser(write write, urgency Urgency) (Result, error) {
	user, err := w.repo.User()
	if err != nil {
		return Result{}, err
	}
	var delivery Delivery
	write.by = review.Actor{Person: user}
	// Look before the commit: a writer that it wakes is no longer waiting after it.
	write.accepted = func(outcome review.Outcome) (err error) {
		if question, found := outcome.Workspace.Get(outcome.ForWriter); found {
			delivery, err = w.deliveryTo(question.HeldBy().Writer)
		}
		return err
	}
	result, err := w.commit(write)
	if err != nil || !result.Changed {
		return result, err
	}
	if result.Delivery = delivery; urgency == Now && delivery.Status == HearsLater {
		result.Delivery.Status = HearsNext
		err = w.nudge(delivery.Writer)
	}
	return result, err
}
