package diffview

import (
	"cmp"
	"slices"

	"git-ws/cmd/internal/tui/code"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// file is one of the change's, with all that is drawn in it.
type file struct {
	screen.ReviewFile
	screen.InTour
	threads []*thread
	// err is why its lines, or some of its threads, are missing.
	err error
	// pairs line up the two sides of each hunk, and partners hold for each line the one across from it, or [view.None].
	pairs    [][]view.Pair
	partners [][]int
	// digits is the width of its line numbers.
	digits int
	// rows are laid out for a shape, when they are first needed in it.
	rows  []row
	shape shape
}

// read returns the files from one index up to another. Either may be out of range.
func (s source) read(change *screen.Review, from, to int) []*file {
	from, to = max(from, 0), min(to, len(change.Files))
	lines, err := change.Read(from, to)
	switch {
	case err != nil && to-from > 1: // One file must not hide its neighbours.
		return slices.Concat(s.read(change, from, from+1), s.read(change, from+1, to))
	case err != nil:
		return []*file{{ReviewFile: screen.ReviewFile{ChangedFile: change.Files[from], Index: from}, InTour: change.InTour(from), err: err}}
	}
	keepErr := change.Keep(lines...)
	files := make([]*file, len(lines))
	for i, each := range lines {
		files[i] = newFile(each)
		files[i].InTour = change.InTour(each.Index)
		files[i].threads, err = s.threads(change, each.Index)
		files[i].err = cmp.Or(err, keepErr)
	}
	return files
}

func newFile(lines screen.ReviewFile) *file {
	f, last := &file{ReviewFile: lines}, 0
	for _, hunk := range f.Hunks {
		pairs, partners := slices.Collect(view.Pairs(hunk.Lines)), make([]int, len(hunk.Lines))
		for _, pair := range pairs {
			if pair.Old != view.None {
				partners[pair.Old], last = pair.New, max(last, hunk.Lines[pair.Old].Old)
			}
			if pair.New != view.None {
				partners[pair.New], last = pair.Old, max(last, hunk.Lines[pair.New].New)
			}
		}
		f.pairs, f.partners = append(f.pairs, pairs), append(f.partners, partners)
	}
	f.digits = max(code.Digits(last), 3)
	return f
}

// oneSided reports whether a second column would be empty.
func (f *file) oneSided() bool {
	return !f.OnlyNew && (f.Status == view.FileAdded || f.Status == view.FileDeleted)
}

// hasSameLines reports whether two were made from one reading of a file.
func (f *file) hasSameLines(other *file) bool {
	return len(f.Hunks) == len(other.Hunks) && (len(f.Hunks) == 0 || &f.Hunks[0] == &other.Hunks[0])
}

type rowKind uint8

const (
	fileRow    rowKind = iota
	messageRow         // of a commit, above its first file
	stopRow            // has the words of a tour's stop
	noteRow            // says why a file has no hunks
	hunkRow
	codeRow
	threadRow
	blankRow
)

type row struct {
	kind rowKind
	// hunk is [screen.AtFile] above the first. Pair picks out of it the lines that the row has, or is beside.
	hunk int
	pair view.Pair
	// words are those of a row that is not code.
	*words
}

// words are one line of a thread or a message.
type words struct {
	drawn  string
	thread *thread
	entry  review.ID
	// number counts the rows of the thread, or of the message.
	number int
	isLast bool
}

func (r row) index(side review.Side) int {
	if side == review.OldSide {
		return r.pair.Old
	}
	return r.pair.New
}

func (r row) isChange() bool { return r.kind == codeRow && r.pair.Old != r.pair.New }

// has reports whether the row has a line, or is beside it.
func (r row) has(at screen.Position) bool {
	return r.hunk == at.Hunk && (at.Hunk == screen.AtFile || r.pair.Old == at.Line || r.pair.New == at.Line)
}

// on is a row's line on one side, or the zero line. A thread has that of the row above it.
func (f *file) on(r row, side review.Side) view.CodeLine {
	if i := r.index(side); (r.kind == codeRow || r.kind == threadRow) && r.hunk != screen.AtFile && i != view.None {
		return f.Hunks[r.hunk].Lines[i]
	}
	return view.CodeLine{}
}

// position is a row's line in one column, or else in the other.
func (f *file) position(r row, column review.Side) screen.Position {
	line := r.index(column)
	if line == view.None {
		line = max(r.pair.Old, r.pair.New)
	}
	return screen.Position{File: f.Index, Hunk: r.hunk, Line: line}
}

// shape is all that a file's rows depend on.
type shape struct {
	sideBySide bool
	width      int
	extent     extent
	hunk       int
	// own is the heading that the view was opened for, and message what stands above the file.
	own     review.ID
	message string
}

// layOut returns the file's rows.
func (f *file) layOut(s shape) []row {
	if f.rows != nil && f.shape == s {
		return f.rows
	}
	f.rows, f.shape = messageRows(s.message, s.width), s
	title := len(f.rows)
	f.addWithThreads(row{kind: fileRow, hunk: screen.AtFile})
	f.rows = slices.Insert(f.rows, title+1, stopRows(f.Stops, s.width)...)
	if f.err != nil || len(f.Hunks) == 0 && !f.Folded {
		f.rows = append(f.rows, row{kind: noteRow, hunk: screen.AtFile})
	}
	for h := range f.Hunks {
		if s.extent != oneHunk || h == s.hunk || s.hunk == screen.AtFile {
			f.layHunk(h)
		}
	}
	if last := f.rows[len(f.rows)-1]; last.kind != fileRow && s.extent == everyFile {
		f.rows = append(f.rows, row{kind: blankRow, hunk: last.hunk, pair: last.pair})
	}
	return f.rows
}

func (f *file) layHunk(h int) {
	if f.shape.extent != oneFile || len(f.Hunks) > 1 {
		f.rows = append(f.rows, row{kind: hunkRow, hunk: h})
	}
	if f.shape.sideBySide {
		for _, pair := range f.pairs[h] {
			f.addWithThreads(row{kind: codeRow, hunk: h, pair: pair})
		}
		return
	}
	for i, line := range f.Hunks[h].Lines {
		pair := view.Pair{Old: i, New: i}
		switch line.Mark {
		case view.Added:
			pair.Old = view.None
		case view.Removed:
			pair.New = view.None
		default:
		}
		f.addWithThreads(row{kind: codeRow, hunk: h, pair: pair})
	}
}

func (f *file) addWithThreads(r row) {
	f.rows = append(f.rows, r)
	for _, t := range f.threads {
		if r.has(t.Under) {
			for _, line := range t.layOut(f.shape.width-threadIndent, t.Heading == f.shape.own) {
				f.rows = append(f.rows, row{threadRow, r.hunk, r.pair, line})
			}
		}
	}
}

// findRow returns the row of a kind at a line, or else that line's own, or else the file's.
func findRow(rows []row, kind rowKind, at screen.Position) int {
	for _, kind := range []rowKind{kind, codeRow} {
		if i := slices.IndexFunc(rows, func(r row) bool { return r.kind == kind && r.has(at) }); i >= 0 {
			return i
		}
	}
	return slices.IndexFunc(rows, func(r row) bool { return r.kind == fileRow })
}

// findThread returns the row of a heading's thread that is nearest to a line and to a row of it, or -1.
func findThread(rows []row, heading review.ID, under screen.Position, number int) int {
	best := -1
	for i, r := range rows {
		if r.kind == threadRow && r.thread.Heading == heading && r.number <= number && (best < 0 || r.has(under) || r.thread == rows[best].thread) {
			best = i
		}
	}
	return best
}
