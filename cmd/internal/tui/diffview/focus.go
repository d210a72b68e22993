package diffview

import (
	"cmp"
	"slices"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// This file says what a key applies to: which lines, and which heading.

// hold keeps answers going to one heading until the cursor moves, so that
// another's write cannot put a different one under a key.
type hold struct {
	heading review.ID
	at      spot
}

// picked is the first and the last of the rows that are selected, or else the cursor's.
func (v *View) picked() (first, last int) {
	end := len(v.rows(v.at.file)) - 1
	at := min(v.at.row, end)
	if !v.selecting {
		return at, at
	}
	return min(at, v.selection), min(max(at, v.selection), end)
}

// pickedColumn is the cursor's column, unless the picked rows have lines only in the other.
func (v *View) pickedColumn() review.Side {
	first, last := v.picked()
	hasLine := func(r row) bool { return v.file().on(r, v.column) != view.CodeLine{} }
	if slices.ContainsFunc(v.rows(v.at.file)[first:last+1], hasLine) == (v.column == review.OldSide) {
		return review.OldSide
	}
	return review.NewSide
}

// lineOf is the line of a row that can be picked: side by side, the one in a column.
func (v *View) lineOf(r row, column review.Side) view.CodeLine {
	if v.sideBySide {
		return v.file().on(r, column)
	}
	return cmp.Or(v.file().on(r, review.NewSide), v.file().on(r, review.OldSide))
}

// selected is the code of the picked rows. In a thread, that is the line above it.
func (v *View) selected() *code.Selection {
	rows, column := v.rows(v.at.file), v.pickedColumn()
	first, last := v.picked()
	for first > 0 && rows[first].kind == threadRow {
		first--
	}
	linesIn := func(from, to int) (lines []view.CodeLine) {
		for _, r := range rows[max(from, 0):min(to, len(rows))] {
			if line := v.lineOf(r, column); r.kind == codeRow && line != (view.CodeLine{}) {
				lines = append(lines, line)
			}
		}
		return lines
	}
	const around = 4 * code.Surroundings // Threads take some of the rows.
	before, picked := linesIn(first-around, first), linesIn(first, last+1)
	lines := slices.Concat(before, picked, linesIn(last+1, last+1+around))
	return v.change.Source(v.file().DiffFile).Select(lines, len(before), len(before)+len(picked)-1)
}

// Focus implements [ui.View].
func (v *View) Focus(state *ui.State) ui.Focus {
	focus := ui.Focus{Heading: v.answered(state)}
	if v.change != nil && v.change.IsUnderReview() {
		focus.Change = v.seenDigest(state)
	}
	current, ok := v.current()
	if !ok {
		return focus
	}
	if focus.Code = v.selected(); current.kind == codeRow {
		focus.Line = v.lineOf(current, v.pickedColumn()).Text
	}
	if current.kind == threadRow && current.thread.Heading == focus.Heading {
		focus.Entry = current.entry
	}
	if v.change.IsProposal() {
		focus.Proposed = v.file().Path
	}
	return focus
}

// answered is the heading that the cursor is on or under, or else the one that the
// view was opened for. It is "" unless that heading's title was in the last frame.
func (v *View) answered(state *ui.State) review.ID {
	id := v.nearest(state)
	if v.held != nil && v.held.at == v.at {
		id = v.held.heading
	} else {
		v.held = nil
	}
	if !slices.Contains(v.inSight, id) {
		return ""
	}
	return id
}

func (v *View) nearest(state *ui.State) review.ID {
	own := v.own(state)
	current, ok := v.current()
	if !ok {
		return own
	} else if current.kind == threadRow {
		return current.thread.Heading
	}
	var pointing []review.ID
	for _, t := range v.file().threads {
		isOnFile := current.kind == fileRow && t.At.Line == 0
		if isOnFile || t.pointsAt(v.file().on(current, t.At.Side)) {
			pointing = append(pointing, t.Heading)
		}
	}
	switch heading, found := v.headings.find(state.Snapshot, own); {
	case slices.Contains(pointing, own):
		return own
	case len(pointing) > 0:
		return pointing[0]
	case found && v.change.IsAway(heading, v.file().DiffFile):
		return ""
	}
	return own
}

// own is the question or the fact that the view was opened for, if any.
func (v *View) own(state *ui.State) review.ID {
	if heading, ok := v.headings.find(state.Snapshot, v.asked.Heading); ok {
		return heading.Top().ID()
	}
	return v.asked.Heading
}
