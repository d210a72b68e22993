package place

import (
	"slices"
	"strings"

	"git-ws/review"
)

const (
	// telling is the weight from which lines are unlikely to be written twice by chance.
	telling = 20
	// alike is the resemblance from which a line passes for an edit of another in
	// the same spot, and veryAlike from which it does anywhere in the file.
	alike, veryAlike = 0.5, 0.75
)

// locate says what became of the lines at, which the original must cover, and
// where the first of them is now.
//
// A diff would be wrong at times, since it pairs one "}" with another as
// readily as with itself, and sees no move. So a line counts as found only if
// its surroundings tell it from all its twins, then and now.
func (c *comparison) locate(at span) (review.Drift, int) {
	sought := span{at.first - c.skipped, at.last - c.skipped}
	lines := c.was[sought.first : sought.last+1]
	// A range is found by its most distinctive line.
	lead := max(slices.IndexFunc(lines, func(n int) bool { return c.distinct[n].isLandmark() }), 0)

	if line, ok := c.find(sought.first + lead); ok {
		first := line - lead
		switch {
		case first < 1 || !slices.Equal(lines, c.now[first:min(first+len(lines), len(c.now))]) || c.mayDiffer(lines):
			if start, ok := c.guess(sought.first); ok && lead > 0 && start < line {
				line = start
			}
			return review.Changed, line
		case first == at.first:
			return review.Same, first
		default:
			return review.Moved, first
		}
	}
	for _, i := range slices.Compact([]int{sought.first, sought.first + lead, sought.last}) {
		if line, ok := c.guess(i); ok {
			return review.Changed, line
		}
	}
	return review.Gone, at.first
}

// mayDiffer reports whether lines could have been edited where an excerpt does not show it.
func (c *comparison) mayDiffer(lines []int) bool {
	return !c.whole && slices.ContainsFunc(lines, func(n int) bool { return isLossy(c.distinct[n].text) })
}

// find returns the line that was[i] is now, if that is beyond doubt.
func (c *comparison) find(i int) (int, bool) {
	if top := i + reach; top < min(len(c.was), len(c.now)) && slices.Equal(c.was[:top], c.now[:top]) {
		return i, true
	}
	m, ok := c.mutualMatch(i, c.paragraph)
	if !ok || !c.hangsFromLandmark(i, m) {
		m, ok = c.mutualMatch(i, vicinity)
		ok = ok && c.isHeldFromBothSides(i, m)
	}
	if !ok || !c.whole && !c.excerptIsEnough(m.at == i+c.skipped) {
		return 0, false
	}
	return m.at, c.isItself(i, agreement(c.was, i, vicinity(c.was, i), c.now, m.at))
}

// hangsFromLandmark reports whether was[i] is a landmark, or follows one as it
// did. A line such as "return err" belongs to the code above it, so the code
// below speaks only for a line that opens its paragraph.
func (c *comparison) hangsFromLandmark(i int, m match) bool {
	run := m.around(i)
	if c.paragraph(c.was, i).first < i {
		run.last = i
	}
	return c.landmarks(run) > 0
}

// isHeldFromBothSides reports whether the landmarks above and below was[i] still
// have its match between them, with as many of its twins on either side, and no
// line lost that it may have belonged to.
func (c *comparison) isHeldFromBothSides(i int, m match) bool {
	was := c.between(span{i, i})
	if run := m.around(i); run.has(was.first) && run.has(was.last) || m.up == reach && m.down == reach {
		return true
	}
	isLost := func(n int) bool { return c.distinct[n].now == 0 }
	if slices.ContainsFunc(c.was[was.first:i], isLost) || c.was[was.last] == unknown {
		return false
	}
	now := span{c.distinct[c.was[was.first]].at, c.distinct[c.was[was.last]].at}
	castsDoubt := func(n int) bool { return c.isBorder(n) || c.isEditOf(i, n) }
	return now.has(m.at) && c.weight(m.around(i)) > 0 && !slices.ContainsFunc(c.now[now.first+1:now.last], castsDoubt) &&
		count(c.was[was.first:i], c.was[i]) == count(c.now[now.first:m.at], c.was[i]) &&
		count(c.was[i:was.last], c.was[i]) == count(c.now[m.at:now.last], c.was[i])
}

// isItself tells was[i] from a copy of it, or from a line that happens to read
// the same. A match that has passed other code must say enough, and have left no trace.
func (c *comparison) isItself(i int, m match) bool {
	run := m.around(i)
	home := c.home(run)
	if slices.Contains(home.lines, m.at) {
		return true
	}
	isTrace := func(j int) bool {
		line := c.distinct[c.now[j]]
		return c.isEditOf(i, c.now[j]) ||
			line.now > line.was && line.weight() > 0 && slices.Contains(c.was[run.first:run.last+1], c.now[j])
	}
	landmarks := c.landmarks(run)
	return (landmarks > 1 || landmarks == 1 && c.weight(run) >= telling) && !slices.ContainsFunc(home.lines, isTrace)
}

// isEditOf reports whether a line is new, and could be was[i] after an edit.
func (c *comparison) isEditOf(i, n int) bool {
	line, sought := c.distinct[n], c.distinct[c.was[i]].text
	return line.was == 0 &&
		(resemblance(line.text, sought) >= alike || strings.HasPrefix(line.text, sought) && strings.TrimSpace(sought) != "")
}

// excerptIsEnough reports whether an excerpt can vouch for a match. It cannot
// say what twins the rest of the file had, so all of its wording must be left.
func (c *comparison) excerptIsEnough(inPlace bool) bool {
	all := span{1, len(c.was) - 2}
	switch c.landmarks(all) {
	case 0:
		return false
	case 1:
		isRepeated := func(n int) bool { return c.distinct[n].now > 1 && c.distinct[n].weight() > 0 }
		if slices.ContainsFunc(c.was, isRepeated) || !inPlace && c.weight(all) < telling {
			return false
		}
	}
	return c.survival() == 1
}

func count(lines []int, line int) int {
	n := 0
	for _, other := range lines {
		if other == line {
			n++
		}
	}
	return n
}
