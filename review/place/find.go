package place

import (
	"slices"
	"strings"
)

// reach is how many lines on either side count as a line's surroundings.
const reach = 32

// agreement is the run of lines around was[i] that stand around now[j] too.
func (c *comparison) agreement(i, j int) span {
	run, shift := span{i, i}, j-i
	for run.first > max(i-reach, 0, -shift) && c.was[run.first-1] == c.now[run.first-1+shift] {
		run.first--
	}
	for run.last < min(i+reach, len(c.was)-1, len(c.now)-1-shift) && c.was[run.last+1] == c.now[run.last+1+shift] {
		run.last++
	}
	return run
}

// find returns the line that was[i] is now, if that is beyond doubt.
func (c *comparison) find(i int) (int, bool) {
	if top := min(i+reach, len(c.was)); top <= len(c.now) && slices.Equal(c.was[:top], c.now[:top]) {
		return i, true
	}
	p := c.paired(c.forwards, i)
	if !p.sure || c.now[p.with] != c.was[i] || c.paired(c.backwards, p.with) != (pairing{i, true}) {
		return 0, false
	}
	if c.isInAnotherBlock(i, p.with) || c.isOrphan(i, p.with) && !c.keepsItsBlock(i, p.with) {
		return 0, false
	}
	return p.with, c.whole || c.excerptVouches(i, p.with)
}

// isOrphan reports whether was[i] and now[j] may only read the same. A line that stands often belongs to
// the code above it, so the pairs are followed upwards until one speaks for itself, or they break off.
func (c *comparison) isOrphan(i, j int) bool {
	// The block that a line heads speaks for it too, and so does the paragraph that goes on at its own depth.
	own, saysMuch := c.distinct[c.was[i]], false
	said, goesOn := own.weight(), own.weight() > 0 && c.distinct[c.was[i+1]].indent() == own.indent()
	for k, last := i+1, c.agreement(i, j).last; k <= last && !c.isBlank(c.was[i]); k++ {
		below := c.distinct[c.was[k]]
		if below.indent() <= own.indent() && (!goesOn || c.isBlank(c.was[k])) {
			break
		} else if c.isAnchor(c.was[k]) {
			return false
		}
		said += below.weight()
		saysMuch = saysMuch || below.weight() > idiom || said >= 2*telling
	}
	for end := i - reach; i > end && !c.isAnchor(c.was[i]); {
		intact, opens := c.was[i] == c.now[j], c.isBlank(c.was[i-1]) && c.isBlank(c.now[j-1])
		saysMuch = saysMuch || intact && c.distinct[c.was[i]].weight() > idiom || opens && c.keepsItsWords(i, j)
		if saysMuch && opens || !saysMuch && !intact && !c.isCloseEdit(i, j) {
			return !saysMuch
		}

		above := i - 1
		for above > 0 && c.paired(c.forwards, above).with == 0 {
			above--
		}
		if c.was[above] == unknown {
			return !saysMuch
		}
		k := c.paired(c.forwards, above).with
		lost, added := c.was[above+1:i], c.now[min(k+1, j):j]
		leftItsParagraph := slices.ContainsFunc(lost, c.isBlank) || slices.ContainsFunc(added, c.isBlank) ||
			len(lost) > 0 && c.isBlank(c.was[above]) && c.distinct[lost[0]].isLandmark()
		followsOtherCode := slices.ContainsFunc(added, func(n int) bool { return len(lost) > 0 || n == c.was[i] || c.isEditOf(i, n, veryAlike) })
		if k >= j || slices.ContainsFunc(added, c.isAnchor) || leftItsParagraph && !opens || followsOtherCode && !saysMuch {
			return true
		}
		i, j = above, k
	}
	return false
}

// isCloseEdit reports whether now[j] is a small edit of was[i], or begins as it does.
func (c *comparison) isCloseEdit(i, j int) bool {
	const opening = 10
	was := c.distinct[c.was[i]]
	end := was.indent() + opening
	return c.likeness(i, j) >= veryAlike || end <= len(was.text) && strings.HasPrefix(c.distinct[c.now[j]].text, was.text[:end])
}

// isAnchor reports whether a line is a mark, or a landmark that is beyond doubt the same line in both versions.
func (c *comparison) isAnchor(n int) bool {
	if n < marks || !c.distinct[n].isLandmark() {
		return n < marks
	}
	if _, judged := c.anchors[n]; !judged {
		c.anchors[n] = c.isItself(c.distinct[n].wasAt, c.distinct[n].at)
	}
	return c.anchors[n]
}

// isItself tells the landmark was[i] from a copy of it, or from a line that happens to read
// the same. A match that has passed other code must say enough. It, and one with no neighbour, must have left no trace.
func (c *comparison) isItself(i, j int) bool {
	run := c.agreement(i, j)
	// A copy of a paragraph is given a name of its own, in its opening line.
	paragraph := c.paragraph(c.was, i)
	opening := c.distinct[c.was[paragraph.first]]
	keepsName := run.has(paragraph.first) || opening.isLandmark() && opening.at == c.paragraph(c.now, j).first
	if c.wasCopied(paragraph) && !keepsName {
		return false
	}
	home, _, _ := c.home(run)
	isTrace := func(k int) bool {
		line := c.distinct[c.now[k]]
		return c.isEditOf(i, c.now[k], veryAlike) ||
			line.now > line.was && line.weight() > 0 && slices.Contains(c.was[run.first:run.last+1], c.now[k])
	}
	atHome := slices.Contains(home, j)
	return atHome && run.first < run.last || (atHome || c.weight(run) >= telling) && !slices.ContainsFunc(home, isTrace)
}

// wasCopied reports whether a run has a line that is no mere idiom, stood once, and now stands elsewhere too.
func (c *comparison) wasCopied(run span) bool {
	return slices.ContainsFunc(c.was[run.first:run.last+1], func(n int) bool {
		line := c.distinct[n]
		return line.was == 1 && line.now > 1 && line.weight() > idiom
	})
}

// isEditOf reports whether a line is new, and could be was[i] after an edit that left at least so much resemblance.
func (c *comparison) isEditOf(i, n int, least float64) bool {
	line, sought := c.distinct[n], c.distinct[c.was[i]].text
	return line.was == 0 &&
		(resemblance(line.text, sought) >= least || strings.HasPrefix(line.text, sought) && !c.isBlank(c.was[i]))
}

// paragraph is the lines around one, up to a blank line on either side. That of a blank line is the one above it.
func (c *comparison) paragraph(lines []int, i int) span {
	return span{next(lines, i, -1, reach, c.isBlank) + 1, next(lines, i-1, +1, reach+1, c.isBlank) - 1}
}
