// Package linediff compares two texts in memory, line by line.
package linediff

import (
	"cmp"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Edit replaces the lines from Start up to End, counted from 0.
type Edit struct {
	Start, End int
	Lines      []string
}

// Edits lead from one text to another, in order. The library gives up on finding the fewest
// after a hundred lines, so it gets only the stretches between lines that surely stayed.
func Edits(old, next []string) (all []Edit) {
	var from anchor
	for _, to := range append(anchors(old, next), anchor{len(old), len(next)}) {
		if was, now := old[from.old:to.old], next[from.next:to.next]; !slices.Equal(was, now) {
			for _, diff := range lcs.DiffLines(was, now) {
				all = append(all, Edit{from.old + diff.Start, from.old + diff.End, now[diff.ReplStart:diff.ReplEnd]})
			}
		}
		from = anchor{to.old + 1, to.next + 1}
	}
	return all
}

// anchor is a line's index in both texts.
type anchor struct{ old, next int }

// anchors returns the most lines that each text has once, and both in the same order.
func anchors(old, next []string) []anchor {
	type run struct {
		last   anchor
		before *run
	}
	inOld, inNext := UniquePlaces(old), UniquePlaces(next)
	var runs []*run // for each length, the run that ends earliest
	for i, line := range old {
		if inOld[line] <= 0 || inNext[line] <= 0 {
			continue
		}
		longer := &run{last: anchor{i, inNext[line] - 1}}
		length, _ := slices.BinarySearchFunc(runs, longer.last.next, func(r *run, next int) int { return cmp.Compare(r.last.next, next) })
		if length > 0 {
			longer.before = runs[length-1]
		}
		runs = slices.Replace(runs, length, min(length+1, len(runs)), longer)
	}
	found := make([]anchor, len(runs))
	for i, r := range slices.Backward(runs) {
		if found[i] = r.last; i > 0 {
			runs[i-1] = r.before
		}
	}
	return found
}

// UniquePlaces has the number, from 1, of each line that a text has once, and -1 for the others.
func UniquePlaces(lines []string) map[string]int {
	places := make(map[string]int, len(lines))
	for i, line := range lines {
		if places[line] == 0 {
			places[line] = i + 1
		} else {
			places[line] = -1
		}
	}
	return places
}
