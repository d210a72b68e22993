package action

import (
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/team"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// NotPushed is what a user with no writer here is told in place of a delivery.
const NotPushed = "Not pushed yet, so your teammates cannot see it."

// NotSent is what is said of a subject that has just been held back.
const NotSent = "No writer sees it until you send it."

// Receipt says what came of a request.
type Receipt struct {
	// ID names the heading or the answer that was made, or else the first that was changed.
	ID review.ID
	// Commit is the workspace's commit afterwards. Changed is false if all was as the request would leave it.
	Commit  review.Hash
	Changed bool
	Event   review.Event
	// Before and After are the workspace around the act.
	Before, After *review.Workspace
	// Anchors are the places that a new subject points at.
	Anchors []review.Anchor
	// Said tells what was done by a request that makes no commit, such as starting a writer.
	Said string
	// Deliveries say how each writer that it concerns will hear of it.
	Deliveries []writers.Delivery
	// Unpushed means that the user has no writer here, and that the teammates whose work this is will hear after a push.
	Unpushed bool
	// Warnings are for the user to know, though the request was carried out. It must not be sent again.
	Warnings []string
}

// ReceiptFor returns the receipt for a commit, before any writer has been told.
func ReceiptFor(c workspace.Committed) Receipt {
	receipt := Receipt{ID: c.ID, Commit: c.Commit, Changed: c.Changed, Event: c.Event, Before: c.Workspace, After: c.Workspace, Anchors: c.Anchors}
	if c.Before != nil {
		receipt.Before = c.Before.Workspace
	}
	return receipt
}

// Words says what happened and who will hear of it, in one plain line. It gives a heading's title
// at most longestTitle characters. The warnings, and a way to start a writer, are the interface's to add.
func (r Receipt) Words(longestTitle int) string {
	happened, hearing := r.Happened(longestTitle), r.WhoHears()
	if happened == "" || hearing == "" {
		return happened + hearing
	}
	return happened + " · " + hearing
}

// Happened is the first half of [Receipt.Words]. It is "" for a request that only tells writers.
func (r Receipt) Happened(longestTitle int) string {
	switch {
	case r.Changed:
		return view.Receipt(r.Event, longestTitle, r.Before, r.After)
	case r.Said != "" || len(r.Deliveries) > 0:
		return r.Said
	}
	return "Nothing changed."
}

// WhoHears is the second half of [Receipt.Words]. It is "" when nobody is to hear.
func (r Receipt) WhoHears() string {
	if r.Event.Verb == review.HeldBack {
		return NotSent
	} else if r.Unpushed {
		return NotPushed
	}
	sentences := make([]string, len(r.Deliveries))
	for i, delivery := range r.Deliveries {
		sentences[i] = delivery.Words()
	}
	return strings.Join(sentences, " ")
}

// isToPeople reports whether the act said something that only teammates will hear.
func (r Receipt) isToPeople() bool {
	switch r.Event.Verb {
	case review.LeftNote, review.DidApprove, review.Unapproved:
		return true
	case review.Answered:
		answer, found := r.After.Get(r.ID)
		return found && answer.Top().IsNote()
	default:
		return false
	}
}

// noteUnpushed keeps a user who is reviewing a teammate's work from being told to start a writer.
// One who names a writer is still told how to start it.
func (c *call) noteUnpushed() error {
	r := &c.receipt
	hears := func(delivery writers.Delivery) bool {
		return delivery.Status != writers.NotRunning || delivery.Failure != ""
	}
	if r.Commit == c.snapshot.Commit || c.Writer != "" || c.Name == Assign || r.Event.Verb == review.HeldBack || slices.ContainsFunc(r.Deliveries, hears) {
		return nil
	}
	if !r.isToPeople() {
		if elsewhere, err := writers.AreElsewhere(c.ws, r.Before); err != nil || !elsewhere {
			return err
		}
	}
	unpushed, err := team.Unpushed(c.ws.Repo(), []workspace.Name{c.ws.Name()})
	if unpushed[c.ws.Name()] > 0 {
		r.Unpushed, r.Deliveries = true, nil
	}
	return err
}
