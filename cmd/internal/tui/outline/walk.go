package outline

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// arrive lands on the first thing of the walk, or else on the first heading.
func (v *View) arrive(state *ui.State) ui.Request {
	if len(v.list.walk) > 0 {
		return v.goTo(state, v.list.inFile[v.list.walk[0]])
	}
	return v.goTo(state, 0)
}

// next returns what follows the cursor in a walk that is not empty.
func (v *View) next() review.ID {
	if i := slices.IndexFunc(v.page.ahead, v.list.waits); i >= 0 {
		return v.page.ahead[i]
	}
	return v.list.walk[0]
}

// previous is the opposite of next.
func (v *View) previous() review.ID {
	for _, id := range slices.Backward(v.page.behind) {
		if v.list.waits(id) {
			return id
		}
	}
	return v.list.walk[len(v.list.walk)-1]
}

func (v *View) walk(state *ui.State, pick func() review.ID) ui.Request {
	if len(v.list.walk) == 0 {
		return say("Nothing waits on you.")
	}
	return v.goTo(state, v.list.inFile[pick()])
}

// goOn moves to what comes next, after an act of the user's that has dealt with the heading under the cursor.
func (v *View) goOn(state *ui.State, event review.Event) ui.Request {
	p := v.page
	if p == nil {
		return nil
	}
	p.slipped, p.selection = false, nil
	dealtWith := slices.Contains(view.DealtWith(event), p.heading.ID())
	switch event.Verb {
	case review.Dropped, review.Cleaned, review.Undid:
		dealtWith = p.dropped
	case review.Reordered:
		v.followMove(event)
	default:
	}
	if !dealtWith {
		return nil
	}
	if at, found := v.nextSettled(); found {
		return v.goTo(state, at)
	}
	if len(v.list.walk) == 0 {
		return v.goTo(state, p.at)
	}
	return v.walk(state, v.next)
}

// followMove lets the heading be seen to move, which holding still would hide.
func (v *View) followMove(event review.Event) {
	if review.Direction(event.Detail) == review.Up {
		v.top++
	} else {
		v.top--
	}
	v.keepInSight()
}

// nextSettled finds where to go after dropping a settled question.
func (v *View) nextSettled() (int, bool) {
	if !v.page.dropped || v.page.heading.State() != review.Done {
		return 0, false
	}
	count := len(v.list.headings)
	for i := 1; i < count; i++ {
		if at := (v.page.at + i) % count; v.list.headings[at].State() == review.Done {
			return at, true
		}
	}
	return 0, false
}

// nextWorkspace goes to the next workspace, by name, in which something waits on the user.
func nextWorkspace(state *ui.State) ui.Request {
	repo, here := state.Repo, state.Workspace.Name()
	return ui.Load(func() tea.Msg {
		names, err := repo.Names()
		if err != nil {
			return ui.Fail{Err: err}
		}
		var none tea.Msg = ui.Say{Text: "No other workspace needs you."}
		at := slices.Index(names, here)
		for _, name := range slices.Concat(names[at+1:], names[:max(at, 0)]) {
			if needed, err := needsUser(repo, name); err != nil {
				none = ui.Fail{Err: err} // One that is damaged does not hide the rest.
			} else if needed {
				return ui.Switch{Name: name}
			}
		}
		return none
	})
}

func needsUser(repo *workspace.Repo, name workspace.Name) (bool, error) {
	ws, err := repo.Select(string(name))
	if err != nil {
		return false, err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return false, err
	}
	return len(snapshot.Walk()) > 0, nil
}
