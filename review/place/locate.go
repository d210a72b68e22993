package place

import (
	"slices"

	"git-ws/review"
)

const (
	// telling is the weight from which lines are unlikely to be written twice by chance.
	telling = 20
	// idiom is the weight up to which a line, such as "return nil, err", is repeated as a matter of course.
	idiom = 12
	// alike is the resemblance from which a line passes for an edit of another in
	// the same spot, and veryAlike from which it does anywhere in the file.
	alike, veryAlike = 0.5, 0.75
)

// locate says what became of the lines at, which the original must cover, and
// where the first of them is now.
//
// Lines that stand once in each version are anchors, wherever they have moved. The lines between
// them are aligned, and one counts as found only if no other alignment is nearly as good.
func (c *comparison) locate(at span) (review.Drift, int) {
	sought := span{at.first - c.skipped, at.last - c.skipped}
	lines := c.was[sought.first : sought.last+1]
	// A range is found by its most distinctive line.
	lead := max(slices.IndexFunc(lines, func(n int) bool { return c.distinct[n].isLandmark() }), 0)

	if line, ok := c.find(sought.first + lead); ok {
		// A line of an excerpt may have been edited past where it is cut.
		first, mayDiffer := line-lead, !c.whole && slices.ContainsFunc(lines, func(n int) bool { return isLossy(c.distinct[n].text) })
		switch {
		case first < 1 || !slices.Equal(lines, c.now[first:min(first+len(lines), len(c.now))]) || mayDiffer:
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
