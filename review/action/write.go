package action

import (
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Do commits a user's act, or returns its [*review.Refusal].
func Do(ws *workspace.Workspace, act review.Act, urgency writers.Urgency) (Result, error) {
	return doAsUser(ws, workspace.Write{Act: act}, urgency)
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

// DoRaise reads a subject's places, and commits it.
func DoRaise(ws *workspace.Workspace, subject Subject, urgency writers.Urgency) (Result, error) {
	anchors, pinned, err := code.Anchor(ws.Repo(), subject.Revspec, review.Change{}, subject.Places)
	if err == nil && subject.Drawn != nil {
		pinned, err = ws.Repo().Places().PinDrawn(subject.Change, subject.Drawn)
		anchors = review.Anchors{Found: pinned.Anchors, Change: subject.Change, Head: pinned.Head, Faults: pinned.Faults}
	}
	if err != nil {
		return Result{}, err
	}
	return doAsUser(ws, workspace.Write{Act: review.Raise{Text: subject.Text, Anchors: anchors, For: subject.For}, Pinned: pinned}, urgency)
}

// Result is what a user's act left.
type Result struct {
	workspace.Committed
	// Delivery says how the writer will hear of it, if it is to.
	Delivery writers.Delivery
}

func doAsUser(ws *workspace.Workspace, write workspace.Write, urgency writers.Urgency) (Result, error) {
	user, err := ws.Repo().User()
	if err != nil {
		return Result{}, err
	}
	var delivery writers.Delivery
	write.By = review.Actor{Person: user}
	// Look before the commit: a writer that it wakes is no longer waiting after it.
	write.BeforeCommit = func(outcome review.Outcome) (err error) {
		if question, found := outcome.Workspace.Get(outcome.ForWriter); found {
			delivery, err = writers.DeliveryOf(ws, question)
		}
		return err
	}
	committed, err := ws.Commit(write)
	result := Result{Committed: committed}
	if err == nil {
		err = writers.Notify(ws, result.Notices)
	}
	if err != nil || !result.Changed {
		return result, err
	}
	result.Delivery, err = writers.Deliver(ws, delivery, urgency)
	if err == nil && result.Event.Verb == review.TakenBack && delivery.Writer != "" {
		// The question reads as it did before it was put off, and is news all the same.
		err = writers.MarkUnheard(ws, delivery.Writer, result.ForWriter)
	}
	return result, err
}
