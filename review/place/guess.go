package place

import "slices"

// guess returns the line most likely to be what became of was[i], if there is one.
func (c *comparison) guess(i int) (int, bool) {
	if j := c.paired(c.forwards, i).with; j > 0 {
		return j, true
	}
	sought := c.distinct[c.was[i]]
	isOld := func(j int) bool {
		return c.distinct[c.now[j]].was > 0 && (c.now[j] != c.was[i] || sought.now < sought.was)
	}
	home, expected, known := c.home(span{i, i})
	home = slices.DeleteFunc(home, isOld)
	if best, likeness := c.likeliest(i, home, expected); likeness >= alike {
		return best, true
	}
	if sought.weight() >= telling && (c.whole || sought.now > 0) {
		anywhere := slices.DeleteFunc(lineNumbers(span{1, len(c.now) - 2}), isOld)
		if far, likeness := c.likeliest(i, anywhere, expected); likeness >= veryAlike {
			return far, true
		}
	}
	if len(home) == 0 || !known {
		return 0, false
	}
	// Something else was written in its stead.
	return slices.MinFunc(home, func(a, b int) int { return distance(a, expected) - distance(b, expected) }), true
}

// likeliest picks the line most like was[i]; of equals, the one whose
// surroundings agree best, then the one nearest to expected.
func (c *comparison) likeliest(i int, lines []int, expected int) (best int, likeness float64) {
	var bestScore []float64
	for _, j := range lines {
		run := c.agreement(i, j)
		score := []float64{c.likeness(i, j), float64(run.last - run.first), -float64(distance(j, expected))}
		if slices.Compare(score, bestScore) > 0 {
			best, likeness, bestScore = j, score[0], score
		}
	}
	return best, likeness
}

func distance(a, b int) int { return max(a-b, b-a) }
