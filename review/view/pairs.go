package view

import (
	"iter"
	"strings"
)

// None stands for the missing half of a [Pair].
const None = -1

// Pair is a line before a change and the one that took its place, as indexes.
// An unchanged line is paired with itself.
type Pair struct{ Old, New int }

// IsEdit reports whether one line took the place of another.
func (p Pair) IsEdit() bool { return p.Old != p.New && p.Old != None && p.New != None }

// Pairs lines up the two sides of a hunk. A run of removed lines is paired with the
// added lines after it. If one run is shorter, it is placed where it matches the other best.
func Pairs(lines []CodeLine) iter.Seq[Pair] {
	runEnd := func(i int, mark Mark) int {
		for i < len(lines) && lines[i].Mark == mark {
			i++
		}
		return i
	}
	within := func(i, start, end int) int {
		if i >= start && i < end {
			return i
		}
		return None
	}
	return func(yield func(Pair) bool) {
		for start := 0; start < len(lines); {
			added := runEnd(start, Removed)
			end := runEnd(added, Added)
			before, after := lines[start:added], lines[added:end]
			old, next := start-bestOffset(before, after), added-bestOffset(after, before)
			for n := range max(len(before), len(after)) {
				if !yield(Pair{within(old+n, start, added), within(next+n, added, end)}) {
					return
				}
			}
			if end == start && !yield(Pair{start, start}) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// bestOffset is the position in a longer run of lines where a shorter run matches best.
func bestOffset(shorter, longer []CodeLine) int {
	const longestTried = 32 // The work grows with the square.
	if len(shorter) >= len(longer) || len(longer) > longestTried {
		return 0
	}
	best, most := 0, 0
	for at := range len(longer) - len(shorter) + 1 {
		score := 0
		for i, line := range shorter {
			score += sharedEnds(line.Text, longer[at+i].Text)
		}
		if score > most {
			best, most = at, score
		}
	}
	return best
}

// sharedEnds counts the bytes that two lines start with, and end with, in common.
func sharedEnds(a, b string) int {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	part, _ := differingParts(a, b)
	return len(a) - (part.End - part.Start)
}
