package web

import (
	"slices"

	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/view"
)

// span is the lines of a diff that a heading points at.
type span struct {
	id          review.ID
	side        review.Side
	first, last int
}

// marks has the spans of each file, by its path in the diff.
type marks map[string][]span

func (m marks) on(path string, line view.CodeLine) (ids []review.ID) {
	for _, s := range m[path] {
		if number := line.Number(s.side); s.first <= number && number <= s.last && !slices.Contains(ids, s.id) {
			ids = append(ids, s.id)
		}
	}
	return ids
}

// findMarks places every heading in the files of a change. One whose lines cannot be told there gets no mark.
func (v *visit) findMarks(files []view.DiffFile, change review.Change) (marks, error) {
	byPath := map[string]view.DiffFile{}
	for _, file := range files {
		byPath[file.OldPath] = file
	}
	for _, file := range files {
		byPath[file.Path] = file
	}
	found, locate := marks{}, reviewcode.Locator(v.Repo)
	for _, heading := range v.snapshot.Headings() {
		for _, part := range partsOf(heading) {
			for i, at := range part.Outline().Places {
				file, isShown := byPath[at.Path]
				if !isShown || at.Line == 0 {
					continue
				}
				at, isThere, err := view.InDiff(part, part.Body().Places[i], file, change, locate)
				if err != nil {
					return nil, err
				}
				if isThere {
					found[file.Path] = append(found[file.Path], span{heading.ID(), at.Side, at.Line, at.LastLine()})
				}
			}
		}
	}
	return found, nil
}
