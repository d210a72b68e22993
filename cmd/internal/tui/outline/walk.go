package outline

import (
	"cmp"
	"slices"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/writers"
)

// place is where the outline is, in the terms that every screen shares.
func (v *View) place() screen.Cursor {
	if v.page == nil {
		return screen.Cursor{AllDone: v.allDone}
	}
	return screen.Cursor{ID: v.page.heading.ID()}
}

// moveTo goes to a place, unless the outline is there already.
func (v *View) moveTo(state *ui.State, to screen.Cursor) ui.Request {
	if to == v.place() {
		return nil
	}
	if _, found := v.list.get(to.ID); found {
		return v.open(state, to.ID)
	}
	v.leave()
	v.page, v.allDone, v.top = nil, len(v.list.headings)+len(v.list.hidden) > 0, 0
	return nil
}

// walk goes to the next thing that waits on the user or, with -1, the previous.
func (v *View) walk(state *ui.State, by int) ui.Request {
	next, waits := v.place().Step(state.Snapshot.Workspace, by)
	if v.search.marks = false; !waits {
		return say("Nothing waits on you.")
	}
	return v.open(state, next.ID)
}

// goOn moves to wherever an act of the user's leads.
func (v *View) goOn(state *ui.State, receipt action.Receipt) ui.Request {
	if p := v.page; p != nil {
		p.lostEntry, p.selection, p.hasNews = "", nil, false
	}
	v.search.marks = false
	if receipt.Event.Verb == review.Reordered {
		v.followMove(review.Direction(receipt.Event.Detail))
	}
	next := v.place().After(receipt).Changed(state.Snapshot.Workspace)
	if subject, found := v.list.get(next.ID); found && receipt.Event.Verb == review.Raised && next.ID == receipt.ID {
		return v.visit(state, subject)
	}
	return v.moveTo(state, next)
}

// followMove lets the heading be seen to move, which holding still would hide.
func (v *View) followMove(direction review.Direction) {
	if direction == review.Up {
		v.top++
	} else {
		v.top--
	}
	v.keepInSight()
}

// nextWorkspace goes to the next workspace, by name, in which something waits on the user.
func nextWorkspace(state *ui.State) ui.Request {
	names, err := state.Repo.Unfinished(state.Workspace.Name())
	at := slices.Index(names, state.Workspace.Name())
	for _, name := range slices.Concat(names[at+1:], names[:max(at, 0)]) {
		status, readErr := writers.CurrentStatus(state.Repo.Workspace(name))
		if status.Counts.ForUser() > 0 {
			return ui.Switch{Name: name}
		}
		err = cmp.Or(err, readErr) // One that is damaged does not hide the rest.
	}
	if err != nil {
		return ui.Fail{Err: err}
	}
	return say("No other workspace needs you.")
}
