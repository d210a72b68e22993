package place

import "slices"

func (c *comparison) isBorder(n int) bool { return n < marks || c.distinct[n].isLandmark() }

// between widens a run of was to the nearest landmark or mark on either side.
func (c *comparison) between(run span) span {
	return span{next(c.was, run.first, -1, len(c.was), c.isBorder), next(c.was, run.last, +1, len(c.was), c.isBorder)}
}

// next goes up or down from a line to the first that fits, and no further than most lines or a mark.
func next(lines []int, from, step, most int, fits func(n int) bool) int {
	at := min(max(from+step, 0), len(lines)-1)
	for !fits(lines[at]) && distance(at, from) <= most {
		at += step
	}
	return at
}

// home lists where a run of was would be had it not moved: next to the landmarks that stood nearest above and
// below it. Expected is where its first line would be. If an excerpt has no landmark left, its home is not known, and is the whole file.
func (c *comparison) home(run span) (lines []int, expected int, known bool) {
	// Code may have come between the two landmarks, so each has a stretch of its own.
	// One that has no other to end it is kept short, or it would run through the file.
	was, length := c.between(run), len(c.now)
	if c.was[was.first] == unknown || c.was[was.last] == unknown {
		length = was.last - was.first + margin
	}
	ends := func(n int) bool {
		return n < marks || c.isBorder(n) && !slices.Contains(c.was[run.first:run.last+1], n)
	}
	for _, side := range []struct{ line, step int }{{was.last, -1}, {was.first, +1}} {
		if c.was[side.line] != unknown {
			start := c.distinct[c.was[side.line]].at
			end := next(c.now, start, side.step, length, ends)
			known, expected = true, start+run.first-side.line
			lines = append(lines, lineNumbers(span{min(start, end) + 1, max(start, end) - 1})...)
		}
	}
	if !known {
		return lineNumbers(span{1, len(c.now) - 2}), run.first + c.skipped, false
	}
	slices.Sort(lines)
	return slices.Compact(lines), expected, true
}

func lineNumbers(s span) []int {
	numbers := make([]int, 0, max(s.last-s.first+1, 0))
	for n := s.first; n <= s.last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}
