package diffview

import (
	"cmp"
	"slices"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
)

// margin is how many lines are kept in sight beyond the cursor as it moves.
const margin = 3

// spot is a row of a file. No row has a number in the whole change, so no key waits for all of it to be read.
type spot struct{ file, row int }

// rows are a file's, or nil if it has yet to be read.
func (v *View) rows(file int) []row {
	if file >= len(v.files) || v.files[file] == nil {
		return nil
	}
	s := shape{sideBySide: v.sideBySide, width: v.width, extent: v.extent, own: v.ownTop}
	if v.extent == oneHunk {
		s.hunk = v.hunk
	}
	if step := v.change.Step; step != nil && file == 0 {
		s.message = step.Body
	}
	return v.files[file].layOut(s)
}

// current is the row under the cursor, if there are any.
func (v *View) current() (row, bool) {
	rows := v.rows(v.at.file)
	return ui.Under(ui.Cursor{Row: v.at.row}, rows), len(rows) > 0
}

// file is the one that the cursor is in, which has always been read. There must be some.
func (v *View) file() *file { return v.files[v.at.file] }

func (v *View) position() screen.Position {
	current, _ := v.current()
	return v.file().position(current, v.column)
}

// keptIndex finds a file among those that pass the filter, or else where it would be.
func (v *View) keptIndex(file int) (int, bool) {
	return slices.BinarySearchFunc(v.kept, file, func(row screen.FileRow, file int) int { return cmp.Compare(row.Index, file) })
}

// neighbour is the next file that passes the filter or, with -1, the one before. With none it is the file itself.
func (v *View) neighbour(file, by int) (int, bool) {
	i, isKept := v.keptIndex(file)
	if isKept || by < 0 {
		i += by
	}
	if i < 0 || i >= len(v.kept) {
		return file, false
	}
	return v.kept[i].Index, true
}

// beside is the row below another or, with -1, above it. A file that has yet to be read has one row.
func (v *View) beside(from spot, by int) (spot, bool) {
	if row := from.row + by; row >= 0 && row < len(v.rows(from.file)) {
		return spot{from.file, row}, true
	}
	file, found := v.neighbour(from.file, by)
	switch {
	case !found || v.extent != everyFile:
		return from, false
	case by < 0:
		return spot{file, max(len(v.rows(file))-1, 0)}, true
	}
	return spot{file, 0}, true
}

// move takes the keys that go by rows, and reports whether this is one.
func (v *View) move(state *ui.State, key keys.Action) bool {
	page := max(len(slices.Compact(slices.Clone(v.lines)))-2, 1)
	switch key {
	case keys.Up:
		v.walk(state, -1, 1)
		v.y = max(slices.Index(v.lines, v.at), min(margin, v.height/2))
	case keys.Down:
		v.walk(state, 1, 1)
		last := max(v.height-1-margin, v.height/2)
		if v.y = slices.Index(v.lines, v.at); v.y < 0 || v.y > last {
			v.y = last
		}
	case keys.PageUp:
		v.walk(state, -1, page)
	case keys.PageDown:
		v.walk(state, 1, page)
	case keys.Top:
		v.goToEnd(state, -1)
	case keys.Bottom:
		v.goToEnd(state, 1)
	default:
		return false
	}
	return true
}

// walk goes some rows down or, with -1, up. A selection stays in its file, and passes over threads.
func (v *View) walk(state *ui.State, by, rows int) {
	for rows > 0 {
		next, found := v.beside(v.at, by)
		if !found || v.selecting && next.file != v.at.file {
			return
		}
		v.need(state, next.file)
		v.at, _ = v.beside(v.at, by)
		if current, _ := v.current(); !v.selecting || current.kind != threadRow {
			rows--
		}
	}
}

func (v *View) goToEnd(state *ui.State, by int) {
	if v.extent == everyFile && !v.selecting && len(v.kept) > 0 {
		if v.at.file = v.kept[0].Index; by > 0 {
			v.at.file = v.kept[len(v.kept)-1].Index
		}
	}
	v.need(state, v.at.file)
	if v.at.row, v.y = 0, 0; by > 0 {
		v.at.row, v.y = len(v.rows(v.at.file))-1, v.height
		if current, _ := v.current(); current.kind == blankRow {
			v.at.row--
		}
	}
}

// goTo jumps to a line, and puts it in the upper part of the view. A file's own row goes to the top.
func (v *View) goTo(state *ui.State, to screen.Position) {
	if v.extent == oneFile && to.File != v.at.file {
		v.change.ShowEveryLine(v.at.file, false)
		v.forget(v.at.file)
	}
	if to.File != v.at.file || v.extent == oneHunk && to.Hunk != v.hunk {
		v.extent = everyFile
	}
	v.selecting, v.detour = v.selecting && to.File == v.at.file, nil
	v.need(state, to.File)
	v.at, v.y = spot{to.File, findRow(v.rows(to.File), codeRow, to)}, upperPart
	if to.Hunk == screen.AtFile {
		v.y = 0
	}
}

func (v *View) goToFile(state *ui.State, file int) {
	v.goTo(state, screen.Position{File: file, Hunk: screen.AtFile})
}

// stepFile goes to the next file or, with -1, the start of this one or the one before. It wraps.
func (v *View) stepFile(state *ui.State, by int) {
	file := v.at.file
	if by > 0 || v.position().Hunk == screen.AtFile {
		file = v.wrappedNeighbour(file, by)
	}
	v.goToFile(state, file)
}

