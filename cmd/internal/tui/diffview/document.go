package diffview

import (
	"cmp"
	"math"

	"git-ws/cmd/internal/syntax"
	"git-ws/cmd/internal/tui/code"
	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/view"
)

// layout is how the two sides are arranged.
type layout int

const (
	oneColumn layout = iota
	sideBySide
	layouts
)

// document is a listing laid out in rows. Nothing changes it once it is made, so commands may read it.
type document struct {
	*reviewcode.Listing
	files          []*file
	added, removed int
	sheets         [layouts]sheet
}

type file struct {
	view.DiffFile
	index int
	// last is the highest line number on either side.
	last int
}

// oneSided reports whether a second column would be empty.
func (f *file) oneSided() bool { return f.Status == view.FileAdded || f.Status == view.FileDeleted }

func (f *file) digits() int { return max(code.Digits(f.last), 2) }

type hunk struct {
	view.Hunk
	// partners holds for each line the one across from it, or [view.None].
	partners []int
}

// sheet is a document's rows in one layout.
type sheet struct {
	rows []row
	// files and changes are the rows at which each file, and each run of changed lines, starts.
	files, changes []int
}

type rowKind uint8

const (
	fileRow rowKind = iota
	noteRow         // says why a file has no hunks
	hunkRow
	codeRow
	blankRow
)

type row struct {
	kind rowKind
	file *file
	hunk *hunk
	// pair picks a code row's lines out of its hunk.
	pair view.Pair
}

// on is the row's line on one side, or the zero line.
func (r row) on(side review.Side) view.CodeLine {
	if i := r.index(side); r.kind == codeRow && i != view.None {
		return r.hunk.Lines[i]
	}
	return view.CodeLine{}
}

func (r row) index(side review.Side) int {
	if side == review.OldSide {
		return r.pair.Old
	}
	return r.pair.New
}

// line is the row's new line, or else its old one.
func (r row) line() view.CodeLine { return cmp.Or(r.on(review.NewSide), r.on(review.OldSide)) }

// place is the row's line in one column, or else in the other, or else its file.
func (r row) place(column review.Side) review.Place {
	line := cmp.Or(r.on(column), r.line())
	if line.New == 0 && (line.Old > 0 || r.file.Status == view.FileDeleted) {
		return review.Place{Path: r.file.Path, Line: line.Old, Side: review.OldSide}
	}
	return review.Place{Path: r.file.Path, Line: line.New}
}

func newDocument(listing *reviewcode.Listing) *document {
	d := &document{Listing: listing}
	for i, diff := range listing.Files {
		f := &file{DiffFile: diff, index: i}
		d.files, d.added, d.removed = append(d.files, f), d.added+f.Added, d.removed+f.Removed
		for layout := range layouts {
			d.sheets[layout].addFile(f)
		}
		for _, lines := range f.Hunks {
			d.layHunk(f, &hunk{Hunk: lines, partners: make([]int, len(lines.Lines))})
		}
	}
	if len(d.files) > 0 { // A lexer is compiled on first use, which would hold up the screen.
		syntax.Highlight(cmp.Or(d.At.Path, d.files[0].Path), nil)
	}
	return d
}

func (d *document) layHunk(f *file, h *hunk) {
	for layout := range layouts {
		if d.Scope != reviewcode.WholeFile {
			d.sheets[layout].rows = append(d.sheets[layout].rows, row{kind: hunkRow, file: f, hunk: h})
		}
	}
	for pair := range view.Pairs(h.Lines) {
		d.sheets[sideBySide].addCode(row{codeRow, f, h, pair})
		if pair.Old != view.None {
			h.partners[pair.Old] = pair.New
		}
		if pair.New != view.None {
			h.partners[pair.New] = pair.Old
		}
	}
	for i, line := range h.Lines {
		pair := view.Pair{Old: i, New: i}
		switch line.Mark {
		case view.Added:
			pair.Old = view.None
		case view.Removed:
			pair.New = view.None
		default:
		}
		d.sheets[oneColumn].addCode(row{codeRow, f, h, pair})
		f.last = max(f.last, line.Old, line.New)
	}
}

func (s *sheet) addFile(f *file) {
	if len(s.rows) > 0 {
		s.rows = append(s.rows, row{kind: blankRow, file: s.rows[len(s.rows)-1].file})
	}
	s.files = append(s.files, len(s.rows))
	s.rows = append(s.rows, row{kind: fileRow, file: f})
	if len(f.Hunks) == 0 {
		s.rows = append(s.rows, row{kind: noteRow, file: f})
	}
}

func (s *sheet) addCode(r row) {
	changed := func(r row) bool { return r.kind == codeRow && r.pair.Old != r.pair.New }
	if changed(r) && !changed(s.rows[len(s.rows)-1]) {
		s.changes = append(s.changes, len(s.rows))
	}
	s.rows = append(s.rows, r)
}

// extent is the rows of a file, from start up to end.
func (s sheet) extent(f *file) (start, end int) {
	if f.index+1 < len(s.files) {
		return s.files[f.index], s.files[f.index+1]
	}
	return s.files[f.index], len(s.rows)
}

// find returns the row nearest to a place, or the first if its file is not there.
func (s sheet) find(at review.Place) int {
	for _, first := range s.files {
		if f := s.rows[first].file; at.Path != "" && (f.Path == at.Path || f.OldPath == at.Path) {
			return s.findIn(f, at)
		}
	}
	return 0
}

func (s sheet) findIn(f *file, at review.Place) int {
	best, end := s.extent(f)
	for i, least := best, math.MaxInt; i < end && at.Line > 0; i++ {
		number := s.rows[i].on(at.Side).Number(at.Side)
		if number == 0 {
			continue
		}
		distance := max(number-at.Line, at.Line-number)
		if distance > least {
			break
		}
		best, least = i, distance
	}
	return best
}

// findAgain returns the row that stands for one of another sheet, whose file may have been edited since.
func (s sheet) findAgain(was row, column review.Side) int {
	if was.kind == hunkRow && len(was.hunk.Lines) > 0 {
		was.kind, was.pair = codeRow, view.Pair{}
		return max(s.findAgain(was, column)-1, 0)
	}
	line := cmp.Or(was.on(column), was.line())
	if line.Old > 0 { // Edits do not change that number.
		return s.find(review.Place{Path: was.file.Path, Line: line.Old, Side: review.OldSide})
	}
	const furthest = 1000
	at := s.find(was.place(column))
	for away := 0; line.New > 0 && away < furthest; away++ {
		for _, i := range []int{at + away, at - away} {
			if i < 0 || i >= len(s.rows) || s.rows[i].file.Path != was.file.Path {
				continue
			}
			if now := s.rows[i].on(review.NewSide); now.Mark == view.Added && now.Text == line.Text {
				return i
			}
		}
	}
	return at
}
