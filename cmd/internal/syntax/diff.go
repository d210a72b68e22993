package syntax

import (
	"iter"

	"git-ws/review/view"
)

// None stands for the missing half of a [Pair].
const None = -1

// Pair is a line before a change and the one that took its place, as indexes.
// An unchanged line is paired with itself.
type Pair struct{ Old, New int }

// Pairs lines up the two sides of a hunk: the nth of a run of removed lines
// goes with the nth of the added lines after it.
func Pairs(lines []view.CodeLine) iter.Seq[Pair] {
	runEnd := func(i int, mark view.Mark) int {
		for i < len(lines) && lines[i].Mark == mark {
			i++
		}
		return i
	}
	below := func(i, end int) int {
		if i < end {
			return i
		}
		return None
	}
	return func(yield func(Pair) bool) {
		for start := 0; start < len(lines); {
			added := runEnd(start, view.Removed)
			end := runEnd(added, view.Added)
			for n := range max(added-start, end-added) {
				if !yield(Pair{below(start+n, added), below(added+n, end)}) {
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

// Diff highlights a short hunk, and marks the words that it changed.
func Diff(language string, lines []view.CodeLine) []Line {
	result := Sides(language, lines)
	for pair := range Pairs(lines) {
		if pair.Old != pair.New && pair.Old != None && pair.New != None {
			before, after := Differences(lines[pair.Old].Text, lines[pair.New].Text)
			result[pair.Old], result[pair.New] = result[pair.Old].Mark(before), result[pair.New].Mark(after)
		}
	}
	return result
}

// Sides highlights consecutive lines of a hunk. Each side is lexed by itself,
// so that a quote opened in a removed line does not run into an added one.
func Sides(language string, lines []view.CodeLine) []Line {
	result := make([]Line, len(lines))
	for _, absent := range []view.Mark{view.Removed, view.Added} {
		var texts []string
		var indexes []int
		needed := false
		for i, line := range lines {
			if line.Mark != absent {
				texts, indexes = append(texts, line.Text), append(indexes, i)
				needed = needed || result[i] == nil && line.Text != ""
			}
		}
		if !needed {
			continue
		}
		for n, line := range Highlight(language, texts) {
			if i := indexes[n]; result[i] == nil {
				result[i] = line
			}
		}
	}
	return result
}
