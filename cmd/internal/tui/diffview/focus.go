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

// current is the row under the cursor, if there are any.
func (v *View) current() (row, bool) { return ui.Under(v.cursor, v.rows()), len(v.rows()) > 0 }

// picked is the first and the last of the rows that are selected, or else the cursor's.
func (v *View) picked() (first, last int) {
	if !v.selecting {
		at := max(0, min(v.cursor.Row, len(v.rows())-1))
		return at, at
	}
	start, end := v.sheet().extent(v.rows()[v.selection].file)
	at := max(start, min(v.cursor.Row, end-1))
	return min(at, v.selection), max(at, v.selection)
}

// pickedColumn is the cursor's column, unless the picked rows have lines only in the other.
func (v *View) pickedColumn() review.Side {
	first, last := v.picked()
	hasLine := func(r row) bool { return r.on(v.column) != view.CodeLine{} }
	if slices.ContainsFunc(v.rows()[first:last+1], hasLine) == (v.column == review.OldSide) {
		return review.OldSide
	}
	return review.NewSide
}

// lineOf is the line of a row that can be picked: side by side, the one in a column.
func (v *View) lineOf(r row, column review.Side) view.CodeLine {
	if v.layout == sideBySide {
		return r.on(column)
	}
	return r.line()
}

// selected is the code of the picked rows, of which there must be some.
func (v *View) selected() *code.Selection {
	rows, column := v.rows(), v.pickedColumn()
	first, last := v.picked()
	start, end := v.sheet().extent(rows[first].file)
	linesIn := func(from, to int) (lines []view.CodeLine) {
		for _, r := range rows[max(from, start):min(to, end)] {
			if line := v.lineOf(r, column); line != (view.CodeLine{}) {
				lines = append(lines, line)
			}
		}
		return lines
	}
	before, picked := linesIn(first-code.Surroundings, first), linesIn(first, last+1)
	lines := slices.Concat(before, picked, linesIn(last+1, last+1+code.Surroundings))
	return v.doc.Source(rows[first].file.DiffFile).Select(lines, len(before), len(before)+len(picked)-1)
}

// Focus implements [ui.View].
func (v *View) Focus(state *ui.State) ui.Focus {
	var focus ui.Focus
	if !v.cramped {
		focus.Heading = v.answered(state)
	}
	if current, ok := v.current(); ok {
		focus.Line, focus.Code = v.lineOf(current, v.pickedColumn()).Text, v.selected()
		if v.doc.isProposal() {
			focus.Proposed = current.file.Path
		}
	}
	return focus
}

// answered is the heading that points at the cursor's line, or else the one that
// the view was opened for. That one is out of sight in a file that it is not about.
func (v *View) answered(state *ui.State) review.ID {
	if v.held != nil && v.held.row == v.cursor.Row {
		return v.held.heading
	}
	v.held = nil
	current, ok := v.current()
	if !ok {
		return v.own(state)
	}
	if id := v.markOn(current); id != "" || v.marks.IsAway(current.file.Path) {
		return id
	}
	return v.own(state)
}

// markOn is the first heading that points at a row, if any does.
func (v *View) markOn(r row) review.ID {
	var ids []review.ID
	for _, line := range []view.CodeLine{r.on(v.column), r.on(review.NewSide), r.on(review.OldSide)} {
		if r.kind == fileRow || line != (view.CodeLine{}) {
			ids = append(ids, v.marks.OnLine(r.file.Path, line)...)
		}
	}
	return cmp.Or(ids...)
}

// own is the question or the fact that the view was opened for, if any.
func (v *View) own(state *ui.State) review.ID {
	if heading, ok := v.headings.find(state.Snapshot, v.asked.Heading); ok {
		return heading.Top().ID()
	}
	return v.asked.Heading
}
