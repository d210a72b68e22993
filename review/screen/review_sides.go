package screen

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// Sides are the two texts of a file, for a diff editor that compares them itself.
type Sides struct {
	Old, New string
	// Partial means that only the hunks are known. The lines between them are empty, so that each has its number.
	Partial bool
}

// IndexOf returns the index of the file with a path.
func (r *Review) IndexOf(path string) (int, error) {
	if i := slices.IndexFunc(r.Files, func(file code.ChangedFile) bool { return file.Path == path }); i >= 0 {
		return i, nil
	}
	return 0, review.BadInputf("This diff does not have the file %q.", path)
}

// EndsInWorktree reports whether the new side of each file is the file as it is saved.
func (r *Review) EndsInWorktree() bool { return !r.preloaded && r.Change.EndsInWorktree() }

// Sides reads one of the files. Of a binary file, they are a line that says so.
func (r *Review) Sides(index int) (sides Sides, _ error) {
	file := r.Files[index]
	if file.Binary {
		return Sides{file.WhyNoLines(), file.WhyNoLines(), true}, nil
	}
	if r.preloaded {
		return r.sidesOfHunks(file.DiffFile)
	}
	oldPath, diff := file.Path, code.Diff{Live: r.Live}
	if file.Status == view.FileRenamed {
		oldPath = file.OldPath
	}
	before, _, oldErr := code.FileIn(r.repo, diff, oldPath, review.OldSide)
	after, _, newErr := code.FileIn(r.repo, diff, file.Path, review.NewSide)
	return Sides{Old: string(before), New: string(after)}, errors.Join(oldErr, newErr)
}

// sidesOfHunks takes the lines between the hunks from the working tree, if that has either side of them.
func (r *Review) sidesOfHunks(file view.DiffFile) (Sides, error) {
	if file.Status == view.FileAdded || file.Status == view.FileDeleted {
		sides := SidesOf(file.Hunks, nil)
		sides.Partial = false
		return sides, nil
	}
	saved, err := code.ReadTreeFile(r.repo, file.Path, code.MaxSideSize)
	if errors.Is(err, fs.ErrNotExist) && file.OldPath != "" {
		saved, err = code.ReadTreeFile(r.repo, file.OldPath, code.MaxSideSize)
	}
	if err != nil && file.Hunks == nil {
		return Sides{}, err
	}
	// The hunks of a file that cannot be read are still shown.
	return SidesOf(file.Hunks, saved), nil
}

// SidesOf makes the two texts of some hunks. If they fit a saved file, before or after them, it gives the other lines.
func SidesOf(hunks []view.Hunk, saved []byte) Sides {
	var lines []view.CodeLine
	for _, hunk := range hunks {
		lines = append(lines, hunk.Lines...)
	}
	var known []string
	for line := range strings.Lines(string(saved)) {
		known = append(known, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	// Hunks that only remove lines from the end also fit as their new side, and those that only add there as their old.
	order := []review.Side{review.NewSide, review.OldSide}
	if countOnSide(lines, review.OldSide) > countOnSide(lines, review.NewSide) {
		slices.Reverse(order)
	}
	for _, side := range order {
		differs := func(line view.CodeLine) bool {
			n := line.Number(side)
			return n > len(known) || n > 0 && known[n-1] != line.Text
		}
		if saved != nil && !slices.ContainsFunc(lines, differs) {
			return fillBetween(lines, side, known)
		}
	}
	sides := fillBetween(lines, review.OldSide, nil)
	sides.Partial = true
	return sides
}

func countOnSide(lines []view.CodeLine, side review.Side) (n int) {
	for _, line := range lines {
		if line.Number(side) > 0 {
			n++
		}
	}
	return n
}

// fillBetween puts the known lines of one side, or else empty ones, around those of the hunks.
func fillBetween(lines []view.CodeLine, side review.Side, known []string) Sides {
	const mostEmpty = 1 << 20 // A stored patch can claim any number.
	var before, after strings.Builder
	done := 0
	fill := func(upTo int) {
		for ; done < min(upTo, len(known)+mostEmpty); done++ {
			text := "\n"
			if done < len(known) {
				text = known[done] + text
			}
			before.WriteString(text)
			after.WriteString(text)
		}
	}
	for _, line := range lines {
		if n := line.Number(side); n > 0 {
			fill(n - 1)
			done = max(done, n)
		}
		if line.Old > 0 {
			before.WriteString(line.Text + "\n")
		}
		if line.New > 0 {
			after.WriteString(line.Text + "\n")
		}
	}
	fill(len(known))
	return Sides{Old: before.String(), New: after.String()}
}

// FirstChange is where a heading that has no place in a file of its own diff stands there: at the end of the first run of changed lines.
func (r *Review) FirstChange(index int) (line int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	hasChanged := false
	for _, drawn := range linesOf(index, r.known(index).Hunks) {
		isChanged := drawn.Old == 0 || drawn.New == 0
		if hasChanged && !isChanged {
			break
		}
		line, hasChanged = max(line, drawn.New), isChanged
	}
	return line
}
