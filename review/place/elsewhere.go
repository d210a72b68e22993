package place

import (
	"bytes"
	"path"
	"slices"

	"git-ws/review"
)

// travelling is the weight from which lines are followed into another file. Less, such as an import, is written again.
const travelling = 2 * telling

// elsewhere looks for a place's lines in the other files that have changed since
// its origin. Own is what became of its file, or nil. The result has no path if they are in none.
func (t *trail) elsewhere(own *current) (review.Position, error) {
	at := span{t.place.Line, t.place.LastLine()}
	if own == nil {
		own = &current{}
	}
	if at.first <= 0 || own.huge || isBinary(own.data) {
		return review.Position{}, nil
	}
	was, blob, err := t.original()
	if err != nil || !was.whole || !was.covers(at) {
		return review.Position{}, err
	}
	clues := t.compared(was, blob, own).departed(at.first)
	if weightOf(clues...) < travelling {
		return review.Position{}, nil
	}
	others, complete, err := t.changedFiles(own)
	if err != nil || !slices.ContainsFunc(others, func(other *current) bool { return other.hasAny(clues) }) {
		return review.Position{}, err
	}

	// With the files laid end to end, this is a move like any other, and their twins count too.
	before, after := slices.Clone(was.lines), slices.Clone(own.lines())
	isClue := func(text string) bool { return slices.Contains(clues, text) }
	starts := map[*current]int{}
	for _, other := range others {
		old, err := t.originals.get(t.blobAtOrigin(other.path), t.finder.readOriginal)
		if err != nil {
			return review.Position{}, err
		}
		if other.hasAny(clues) || slices.ContainsFunc(old, isClue) {
			border := []string{"", "\x00file " + other.path, ""}
			starts[other] = len(after) + len(border)
			before, after = slices.Concat(before, border, old), slices.Concat(after, border, other.lines())
		}
	}
	c := compare(wholeFile(before), after)
	status, line := c.locate(at)
	for other, start := range starts {
		if status == review.Gone || line <= start || line > start+len(other.lines()) {
			continue
		}
		if !slices.ContainsFunc(after[max(line-1-2*margin, start):min(line+2*margin, len(after))], isClue) {
			break // It only reads like the line.
		}
		run := agreement(c.was, at.first, vicinity(c.was, at.first), c.now, line).around(at.first)
		// A licence stands in many files, and uncommitted lines may have been written into two at once.
		isOwn := func(n int) bool { return c.distinct[n].isLandmark() && isClue(c.distinct[n].text) }
		sure := status != review.Changed && complete && blob == t.originBlob() &&
			c.weight(run) >= travelling && slices.ContainsFunc(c.was[run.first:run.last+1], isOwn)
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
		if line.now > 0 || line.weight() <= idiom {
			continue
		}
		if !slices.ContainsFunc(c.home(span{k, k}).lines, func(j int) bool { return c.isEditOf(k, c.now[j]) }) {
			lines = append(lines, line.text)
		}
	}
	return lines
}

// changedFiles reads the other files of the place's kind that differ from the origin, as far as the limits of a search allow.
func (t *trail) changedFiles(own *current) (files []*current, complete bool, _ error) {
	if has, err := t.hasOrigin(); !has {
		return nil, false, err
	}
	paths, err := t.changes.get(t.origin, untilNow(t.Follower, t.finder.repo.ChangedPaths))
	if err != nil {
		return nil, false, err
	}
	read := 0
	for _, other := range paths {
		if other == t.place.Path || other == own.path || path.Ext(other) != path.Ext(t.place.Path) {
			continue
		}
		if len(files) == maxSearchFiles || read > maxSearchBytes {
			return files, false, nil
		}
		now, err := t.file(other)
		if err != nil {
			return nil, false, err
		}
		files, read = append(files, now), read+len(now.data)
	}
	return files, true, nil
}

func (c *current) hasAny(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return bytes.Contains(c.data, []byte(line)) })
}
