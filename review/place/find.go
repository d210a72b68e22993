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
		m, ok = c.hangsFromEdit(i)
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

// hangsFromEdit finds was[i] by the line that it hung from, where that has been
// edited: "return err" stays itself when the call above it gains an argument.
func (c *comparison) hangsFromEdit(i int) (match, bool) {
	owner, top := i, c.paragraph(c.was, i).first
	for owner >= top && c.distinct[c.was[owner]].now > 0 && !c.isBorder(c.was[owner]) {
		owner--
	}
	if owner == i || owner < top || c.distinct[c.was[owner]].now > 0 {
		return match{}, false
	}
	heir, ok := c.soleEdit(owner)
	if !ok {
		return match{}, false
	}
	at := heir + i - owner
	return match{at: at}, at < len(c.now) && slices.Equal(c.was[owner+1:i+1], c.now[heir+1:at+1])
}

// soleEdit finds the new line that the lost was[i] became, if each is the only one of its kind that is like the other.
func (c *comparison) soleEdit(i int) (int, bool) {
	home := c.home(span{i, i})
	heirs := slices.DeleteFunc(home.lines, func(j int) bool {
		return c.distinct[c.now[j]].was > 0 || c.likeness(i, j) < veryAlike
	})
	if len(heirs) != 1 {
		return 0, false
	}
	for k := home.was.first; k < home.was.last; k++ {
		if k != i && c.distinct[c.was[k]].now == 0 && c.likeness(k, heirs[0]) >= veryAlike {
			return 0, false
		}
	}
	return heirs[0], true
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
	paragraph := c.paragraph(c.was, i)
	opening := c.distinct[c.was[paragraph.first]]
	keepsName := run.has(paragraph.first) || opening.isLandmark() && opening.at == c.paragraph(c.now, m.at).first
	if c.wasCopied(paragraph) && !keepsName || c.hasHeirAbove(i, m) {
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

func count(lines []int, line int) int {
	n := 0
	for _, other := range lines {
		if other == line {
			n++
		}
	}
	return n
}
