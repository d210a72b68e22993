package outline

import (
	"slices"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
)

// This file keeps the newest words of the open heading in sight, and records when they have been.

// newest is the first row of the heading's newest words, or -1 while they are folded away.
func (p *page) newest() int {
	if !p.open {
		return -1
	}
	id := screen.Newest(p.heading).ID()
	return slices.IndexFunc(p.rows, func(r row) bool { return r.key.owner == id })
}

func (v *View) isInSight(row int) bool {
	line := v.start() + row
	return row >= 0 && line >= v.top && line < v.top+v.height
}

// noteDrawn tells the state once the newest words are on screen. If they came while the heading was open, keys wait for them to be read.
func (v *View) noteDrawn(state *ui.State) {
	p := v.page
	if !v.isInSight(p.newest()) {
		return
	}
	if p.hasNews {
		state.HoldKeys()
	}
	p.hasNews = false
	state.NoteDrawn(p.heading)
}

// showRow scrolls to a row and what follows it. The cursor moves only if the row could not be seen otherwise.
func (v *View) showRow(row int) {
	p := v.page
	if p.row == 0 && !v.isInSight(len(p.rows)-1) {
		v.reveal()
	}
	if row >= 0 && !v.isInSight(row) {
		p.row, p.selection = row, nil
		v.reveal()
	}
}

// showProposal scrolls to the first lines of a proposal's diff.
func (v *View) showProposal() {
	rows := v.page.rows
	v.showRow(slices.IndexFunc(rows, func(r row) bool { return r.proposed != "" }))
	v.showRow(slices.IndexFunc(rows, func(r row) bool { return r.proposed != "" && r.isCode() }))
}

// showAsked opens a heading at what the user must read before a key counts.
func (v *View) showAsked(state *ui.State, what ui.Reveal) ui.Request {
	if _, found := v.list.get(what.ID); !found {
		return nil
	}
	if v.place().ID != what.ID {
		v.open(state, what.ID)
	}
	p := v.page
	p.open, p.folded, p.seeksProposal = true, false, what.Proposal
	v.layOut(state)
	if !what.Proposal {
		v.showRow(p.newest())
	}
	return p.load(state)
}
