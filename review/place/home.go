package place

import "slices"

// home is where some lines would be now had they not moved: between the
// landmarks that stood nearest above and below them.
type home struct {
	// was is what lay between those landmarks, and lines is what lies next to them now.
	was   span
	lines []int
	// expected is where the first line would be, counting from a landmark.
	expected int
	// known is false if an excerpt has no landmark left; lines is then the whole file.
	known bool
}

func (c *comparison) isBorder(n int) bool { return n < marks || c.distinct[n].isLandmark() }

// between widens a run of was to the nearest landmark or mark on either side.
func (c *comparison) between(run span) span {
	wider := span{max(run.first-1, 0), min(run.last+1, len(c.was)-1)}
	for !c.isBorder(c.was[wider.first]) {
		wider.first--
	}
	for !c.isBorder(c.was[wider.last]) {
		wider.last++
	}
	return wider
}

// home finds the home of a run of was.
func (c *comparison) home(run span) home {
	h := home{was: c.between(run), expected: run.first + c.skipped}
	above, below := h.was.first, h.was.last

	// Code may have come between the two landmarks, so each has a stretch of its own.
	// One that has no other to end it is kept short, or it would run through the file.
	length := len(c.now)
	if c.was[above] == unknown || c.was[below] == unknown {
		length = below - above + margin
	}
	inRun := func(n int) bool { return n >= marks && slices.Contains(c.was[run.first:run.last+1], n) }
	stretch := func(from, step int) {
		if c.was[from] == unknown {
			return
		}
		start := c.distinct[c.was[from]].at
		h.known, h.expected = true, start+run.first-from
		end := start + step
		for distance(end, start) <= length && (!c.isBorder(c.now[end]) || inRun(c.now[end])) {
			end += step
		}
		h.lines = append(h.lines, lineNumbers(span{min(start, end) + 1, max(start, end) - 1})...)
	}
	stretch(below, -1)
	stretch(above, +1)
	if !h.known {
		h.lines = lineNumbers(span{1, len(c.now) - 2})
	}
	slices.Sort(h.lines)
	h.lines = slices.Compact(h.lines)
	return h
}

func lineNumbers(s span) []int {
	numbers := make([]int, 0, s.last-s.first+1)
	for n := s.first; n <= s.last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}