func (v *View) wrappedNeighbour(file, by int) int {
	next, found := v.neighbour(file, by)
	switch {
	case found || len(v.kept) == 0:
		return next
	case by < 0:
		return v.kept[len(v.kept)-1].Index
	}
	return v.kept[0].Index
}

// stepChange goes to the start of the next run of changed lines or, with -1, the one before. It wraps.
func (v *View) stepChange(state *ui.State, by int) {
	file := v.at.file
	for turn := range len(v.kept) + 2 {
		f := v.need(state, file)
		starts := changeStarts(v.rows(file))
		if turn == 0 {
			starts = slices.DeleteFunc(starts, func(row int) bool { return (row-v.at.row)*by <= 0 })
		}
		if by < 0 {
			slices.Reverse(starts)
		}
		if len(starts) > 0 {
			v.goTo(state, f.position(v.rows(file)[starts[0]], v.column))
			return
		}
		if v.extent == everyFile {
			file = v.wrappedNeighbour(file, by)
		}
	}
}

func changeStarts(rows []row) (starts []int) {
	inRun := false
	for i, r := range rows {
		if r.isChange() && !inRun {
			starts = append(starts, i)
		}
		inRun = r.isChange() || inRun && r.kind == threadRow
	}
	return starts
}

// stepThread goes to the next thread or, with -1, the one before.
func (v *View) stepThread(state *ui.State, by int) ui.Request {
	from := screen.DiffThread{Under: v.position()}
	if current, _ := v.current(); current.kind == threadRow {
		from = current.thread.DiffThread
	}
	next, found, err := v.change.NextThread(state.Snapshot, from, by)
	if err != nil {
		return ui.Fail{Err: err}
	} else if !found {
		return ui.Say{Text: "This change has no threads."}
	}
	v.goTo(state, next.Under)
	if row := findThread(v.rows(v.at.file), next.Heading, next.Under, 0); row >= 0 {
		v.at.row, v.y, v.held, v.inList = row, upperPart, nil, false
	}
	return nil
}

// anchor is a row in terms that outlast a change to its file.
type anchor struct {
	file *file
	row  row
	at   screen.Position
	mark screen.Bookmark
}

func (v *View) anchor(row int) anchor {
	r := ui.Under(ui.Cursor{Row: row}, v.rows(v.at.file))
	at := v.file().position(r, v.column)
	return anchor{v.file(), r, at, v.change.BookmarkIn(v.file().ReviewFile, at)}
}

// find returns the row that stands for it among some, which have its line at a position.
func (a anchor) find(rows []row, at screen.Position) int {
	switch a.row.kind {
	case threadRow:
		if i := findThread(rows, a.row.thread.Heading, at, a.row.number); i >= 0 {
			return i
		}
	case stopRow:
		if i := slices.IndexFunc(rows, func(r row) bool { return r.kind == stopRow && r.number == a.row.number }); i >= 0 {
			return i
		}
	case messageRow:
		return min(a.row.number, len(rows)-1)
	default:
		return findRow(rows, a.row.kind, at)
	}
	return findRow(rows, codeRow, at)
}

// standing is where the reader is. It has no file if there are none.
type standing struct {
	cursor, selection anchor
	answered          review.ID
	y                 int
}

// detour is a spot that the cursor was put on because its line had gone, as lines do in
// the middle of a rebase. Unless the user moves, the cursor goes back when the line is back.
type detour struct {
	at   spot
	from standing
}

func (v *View) anchors(state *ui.State) standing {
	if v.detour != nil && v.detour.at == v.at {
		return v.detour.from
	}
	if _, ok := v.current(); !ok {
		return standing{}
	}
	return standing{v.anchor(v.at.row), v.anchor(v.selection), v.answered(state), v.y}
}

// holdStill makes a change to the files, and keeps the cursor and the selection on their lines.
func (v *View) holdStill(state *ui.State, change func()) {
	was := v.anchors(state)
	change()
	v.restore(state, was)
}

func (v *View) restore(state *ui.State, was standing) {
	if len(v.files) == 0 {
		v.at, v.selecting, v.detour = spot{}, false, &detour{from: was}
		return
	} else if was.cursor.file == nil {
		v.at = spot{}
		v.goToFile(state, 0)
		return
	}
	at := v.locate(state, was.cursor)
	if v.hunk = at.Hunk; v.file().Path != was.cursor.file.Path {
		v.extent, v.selecting = everyFile, false
	}
	if v.selecting {
		v.selection = was.selection.find(v.rows(at.File), v.locate(state, was.selection))
	}
	v.at.row = was.cursor.find(v.rows(at.File), at)
	v.y, v.held, v.detour = was.y, &hold{was.answered, v.at}, nil
	if v.file().Path != was.cursor.file.Path || at.Hunk == screen.AtFile && was.cursor.at.Hunk != screen.AtFile {
		v.detour = &detour{v.at, was}
	}
	// What is in sight is read now, so that nothing is missing from the next frame.
	for _, by := range []int{-1, 1} {
		for from, lines, more := v.at, 0, true; more && lines < v.height; lines++ {
			next, _ := v.beside(from, by)
			v.need(state, next.file)
			from, more = v.beside(from, by)
		}
	}
}

// locate finds an anchor's line, and makes its file the cursor's.
func (v *View) locate(state *ui.State, a anchor) screen.Position {
	v.at.file = v.change.FileOf(a.mark)
	f := v.need(state, v.at.file)
	if f.Path == a.file.Path && f.hasSameLines(a.file) {
		return screen.Position{File: f.Index, Hunk: a.at.Hunk, Line: a.at.Line}
	}
	return f.Locate(a.mark)
}
