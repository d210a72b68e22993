package place

import (
	"slices"
	"strings"
)

// outside goes up or down from a line to the first that is indented less than depth, or to a mark.
func (c *comparison) outside(lines []int, from, step, depth int) int {
	return next(lines, from, step, len(lines), func(n int) bool { return n < marks || c.distinct[n].indent() < depth && !c.isBlank(n) })
}

// block runs from the head of the block that a line is in, or closes, to the first line that is as far out again.
func (c *comparison) block(lines []int, i int) span {
	depth := c.distinct[lines[i]].indent()
	if !c.isBlank(lines[i-1]) && c.distinct[lines[i-1]].indent() > depth {
		depth++
	}
	return span{c.outside(lines, i, -1, depth), c.outside(lines, i-1, +1, depth)}
}

// keepsItsBlock reports whether was[i] and now[j] are in the same block, and either end it or have no twin in it.
func (c *comparison) keepsItsBlock(i, j int) bool {
	if !c.whole || c.isBlank(c.was[i]) {
		return false
	}
	was, now, own := c.block(c.was, i), c.block(c.now, j), c.distinct[c.was[i]]
	if c.was[was.first] < marks || c.paired(c.forwards, was.first).with != now.first {
		return false
	}
	isAlone := func(lines []int, at int, in span) bool {
		return !slices.Contains(lines[in.first:at], lines[at]) && !slices.Contains(lines[at+1:max(in.last, at+1)], lines[at])
	}
	// A short line that heads a block, such as "if err != nil {", is written anew with the statement above it.
	speaks := own.weight() > idiom || own.weight() > 0 && c.distinct[c.was[i+1]].indent() <= own.indent()
	ends, alone := was.last <= i+1 && now.last <= j+1, speaks && isAlone(c.was, i, was) && isAlone(c.now, j, now)
	switch {
	case !ends && !alone:
		return false
	case c.was[was.first] != c.now[now.first]:
		return c.keepsItsWords(was.first, now.first)
	}
	return !c.isOrphan(was.first, now.first) || c.keepsItsBlock(was.first, now.first)
}

// isInAnotherBlock reports whether the nearest anchor around was[i] still has such a line in its block, and now[j] is not in that.
func (c *comparison) isInAnotherBlock(i, j int) bool {
	head := i
	for !c.isAnchor(c.was[head]) && c.distinct[c.was[head]].indent() > 0 {
		head = c.outside(c.was, head, -1, c.distinct[c.was[head]].indent())
	}
	if c.was[head] < marks || !c.isAnchor(c.was[head]) || c.isBlank(c.was[i]) || head == i {
		return false
	}
	anchor := c.distinct[c.was[head]]
	block := span{anchor.at, c.outside(c.now, anchor.at, +1, anchor.indent()+1)}
	return !block.has(j) && slices.Contains(c.now[block.first:block.last], c.was[i])
}

// keepsItsWords reports whether was[i] stood once, is no mere idiom, and has become now[j] without losing a word.
func (c *comparison) keepsItsWords(i, j int) bool {
	words := func(n int) []string {
		return strings.FieldsFunc(c.distinct[n].text, func(r rune) bool { return !isWordy(r) })
	}
	if line := c.distinct[c.was[i]]; line.was > 1 || line.now > 0 || line.weight() <= idiom || c.distinct[c.now[j]].now > 1 {
		return false
	}
	kept := words(c.now[j])
	return !slices.ContainsFunc(words(c.was[i]), func(word string) bool { return !slices.Contains(kept, word) })
}
