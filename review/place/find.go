package place

import (
	"slices"
	"strings"
)

// find returns the line that was[i] is now, if that is beyond doubt.
func (c *comparison) find(i int) (int, bool) {
	if top := min(i+reach, len(c.was)); top <= len(c.now) && slices.Equal(c.was[:top], c.now[:top]) {
		return i, true
	}
	m, ok := c.mutualMatch(i, c.paragraph)
	if !ok || !c.hangsFromLandmark(i, m) {
		m, ok = c.mutualMatch(i, vicinity)
		ok = ok && c.isHeldFromBothSides(i, m)
	}
	if !ok {
		return 0, false
	}
	m = agreement(c.was, i, vicinity(c.was, i), c.now, m.at)
	return m.at, (c.whole || c.excerptVouches(i, m)) && c.isItself(i, m)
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
	if slices.ContainsFunc(c.was[was.first:i], isLost) || c.was[was.last] == unknown || c.isBlank(c.was[i]) {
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
	// A copy of a paragraph is given a name of its own, in its opening line.
	if paragraph := c.paragraph(c.was, i); c.wasCopied(paragraph) && !run.has(paragraph.first) || c.hasHeirAbove(i, m) {
		return false
	}
	home := c.home(run)
	if slices.Contains(home.lines, m.at) {
		return true
	}
	isTrace := func(j int) bool {
		line := c.distinct[c.now[j]]
		return c.isEditOf(i, c.now[j]) ||
			line.now > line.was && line.weight() > 0 && slices.Contains(c.was[run.first:run.last+1], c.now[j])
	}
	return c.landmarks(run) > 0 && c.weight(run) >= telling && !slices.ContainsFunc(home.lines, isTrace)
}

// hasHeirAbove reports whether the landmark above the run has parted from the
// match, and is followed in its own paragraph by another line that could be was[i].
func (c *comparison) hasHeirAbove(i int, m match) bool {
	above := c.between(m.around(i)).first
	if !c.paragraph(c.was, i).has(above) {
		return false
	}
	at := c.distinct[c.was[above]].at
	paragraph := c.paragraph(c.now, at)
	return !paragraph.has(m.at) && slices.ContainsFunc(c.now[at+1:paragraph.last+1], func(n int) bool {
		return n == c.was[i] || c.isEditOf(i, n)
	})
}

// wasCopied reports whether a run has a line that is no mere idiom, stood once, and now stands elsewhere too.
func (c *comparison) wasCopied(run span) bool {
	return slices.ContainsFunc(c.was[run.first:run.last+1], func(n int) bool {
		line := c.distinct[n]
		return line.was == 1 && line.now > 1 && line.weight() > idiom
	})
}

// isEditOf reports whether a line is new, and could be was[i] after an edit.
func (c *comparison) isEditOf(i, n int) bool {
	line, sought := c.distinct[n], c.distinct[c.was[i]].text
	return line.was == 0 &&
		(resemblance(line.text, sought) >= alike || strings.HasPrefix(line.text, sought) && !c.isBlank(c.was[i]))
}

// excerptVouches reports whether an excerpt is ground enough for a match. It
// cannot say what twins the rest of the file had, so all of its wording must be
// left, and the part that agrees must say enough that no other part of the file does.
func (c *comparison) excerptVouches(i int, m match) bool {
	run, all := m.around(i), span{1, len(c.was) - 2}
	landmarks := c.landmarks(all)
	saysMuch := func(n int) bool { return c.distinct[n].weight() > idiom }
	isRepeated := func(n int) bool { return c.distinct[n].now > 1 && c.distinct[n].weight() > 0 }
	switch {
	case landmarks == 0 || c.survival() < 1 || c.wasCopied(run) || c.mayBeACopy(i, m):
		return false
	case m.at != i+c.skipped && !slices.ContainsFunc(c.was, saysMuch) && slices.ContainsFunc(c.now, saysMuch):
		return false // Idioms that stand once now may have stood twice.
	case landmarks == 1 && slices.ContainsFunc(c.was, isRepeated):
		return false
	case run == all && (landmarks > 1 || m.at == i+c.skipped):
		return true
	}
	return c.weight(run) >= telling
}

// mayBeACopy reports whether the paragraph of a match opens, above what the
// excerpt shows, with a line that stands in another paragraph too, which
// could hold was[i] as well. The excerpt cannot say which was there first.
func (c *comparison) mayBeACopy(i int, m match) bool {
	isSought := func(n int) bool {
		return n == c.was[i] || c.isEditOf(i, n) && resemblance(c.distinct[n].text, c.distinct[c.was[i]].text) >= veryAlike
	}
	own := c.paragraph(c.now, m.at)
	for j := own.first; j < m.at-m.up; j++ {
		line := c.distinct[c.now[j]]
		if line.now < 2 || line.weight() <= idiom {
			continue
		}
		twin := line.at
		if own.has(twin) {
			twin = slices.Index(c.now, c.now[j])
		}
		below := c.now[twin:min(c.paragraph(c.now, twin).last+2, len(c.now))]
		if !own.has(twin) && slices.ContainsFunc(below, isSought) {
			return true
		}
	}
	return false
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
