package place

import "slices"

// guess returns the line most likely to be what became of was[i], if there is one.
func (c *comparison) guess(i int) (int, bool) {
	home := c.home(span{i, i})
	heirs := c.heirs(i, home.lines, count(c.was[home.was.first:home.was.last], c.was[i]))
	best, likeness := c.likeliest(i, heirs, home.expected)
	if likeness >= alike {
		return best, true
	}
	if sought := c.distinct[c.was[i]]; sought.weight() >= telling && (c.whole || sought.now > 0) {
		anywhere := c.heirs(i, lineNumbers(span{1, len(c.now) - 2}), sought.was)
		if far, likeness := c.likeliest(i, anywhere, home.expected); likeness >= veryAlike {
			return far, true
		}
	}
	if len(heirs) == 0 || !home.known {
		return 0, false
	}
	// Something else was written in its stead.
	return slices.MinFunc(heirs, func(a, b int) int { return distance(a, home.expected) - distance(b, home.expected) }), true
}

// heirs keeps those of lines that may have come from was[i]: the new ones, and
// those with its text if there are still as many of them as there were.
func (c *comparison) heirs(i int, lines []int, were int) []int {
	var fresh, same []int
	for _, j := range lines {
		if c.now[j] == c.was[i] {
			same = append(same, j)
		} else if c.distinct[c.now[j]].was == 0 {
			fresh = append(fresh, j)
		}
	}
	if len(same) < were {
		return fresh
	}
	return append(fresh, same...)
}

// likeliest picks the line most like was[i]; of equals, the one whose
// surroundings agree best, then the one nearest to expected.
func (c *comparison) likeliest(i int, lines []int, expected int) (best int, likeness float64) {
	var bestScore []float64
	for _, j := range lines {
		m := agreement(c.was, i, vicinity(c.was, i), c.now, j)
		score := []float64{
			c.likeness(i, j),
			float64(m.up + m.down),
			-float64(distance(j, expected)),
		}
		if slices.Compare(score, bestScore) > 0 {
			best, likeness, bestScore = j, score[0], score
		}
	}
	return best, likeness
}

func distance(a, b int) int { return max(a-b, b-a) }
