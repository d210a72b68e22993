package code

import (
	"cmp"
	"slices"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// OutOfSight is why a key for answering does nothing in a file that [Marks.IsAway] reports.
const OutOfSight = "The question is about another file, so nothing was sent."

// Marks say which headings point at which lines of a listing. The zero value has none.
type Marks struct {
	// byPath has the listing's own heading first, and then the order of the walk.
	byPath map[string][]mark
	// ownPaths are the files that the listing's own heading points at.
	ownPaths []string
	// HasOthers means that a heading other than the listing's own has a mark.
	HasOthers bool
	// Err is why some may be missing.
	Err error
}

type mark struct {
	heading review.ID
	at      review.Place
}

// Marks places every heading of a workspace in the files. One whose lines cannot be told there gets
// no mark. A proposal has none, since no key there may go to another heading.
func (l *Listing) Marks(repo *workspace.Repo, snapshot *workspace.Snapshot) Marks {
	if snapshot == nil || len(l.Files) == 0 || l.IsProposal() {
		return Marks{}
	}
	files := map[string]view.DiffFile{}
	for _, file := range l.Files {
		if _, taken := files[file.OldPath]; !taken {
			files[file.OldPath] = file
		}
		files[file.Path] = file
	}
	m, placer := Marks{byPath: map[string][]mark{}}, newPlacer(repo, l.Change)
	placer.byText = l.Scope == WorkDone
	headings, own := slices.Concat(snapshot.Walk(), snapshot.Headings()), review.ID("")
	if heading, found := snapshot.Get(l.Heading); found {
		headings, own = slices.Insert(headings, 0, heading.Top()), heading.Top().ID()
	}
	done := map[review.ID]bool{}
	for _, heading := range headings {
		id := heading.ID()
		if done[id] {
			continue
		}
		done[id] = true
		for _, part := range append(heading.Entries(), heading) {
			for i, link := range part.Outline().Places { // Its code is read only if its file is here.
				file, isShown := files[link.Path]
				if isShown && link.Line > 0 {
					at, found, err := placer.place(part, part.Body().Places[i], file)
					file, isShown = files[at.Path]
					link, isShown, m.Err = at, isShown && found && file.Distance(at) == 0, cmp.Or(m.Err, err)
				}
				if id == own && l.Scope != SinceAsked && l.Scope != WorkDone {
					m.ownPaths = append(m.ownPaths, cmp.Or(file.Path, link.Path))
				}
				if isShown {
					m.byPath[file.Path], m.HasOthers = append(m.byPath[file.Path], mark{id, link}), m.HasOthers || id != own
				}
			}
		}
	}
	return m
}

// OnLine returns the headings that point at a line of a file or, given the zero line, at the file as a whole.
// An answer that is given there goes to the first.
func (m Marks) OnLine(path string, line view.CodeLine) (ids []review.ID) {
	isFile := line.Old == 0 && line.New == 0
	for _, mark := range m.byPath[path] {
		number := line.Number(mark.at.Side)
		if isFile == (mark.at.Line == 0) && (isFile || mark.at.Line <= number && number <= mark.at.LastLine()) && !slices.Contains(ids, mark.heading) {
			ids = append(ids, mark.heading)
		}
	}
	return ids
}

// InFile reports whether any heading points into a file.
func (m Marks) InFile(path string) bool { return len(m.byPath[path]) > 0 }

// IsAway reports whether the listing's own heading is about other files than this one. No key answers it from there.
func (m Marks) IsAway(path string) bool {
	return m.ownPaths != nil && !slices.Contains(m.ownPaths, path)
}
