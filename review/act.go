package review

import (
	"maps"
	"time"
)

// Act is one thing that a user or a writer does to a workspace.
type Act interface {
	apply(*edit) error
}

// Env is all that an act needs from the world.
type Env struct {
	By    Actor
	Now   time.Time
	NewID func() ID
	// Record is what the writer has been shown and asked. A user has none.
	Record Record
	// Others are the user's other writers that are running.
	Others []WriterName
}

// Outcome is what an act leaves.
type Outcome struct {
	Workspace *Workspace
	// Record is the writer's next record. It is set after a refusal too, since
	// a refusal can ask the writer something or show it an answer.
	Record Record
	// ID names the heading that the act made, or else the first that it changed.
	ID ID
	// Event says what happened, for the history.
	Event Event
	// Items has the event of each act of a [Batch].
	Items []Event
	// ForWriter names the questions on which a writer should now hear from the user.
	ForWriter []ID
	// Notices are outcomes of proposals that their writers would not hear from the workspace.
	Notices []ProposalNotice
}

// Apply accepts or refuses an act. It never changes its arguments, and every
// error that it returns is a [*Refusal].
func Apply(ws *Workspace, act Act, env Env) (Outcome, error) {
	if err := checkActor(act, env.By); err != nil {
		return Outcome{Workspace: ws, Record: env.Record}, err
	}
	if ws.IsFinished() && !allowedWhenFinished(act) {
		return Outcome{Workspace: ws, Record: env.Record}, ErrFinished
	}
	if !env.By.IsUser() && !ws.pending.IsEmpty() {
		return applyBehindPending(ws, act, env)
	}
	env.Record = env.Record.Clone()
	e := &edit{Workspace: &Workspace{doc: ws.doc.Clone(), top: ws.top, files: ws.files, pending: ws.pending, checkout: ws.checkout, user: env.By.Person}, Env: env}
	e.pending.Headings = maps.Clone(e.pending.Headings)
	if err := act.apply(e); err != nil {
		return Outcome{Workspace: ws, Record: e.Record}, err
	}
	if e.isFromOutside {
		e.markPendingSince(ws)
	} else if !e.pending.IsEmpty() {
		e.applyToAccepted(ws)
	}
	e.pending.keepFiles(e.pending.Files)
	e.outcome.Workspace, e.outcome.Record = e.Workspace, e.Record
	if e.outcome.ID == "" && len(e.outcome.Event.IDs) > 0 {
		e.outcome.ID = e.outcome.Event.IDs[0]
	}
	return e.outcome, nil
}

// checkActor keeps each side to its own acts. Any act that is not named here is the user's.
func checkActor(act Act, by Actor) error {
	switch act.(type) {
	case SetPlan, SetShared: // either side's
	case Ask, Tell, SetTour, Batch, TakeStep, Delegate, Delete:
		if by.IsUser() {
			return refuse(WritersMove, "That is a writer's move.")
		}
	default:
		if !by.IsUser() {
			return refuse(UsersMove, "That is the user's move.")
		}
	}
	return nil
}
