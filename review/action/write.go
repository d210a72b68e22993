package action

import (
	"cmp"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/printed"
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
	// Deliveries say how each writer that it concerns will hear of it, and Delivery is the first of them.
	Deliveries []writers.Delivery
	Delivery   writers.Delivery
	// Warnings say what went wrong in telling the writers. The act stands.
	Warnings []string
}

// doAsUser commits a write in the user's name, and tells the writers. It fails only if nothing was written.
func doAsUser(ws *workspace.Workspace, write workspace.Write, urgency writers.Urgency) (Result, error) {
	user, err := ws.Repo().User()
	if err != nil {
		return Result{}, err
	}
	var plan writers.Plan
	var planErr error
	write.By = review.Actor{Person: user}
	// Look before the commit: a writer that it wakes is no longer waiting after it.
	write.BeforeCommit = func(outcome review.Outcome) { plan, planErr = writers.PlanDelivery(ws, outcome) }
	committed, err := ws.Commit(write)
	if err != nil {
		return Result{}, err
	}
	result := Result{Committed: committed}
	if committed.Changed {
		result.Deliveries, err = plan.Deliver(urgency)
	}
	if err := cmp.Or(planErr, err, writers.Notify(ws, committed.Notices)); err != nil {
		result.Warnings = []string{"It is saved, but the writer may not hear of it until you nudge it: " + err.Error()}
	}
	if err := printed.CarryOver(ws, committed); err != nil {
		result.Warnings = append(result.Warnings, "The next command may take this change for one that you have not seen: "+err.Error())
	}
	if len(result.Deliveries) > 0 {
		result.Delivery = result.Deliveries[0]
	}
	return result, nil
}
