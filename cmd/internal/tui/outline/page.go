package outline

import (
	"context"
	"slices"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

// page is the heading under the cursor, with all that lasts only while the cursor is on it.
type page struct {
	heading review.Heading
	at      int // in the list
	// dropped means that it is gone from the workspace, and shown as it last was.
	dropped bool
	// lostEntry was under the cursor when another's write took it. Keys are still meant for it.
	lostEntry review.ID
	// hasNews means that new words have come since the heading was opened, and have not been drawn.
	hasNews bool
	// seeksProposal means that its diff is to be scrolled to, once that is loaded.
	seeksProposal bool

	open bool
	// folded means that the user closed it, so it does not open by itself.
	folded bool
	// earlier unfolds every entry. Those in said stay in sight without that.
	earlier bool
	said    map[review.ID]bool

	rows      []row
	row       int
	selection *selection

	// proposalReview is nil unless the heading has a proposal to decide on.
	proposalReview *ui.ProposalReview

	plan shownPlan

	details details
	// loads counts the loads of details that were started, and cancel stops the last.
	loads  int
	cancel context.CancelFunc
}

func newPage(l *list, at int) *page {
	p := &page{heading: l.headings[at], at: at, said: map[review.ID]bool{}, cancel: func() {}}
	p.take()
	return p
}

// track finds the heading in a new list.
func (p *page) track(l *list, was list) {
	at, found := l.inFile[p.heading.ID()]
	if !found {
		p.at, p.dropped = l.keep(p.heading, was.headings[:p.at]), true
		return
	}
	now := l.headings[at]
	p.hasNews = p.hasNews || ui.WordsOf(now) != ui.WordsOf(p.heading)
	p.heading, p.at, p.dropped = now, at, false
	p.take()
}

// take shows what there is to read in the heading as it is now. It hides nothing that was in sight.
func (p *page) take() {
	p.open = p.open || !p.folded && (p.heading.State().Turn() != review.WritersTurn || p.heading.FromTeammate())
	for _, entry := range slices.Backward(p.heading.Entries()) {
		if entry.Kind() == review.AnswerKind || entry.IsResult() {
			p.said[entry.ID()] = true
			break
		}
	}
}

func (p *page) shows(entry review.Heading) bool { return p.earlier || p.isSaid(entry) }

func (p *page) isSaid(entry review.Heading) bool {
	return p.said[entry.ID()] || entry.IsPending() // Nothing is accepted while folded away.
}

func (p *page) current() row { return p.rows[p.row] }

// setRows replaces the rows, and keeps the cursor and the selection on theirs.
func (p *page) setRows(rows []row) {
	old := p.rows
	p.rows = rows
	if old == nil {
		return
	}
	was := old[p.row]
	row, found := p.find(was.key, was.from)
	p.row = row
	if !found && was.owner.IsEntry() && !slices.ContainsFunc(p.heading.Entries(), func(entry review.Heading) bool { return entry.ID() == was.key.owner }) {
		p.lostEntry = was.key.owner
	}
	if p.selection != nil {
		anchor := old[p.selection.anchor]
		p.selection.anchor, _ = p.find(anchor.key, anchor.from)
		if !found || p.current().text != was.text {
			p.selection = nil
		}
	}
}

// find returns the row that holds a byte of an item's text, or else the title's.
func (p *page) find(key rowKey, offset int) (int, bool) {
	for i, row := range slices.Backward(p.rows) {
		if row.key == key && row.from <= offset {
			return i, true
		}
	}
	return 0, false
}

// stop returns the nearest row that is not a gap, going one way from a row.
func (p *page) stop(from, step int) (int, bool) {
	for i := from; i >= 0 && i < len(p.rows); i += step {
		if p.rows[i].key.part != gapPart {
			return i, true
		}
	}
	return 0, false
}
