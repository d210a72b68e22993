package view

import (
	"slices"

	"git-ws/review"
)

// InDiff numbers a heading's place as a file of a change does, and reports whether it can.
func InDiff(heading review.Heading, at review.Place, file DiffFile, change review.Change, locate Locator) (review.Place, bool, error) {
	own := heading.Change()
	switch {
	case at.Side == review.NewSide && change.EndsInWorktree():
		position, err := locate(heading, at)
		return Now(at, position), err == nil && position.Status != review.Gone, err
	case at.Side == review.NewSide && own.Tip == change.Tip, at.Side == review.OldSide && own.Base == change.Base && own.Base != "":
		return at, true, nil
	}
	// It was made in another version of the file, and counts only if its first line reads the same in this one.
	lines := CodeLines(at)
	first := slices.IndexFunc(lines, func(line CodeLine) bool { return line.Anchored })
	return at, first >= 0 && file.HasLine(func(line CodeLine) bool {
		return line.Number(at.Side) == at.Line && line.Text == lines[first].Text
	}), nil
}

// HasLine reports whether the diff shows a line of the file that matches.
func (f DiffFile) HasLine(match func(CodeLine) bool) bool {
	return slices.ContainsFunc(f.Hunks, func(hunk Hunk) bool { return slices.ContainsFunc(hunk.Lines, match) })
}
