package diffview

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

const (
	// roomForTwo is the width of code from which the sides are put side by side.
	roomForTwo = 150
	// roomForList is the width from which the list of files stays in sight, and takes a quarter within these bounds.
	roomForList, narrowestList, widestList = 100, 28, 44
	// upperPart, as the cursor's line, stands for one a third of the way down.
	upperPart = -1
)

// frame is what the last Render drew.
type frame struct {
	// body is where it put the rows: below the header, and right of the list.
	body          ui.Point
	width, height int
	sideBySide    bool
	// lines has the row on each line of the body, and listLines the file on each line of the list.
	lines     []spot
	listLines []int
	listTop   int
	// widest is about the length of the longest line of code.
	widest int
	// inSight are the headings whose titles it drew. OwnTop is the one that the view was opened for.
	inSight []review.ID
	ownTop  review.ID
}

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	listed, edge := v.listWidth(width)
	if listed < width || v.width == 0 {
		v.reshape(state, width-listed)
	}
	// Which heading stands out depends on what is in sight, so the rows are placed before anything is drawn.
	top := len(v.header(state, width))
	v.body, v.height = ui.Point{X: listed, Y: top}, max(height-top, 1)
	v.place(state)
	if listed >= width || top >= height {
		v.lines = nil
	}
	v.noteSight(state, top < height)

	lines, body := v.header(state, width), v.drawBody(state)
	for y, listLine := range v.drawList(listed, v.height, edge) {
		lines = append(lines, listLine+body[y])
	}
	lines = lines[:max(0, min(len(lines), height))]
	for y, line := range lines {
		lines[y] = ansi.Truncate(line, max(width, 0), "…")
	}
	return lines
}

// listWidth is the room that the list of files takes: none, a column with an edge, or all of it.
func (v *View) listWidth(width int) (_ int, edge string) {
	switch {
	case len(v.files) == 0:
		return 0, ""
	case width >= roomForList && (v.inList || len(v.files) > 1):
		return max(narrowestList, min(width/4, widestList)), " " + ui.Dim.Text("│")
	case v.inList:
		return width, ""
	}
	return 0, ""
}

// reshape lays the rows out for a width, and keeps the cursor and the selection on their lines.
func (v *View) reshape(state *ui.State, width int) {
	sideBySide, own := (width >= roomForTwo) != v.flipped, v.own(state)
	if width == v.width && sideBySide == v.sideBySide && own == v.ownTop {
		return
	}
	if current, ok := v.current(); ok && !v.sideBySide && current.isChange() {
		if v.column = review.NewSide; current.pair.Old >= 0 {
			v.column = review.OldSide
		}
	}
	var cursor, selection anchor
	if _, ok := v.current(); ok {
		cursor, selection = v.anchor(v.at.row), v.anchor(v.selection)
	}
	if v.width, v.sideBySide, v.ownTop = width, sideBySide, own; cursor.file != nil {
		rows := v.rows(v.at.file)
		v.at.row, v.selection = cursor.find(rows, cursor.at), selection.find(rows, selection.at)
	}
}

// place fills the body's lines with rows, outwards from the cursor's.
func (v *View) place(state *ui.State) {
	v.lines = nil
	current, ok := v.current()
	if !ok {
		return
	}
	v.at.row = min(v.at.row, len(v.rows(v.at.file))-1)
	if v.y == upperPart {
		v.y = v.height / 3
	}
	// The threads that start or go on below the cursor come into sight with it.
	own, rest := v.linesOf(state, v.at), v.rows(v.at.file)[v.at.row+1:]
	threads := slices.IndexFunc(rest, func(r row) bool { return r.kind != threadRow })
	if threads < 0 {
		threads = len(rest)
	}
	if v.y = min(v.y, v.height-len(own)-threads); current.kind != fileRow { // The first line is for the file's name.
		v.y = max(v.y, 1)
	}
	v.y = max(min(v.y, v.height-len(own)), 0)
	above := v.linesBeside(state, -1, v.y)
	below := v.linesBeside(state, 1, v.height-len(own)-len(above))
	if spare := v.height - len(own) - len(above) - len(below); spare > 0 && !slices.ContainsFunc(below, v.isUnread) {
		above = v.linesBeside(state, -1, len(above)+spare)
	}
	slices.Reverse(above)
	v.y, v.lines = len(above), slices.Concat(above, own, below)
	if v.lines = v.lines[:min(len(v.lines), v.height)]; v.y > 0 && !v.isUnread(v.lines[0]) {
		file := v.lines[0].file
		if title := slices.IndexFunc(v.rows(file), func(r row) bool { return r.kind == fileRow }); title < v.lines[0].row {
			v.lines[0].row = title
		}
	}
}

func (v *View) isUnread(at spot) bool { return v.files[at.file] == nil }

// linesOf repeats a row for each line that it takes.
func (v *View) linesOf(state *ui.State, at spot) []spot {
	if !v.wraps || v.isUnread(at) || v.rows(at.file)[at.row].kind != codeRow {
		return []spot{at}
	}
	return slices.Repeat([]spot{at}, len(v.drawRow(state, at, false)))
}

// linesBeside returns up to a number of lines below the cursor's row or, with -1, above it. The nearest is first.
func (v *View) linesBeside(state *ui.State, by, count int) (lines []spot) {
	for at, more := v.beside(v.at, by); more && len(lines) < count; at, more = v.beside(at, by) {
		lines = append(lines, v.linesOf(state, at)...)
	}
	return lines[:max(min(len(lines), count), 0)]
}

// noteSight records which headings are on screen, and which of them with all their words.
func (v *View) noteSight(state *ui.State, hasHeader bool) {
	if v.inSight = nil; hasHeader && v.ownTop != "" {
		v.inSight = append(v.inSight, v.ownTop)
	}
	var begun *thread
	for _, at := range v.lines {
		if v.isUnread(at) || v.rows(at.file)[at.row].kind != threadRow {
			continue
		}
		r := v.rows(at.file)[at.row]
		if r.number == 0 {
			begun, v.inSight = r.thread, append(v.inSight, r.thread.Heading)
		}
		if r.isLast && r.thread == begun {
			if state.HasUndrawnWords(begun.doc.Heading) && v.answered(state) == begun.Heading {
				state.HoldKeys()
			}
			state.NoteDrawn(begun.doc.Heading)
		}
	}
}

// drawBody returns exactly as many lines as the body has.
func (v *View) drawBody(state *ui.State) []string {
	lines := make([]string, v.height)
	if _, ok := v.current(); !ok {
		copy(lines, v.drawNothing())
		return lines
	}
	from, to := v.picked()
	v.widest = 0
	for y := 0; y < len(v.lines); {
		at, count := v.lines[y], 1
		for y+count < len(v.lines) && v.lines[y+count] == at {
			count++
		}
		drawn := v.drawRow(state, at, at.file == v.at.file && from <= at.row && at.row <= to)
		if y < v.y { // A wrapped row above the cursor loses its start.
			drawn = drawn[max(len(drawn)-count, 0):]
		}
		copy(lines[y:y+count], drawn)
		y += count
	}
	return lines
}

// drawNothing says why there are no rows.
func (v *View) drawNothing() []string {
	style, text := ui.Dim, "Reading the diff…"
	if v.change != nil {
		text = v.change.WhyEmpty()
	} else if v.err != nil {
		style, text = ui.Red, "This diff cannot be shown: "+v.err.Error()
	}
	return append([]string{""}, ui.Note(style, text, v.width, v.height)...)
}
