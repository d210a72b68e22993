package diffview

import (
	"cmp"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// spot is a line on one side of a file. Line 0 of the new side is the file as a whole.
type spot struct {
	file *file
	side review.Side
	line int
}

// marks says which heading points at each line.
type marks struct {
	headings map[spot]review.ID
	files    map[*file]bool
	// others means that some are not of the heading that the view was opened for.
	others bool
	// err is why some may be missing.
	err error
}

func (m marks) onLine(f *file, line view.CodeLine) review.ID {
	for _, side := range []review.Side{review.NewSide, review.OldSide} {
		if number := line.Number(side); number > 0 && m.headings[spot{f, side, number}] != "" {
			return m.headings[spot{f, side, number}]
		}
	}
	return ""
}

func (m marks) onRow(r row) review.ID {
	if r.kind == fileRow {
		return m.headings[spot{file: r.file}]
	}
	return cmp.Or(m.onLine(r.file, r.on(review.NewSide)), m.onLine(r.file, r.on(review.OldSide)))
}

// findMarks places every heading in a document. Where several point at one
// line, it goes to the view's own heading, or else to the first of the walk.
func findMarks(doc *document, repo *workspace.Repo, snapshot *workspace.Snapshot) marks {
	if snapshot == nil || len(doc.files) == 0 || doc.isProposal() { // No key there may go to another heading.
		return marks{}
	}
	m := marker{
		marks: marks{headings: map[spot]review.ID{}, files: map[*file]bool{}},
		doc:   doc, locate: code.Locator(repo), byPath: map[string]*file{},
	}
	for _, f := range doc.files {
		m.byPath[f.Path], m.byPath[f.OldPath] = f, cmp.Or(m.byPath[f.OldPath], f)
	}
	headings := slices.Concat(snapshot.Walk(), snapshot.Headings())
	if own, ok := headingIn(snapshot, doc.heading); ok {
		m.own, headings = own.Top().ID(), slices.Insert(headings, 0, own.Top())
	}
	done := map[review.ID]bool{}
	for _, heading := range headings {
		if done[heading.ID()] {
			continue
		}
		done[heading.ID()] = true
		for _, part := range append(heading.Entries(), heading) {
			for _, at := range part.Body().Places {
				m.add(part, at)
			}
		}
	}
	return m.marks
}

type marker struct {
	marks
	doc    *document
	own    review.ID
	locate view.Locator
	byPath map[string]*file
}

func (m *marker) add(heading review.Heading, at review.Place) {
	f := m.byPath[at.Path]
	if f == nil {
		return
	}
	if at.Line == 0 {
		m.set(spot{file: f}, heading)
	} else if at, ok := m.translate(heading, at, f); ok {
		for line := at.Line; line <= min(at.LastLine(), f.last); line++ {
			m.set(spot{f, at.Side, line}, heading)
		}
	}
}

func (m *marker) set(at spot, heading review.Heading) {
	if id := heading.Top().ID(); m.headings[at] == "" {
		m.headings[at], m.files[at.file], m.others = id, true, m.others || id != m.own
	}
}

// translate numbers a place as the document does, and reports whether it can.
func (m *marker) translate(heading review.Heading, at review.Place, f *file) (review.Place, bool) {
	change := m.doc.change
	if m.doc.since {
		change.Tip = review.Worktree
	}
	at, found, err := view.InDiff(heading, at, f.DiffFile, change, m.locate)
	m.err = cmp.Or(m.err, err)
	return at, found
}
