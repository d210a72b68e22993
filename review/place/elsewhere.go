package place

import (
	"errors"
	"slices"

	"git-ws/review"
)

// travelling is the weight from which lines are followed into another file. Less, such as an import, is written again.
const travelling = 2 * telling

// departed returns the lines around the place that have left its file, if they say
// enough to be looked for in others. Own is what became of the file, or nil.
func (t *trail) departed(own *current) ([]string, error) {
	at := span{t.place.Line, t.place.LastLine()}
	if at.first <= 0 || own != nil && (own.huge || isBinary(own.data)) {
		return nil, nil
	}
	was, blob, err := t.original()
	if err != nil || !was.whole || !was.covers(at) {
		return nil, err
	}
	var clues []string
	if own != nil {
		clues = t.compared(was, blob, own).departed(at.first)
	} else if text := body(was); text.covers(at) {
		clues = compare(wholeFile(text.lines), nil).departed(at.first - text.first + 1)
	}
	if weightOf(clues...) < travelling {
		return nil, nil
	}
	return clues, nil
}

// changedFile is a file as it is now, with the name of what it held at an origin.
type changedFile struct {
	*current
	old review.Hash
}

// elsewhere looks for a place's lines in the other files that have changed since
// its origin. Own is as for [trail.departed]. The result has no path if they are in none.
func (t *trail) elsewhere(own *current) (review.Position, error) {
	clues, err := t.departed(own)
	if err != nil || len(clues) == 0 {
		return review.Position{}, err
	}
	if own == nil {
		own = &current{}
	}
	since, err := t.changes.get(t.origin, t.changesSince)
	if err != nil || !since.hasOrigin {
		return review.Position{}, err
	}
	var others []changedFile
	hashed, anyHasClue := cluesOf(clues), false
	complete, err := t.readEach(t.othersOfItsKind(since, own.path), func(other change, now *current) bool {
		others, anyHasClue = append(others, changedFile{now, review.Hash(other.Old)}), anyHasClue || t.hasAny(now, hashed)
		return true
	})
	if err != nil || !anyHasClue {
		return review.Position{}, err
	}
	was, blob, originalErr := t.original()
	committed, err := t.originBlob()
	if err = errors.Join(originalErr, err); err != nil {
		return review.Position{}, err
	}

	// With the files laid end to end, this is a move like any other, and their twins count too.
	before, after := slices.Clone(was.lines), slices.Clone(own.lines())
	isClue := func(text string) bool { return slices.Contains(clues, text) }
	starts := map[*current]int{}
	for _, other := range others {
		old, err := t.originals.get(other.old, t.finder.readOriginal)
		if err != nil {
			return review.Position{}, err
		}
		if old == nil && other.old != "" { // Whatever it has may have been there all along.
			complete = false
		} else if t.hasAny(other.current, hashed) || slices.ContainsFunc(old, isClue) {
			border := []string{"", "\x00file " + other.path, ""}
			starts[other.current] = len(after) + len(border)
			before, after = slices.Concat(before, border, old), slices.Concat(after, border, other.lines())
		}
	}
	c := compare(wholeFile(before), after)
	at := span{t.place.Line, t.place.LastLine()}
	status, line := c.locate(at)
	for other, start := range starts {
		if status == review.Gone || line <= start || line > start+len(other.lines()) {
			continue
		}
		isOwn := func(n int) bool { return c.distinct[n].isLandmark() && isClue(c.distinct[n].text) }
		near := span{max(line-2*margin, start+1), min(line+2*margin, len(after))}
		if !slices.ContainsFunc(near.of(after), isClue) || !own.exists && !slices.ContainsFunc(c.now[near.first:near.last+1], isOwn) {
			break // It only reads like the line.
		}
		run, company := c.agreement(at.first, line), 0
		for _, n := range c.now[near.first : near.last+1] {
			if isOwn(n) {
				company += c.distinct[n].weight()
			}
		}
		// A licence stands in many files, and uncommitted lines may have been written into two at once.
		sure := status != review.Changed && complete && blob == committed &&
			(company >= travelling || c.weight(run) >= travelling && slices.ContainsFunc(c.was[run.first:run.last+1], isOwn))
		position := review.Position{Status: review.Changed, Path: other.path, Line: line - start}
		if sure {
			position.Status = review.Moved
		}
		return position, nil
	}
	return review.Position{}, nil
}

// departed returns the lines around was[i] that have left the file, with no edit of them in their stead.
func (c *comparison) departed(i int) []string {
	if sought := c.distinct[c.was[i]]; sought.now >= sought.was {
		return nil
	}
	var lines []string
	for k := max(1, i-2*margin); k <= min(len(c.was)-2, i+2*margin); k++ {
		line := c.distinct[c.was[k]]
		if line.now > 0 || len(line.text)-line.indent() <= idiom {
			continue
		}
		if home, _, _ := c.home(span{k, k}); !slices.ContainsFunc(home, func(j int) bool { return c.isEditOf(k, c.now[j], alike) }) {
			lines = append(lines, line.text)
		}
	}
	return lines
}
