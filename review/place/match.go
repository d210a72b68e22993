package place

import (
	"iter"
	"slices"
)

// reach is how many lines on either side a match looks at. It keeps the work
// linear in a file that repeats one line.
const reach = 32

// match is a line with the same text as the one sought, and how many lines
// above and below it agree as well.
type match struct{ at, up, down int }

// outdoes reports whether m agrees at least as far as other, both ways.
func (m match) outdoes(other match) bool { return m.up >= other.up && m.down >= other.down }

// around is the run of lines that agree, as seen from line i.
func (m match) around(i int) span { return span{i - m.up, i + m.down} }

// agreement measures how far from[i] and to[j] have the same neighbours, within scope.
func agreement(from []int, i int, scope span, to []int, j int) match {
	m := match{at: j}
	for m.up < min(i-scope.first, i, j) && from[i-m.up-1] == to[j-m.up-1] {
		m.up++
	}
	for m.down < min(scope.last-i, len(from)-i-1, len(to)-j-1) && from[i+m.down+1] == to[j+m.down+1] {
		m.down++
	}
	return m
}

// index finds each text in one version, so that a file with many places is not read through for each.
type index struct {
	lines []int
	// first has the first line with each text, and next the one after each line. Both count from 1, and 0 is none.
	first, next []int32
}

func indexOf(lines []int, texts int) index {
	x := index{lines, make([]int32, texts), make([]int32, len(lines))}
	for j, text := range slices.Backward(lines) {
		x.first[text], x.next[j] = int32(j+1), x.first[text]
	}
	return x
}

// where yields the lines that have a text, in order.
func (x index) where(text int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for j := x.first[text]; j > 0 && yield(int(j-1)); {
			j = x.next[j-1]
		}
	}
}

func (c *comparison) indexed() (was, now index) {
	if c.wasIndex.lines == nil {
		c.wasIndex, c.nowIndex = indexOf(c.was, len(c.distinct)), indexOf(c.now, len(c.distinct))
	}
	return c.wasIndex, c.nowIndex
}

// mutualMatch finds the line of now that was[i] is the sole match of, and the
// other way round. Scope says which lines around a line count as its surroundings.
func (c *comparison) mutualMatch(i int, scope func(lines []int, i int) span) (match, bool) {
	was, now := c.indexed()
	m, ok := soleMatch(was, i, scope(c.was, i), now)
	if !ok {
		return match{}, false
	}
	back, ok := soleMatch(now, m.at, scope(c.now, m.at), was)
	return m, ok && back.at == i
}

// vicinity is the scope of all lines within reach.
func vicinity(_ []int, i int) span { return span{i - reach, i + reach} }

// paragraph is the scope that ends at blank lines. Code moves by paragraphs, so
// what lies past a blank line says little of where a line belongs.
func (c *comparison) paragraph(lines []int, i int) span {
	isText := func(j int) bool { return !c.isBlank(lines[j]) }
	scope := span{i, i}
	for scope.first > i-reach && isText(scope.first-1) {
		scope.first--
	}
	for scope.last < i+reach && isText(i) && isText(scope.last+1) {
		scope.last++
	}
	return scope
}

// soleMatch finds the one line of to that can be from[i]. A line is in the
// running if it shares with from[i] surroundings that no twin of from[i] has,
// and wins if it outdoes all others that are.
func soleMatch(from index, i int, scope span, to index) (match, bool) {
	// twinDown[up] is one more than the furthest that a twin agrees down, of those that agree that far up.
	var twinDown [reach + 1]int
	for j := range from.where(from.lines[i]) {
		if j != i {
			twin := agreement(from.lines, i, scope, from.lines, j)
			for up := range twin.up + 1 {
				twinDown[up] = max(twinDown[up], twin.down+1)
			}
		}
	}
	var running []match
	for j := range to.where(from.lines[i]) {
		if m := agreement(from.lines, i, scope, to.lines, j); m.down >= twinDown[m.up] {
			running = append(running, m)
		}
	}
	if len(running) == 0 {
		return match{}, false
	}
	best := slices.MaxFunc(running, func(a, b match) int { return a.up + a.down - b.up - b.down })
	rivalled := slices.ContainsFunc(running, func(m match) bool {
		return m.at != best.at && (m.outdoes(best) || !best.outdoes(m))
	})
	return best, !rivalled
}
