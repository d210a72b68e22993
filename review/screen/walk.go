// Package screen is what any screen shows, and where it goes next: the walk, a heading
// as a document, search, drafts, and what the user has had time to see.
// The terminal and the browser only draw it.
package screen

import (
	"slices"

	"git-ws/review"
	"git-ws/review/action"
)

// Cursor is where a screen is: on a question or a fact, or at the end of the walk. The zero value is an empty workspace.
type Cursor struct {
	ID review.ID `json:"id,omitempty"`
	// AllDone means that the last thing of the walk has been dealt with. No heading
	// is open, so that one key too many answers nothing. The next question takes its place.
	AllDone bool `json:"all_done,omitempty"`
}

// Start is where a screen opens: on the first thing that waits on the user, or else on the first heading.
func Start(ws *review.Workspace) Cursor {
	if headings := slices.Concat(ws.Walk(), ws.Headings()); len(headings) > 0 {
		return Cursor{ID: headings[0].ID()}
	}
	return Cursor{}
}

// Step goes to the next thing that waits on the user or, with -1, the previous. It wraps, and reports whether anything waits.
func (c Cursor) Step(ws *review.Workspace, by int) (Cursor, bool) {
	walk := review.IDsOf(ws.Walk())
	if len(walk) == 0 {
		return c, false
	}
	at := slices.Index(walk, c.ID)
	if at < 0 && by < 0 {
		at = 0
	}
	return Cursor{ID: walk[(at+by+len(walk))%len(walk)]}, true
}

// Changed is where the cursor is once others have changed the workspace. It moves only from
// where no heading is open. One that was dropped stays, so that a key meant for it lands on no other.
func (c Cursor) Changed(ws *review.Workspace) Cursor {
	if c.ID != "" || c.AllDone && len(ws.Walk()) == 0 {
		return c
	}
	return Start(ws)
}

// After is where the cursor goes after an act of the user's.
func (c Cursor) After(receipt action.Receipt) Cursor {
	if !receipt.Changed {
		return c
	}
	event := receipt.Event
	_, stays := receipt.After.Get(c.ID)
	switch {
	case slices.Contains([]review.Verb{review.Raised, review.HeldBack, review.LeftNote}, event.Verb) && len(event.Related) == 0:
		return Cursor{ID: receipt.ID}
	case event.Verb == review.Undid:
		// An answer on a fact is a subject, so taking it back leaves only the fact.
		for _, id := range slices.Concat(event.IDs, event.Related) {
			if heading, found := receipt.After.Get(id); found {
				return Cursor{ID: heading.Top().ID()}
			}
		}
	}
	switch {
	case c.ID == "":
		return c.Changed(receipt.After)
	case !stays:
		return c.afterDrop(receipt)
	case slices.Contains(DealtWith(event), c.ID):
		return c.nextInWalk(receipt)
	}
	return c
}

// DealtWith names the headings that an act has finished with and left in the workspace.
func DealtWith(event review.Event) []review.ID {
	switch event.Verb {
	case review.Answered, review.Settled, review.PutAside, review.MarkedRead, review.Accepted, review.DidApply, review.DidReject,
		review.AgreedToPlan, review.ReturnedPlan:
		return event.IDs
	case review.Raised, review.HeldBack: // An answer on a fact.
		return event.Related
	default:
		return nil
	}
}

// nextInWalk takes the first thing that followed the cursor in the walk, and still waits.
func (c Cursor) nextInWalk(receipt action.Receipt) Cursor {
	before, waiting := review.IDsOf(receipt.Before.Walk()), review.IDsOf(receipt.After.Walk())
	at := slices.Index(before, c.ID)
	if next, found := firstAmong(slices.Concat(before[at+1:], waiting), waiting, c.ID); found {
		return next
	}
	if at >= 0 && len(waiting) == 0 {
		return Cursor{AllDone: true}
	}
	return c
}

// afterDrop goes on among the settled questions if it was one, else down the walk, else to a neighbour.
func (c Cursor) afterDrop(receipt action.Receipt) Cursor {
	order := review.IDsOf(receipt.Before.Headings())
	at := max(slices.Index(order, c.ID), 0)
	above := slices.Clone(order[:at])
	slices.Reverse(above)
	nearest := slices.Concat(order[at:], above)
	if dropped, found := receipt.Before.Get(c.ID); found && dropped.State() == review.Done {
		if next, found := firstAmong(nearest, review.IDsOf(receipt.After.InState(review.Done)), c.ID); found {
			return next
		}
	}
	if next := c.nextInWalk(receipt); next != c {
		return next
	}
	next, _ := firstAmong(nearest, review.IDsOf(receipt.After.Headings()), c.ID)
	return next
}

// firstAmong finds the first of the candidates that is among some ids, but for one.
func firstAmong(candidates, among []review.ID, except review.ID) (Cursor, bool) {
	allowed := review.SetOf(among)
	if i := slices.IndexFunc(candidates, func(id review.ID) bool { return allowed[id] && id != except }); i >= 0 {
		return Cursor{ID: candidates[i]}, true
	}
	return Cursor{}, false
}
