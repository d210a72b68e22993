// Package outline is the main screen: one line for each heading, with the one
// under the cursor open. It is live, and it holds still.
package outline

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
)

// View is the outline of one workspace.
type View struct {
	list        list
	arrangement screen.Arrangement
	// page is the heading under the cursor. It is nil while there are none, and once all is done.
	page    *page
	allDone bool
	// last is where in the list the cursor was before all was done.
	last int
	// top is the first line in sight. It lies outside the outline when that keeps the cursor still.
	top           int
	width, height int
	// trail holds the headings that links were followed from, the latest last.
	trail  []review.ID
	search search
}

// New returns an outline of the workspace that the state holds.
func New() *View { return &View{width: 80} }

// Scope implements [ui.View].
func (v *View) Scope() keys.Scope { return keys.Outline }

// Init implements [ui.View].
func (v *View) Init(state *ui.State) ui.Request {
	notice := v.relist(state, "")
	return ui.Batch(notice, v.moveTo(state, screen.Start(state.Snapshot.Workspace)))
}

// Update implements [ui.View].
func (v *View) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return v.refresh(state)
	case ui.ChecksChanged:
		if v.page != nil {
			v.holdStill(func() { v.layOut(state) })
		}
	case ui.Done:
		if msg.Receipt.Changed {
			return v.goOn(state, msg.Receipt)
		}
	case ui.Reveal:
		return v.showAsked(state, msg)
	case loaded:
		v.show(state, msg)
	}
	return nil
}

// Handle implements [ui.View].
func (v *View) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	input = input.Below(len(v.banner(state, v.width)))
	switch {
	case input.Action == keys.Group:
		return v.nextGrouping(state), true
	case input.Action == keys.Filter:
		return v.askFilter(state), true
	case v.page == nil:
		return v.handleClosed(state, input)
	}
	if v.page.selection != nil && v.page.adjustSelection(input.Action) {
		v.keepInSight()
		return nil, true
	}
	if cmd, handled := v.handlePlan(state, input); handled {
		return cmd, true
	}
	if cmd, handled := v.move(state, input); handled {
		return cmd, true
	}
	switch input.Action {
	case keys.Fold:
		return v.fold(state), true
	case keys.Select:
		v.page.startSelection()
		return nil, true
	case keys.Search:
		return v.askSearch(state), true
	case keys.Open:
		return v.follow(state)
	case keys.Back:
		return v.goBack(state), true
	case keys.ShowDiff:
		return v.page.showDiff(), true
	case keys.No, keys.Note:
		if v.search.marks {
			return v.nextMatch(state, input.MatchStep()), true
		}
	default:
	}
	return nil, false
}

// refresh takes in a new state, and leaves the cursor where it is, on the screen too.
func (v *View) refresh(state *ui.State) ui.Request {
	if v.list.edition == state.Snapshot.Edition() {
		if v.page == nil {
			return nil
		}
		return v.page.load(state) // A writer has changed, so the files may have changed.
	}
	if v.page == nil {
		notice := v.relist(state, "")
		next := v.place().Changed(state.Snapshot.Workspace)
		if next.ID != "" {
			state.HoldKeys()
		}
		return ui.Batch(notice, v.moveTo(state, next))
	}
	notice := v.follows(state)
	if v.page.hasNews {
		v.showRow(v.page.newest())
	}
	return ui.Batch(notice, v.page.load(state))
}

// follows makes the list again around the open heading, which holds still.
func (v *View) follows(state *ui.State) (notice ui.Request) {
	v.holdStill(func() {
		was := v.list
		notice = v.relist(state, v.page.heading.ID())
		v.page.track(&v.list, was)
		v.layOut(state)
	})
	return notice
}

// show takes in the details of the open heading, unless they are for one that the cursor has left.
func (v *View) show(state *ui.State, msg loaded) {
	p := v.page
	if msg.page != p || msg.serial != p.loads {
		return
	}
	rows, showedNewest := len(p.rows), v.isInSight(p.newest())
	p.details = msg.details
	v.holdStill(func() { v.layOut(state) })
	if showedNewest && len(p.rows) > rows {
		v.showRow(p.newest())
	} else if p.row == 0 && len(p.rows) > rows {
		v.reveal()
	}
	if p.seeksProposal {
		p.seeksProposal = false
		v.showProposal()
	}
}

// holdStill keeps the cursor on its line of the screen through a change.
func (v *View) holdStill(change func()) {
	before := v.cursor()
	change()
	v.top += v.cursor() - before
}

// layOut makes the page's rows again, and finds the cursor among them.
func (v *View) layOut(state *ui.State) {
	v.page.proposalReview = state.ProposalReview(v.page.heading)
	v.page.setRows(layOut(v.page, state, v.width))
}
