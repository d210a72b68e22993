package syntax

import (
	"iter"
	"slices"
	"strings"

	"git-ws/review/view"
)

// None stands for the missing half of a [Pair].
const None = -1

// Pair is a line before a change and the one that took its place, as indexes.
// An unchanged line is paired with itself.
type Pair struct{ Old, New int }

// Pairs lines up the two sides of a hunk: a run of removed lines goes with the
// added lines after it, and the shorter run lies where the longer is most like it.
func Pairs(lines []view.CodeLine) iter.Seq[Pair] {
	runEnd := func(i int, mark view.Mark) int {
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
			added := runEnd(start, view.Removed)
			end := runEnd(added, view.Added)
			before, after := lines[start:added], lines[added:end]
			old, next := start-offset(before, after), added-offset(after, before)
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

// offset is how far down a longer run of lines a shorter one fits best.
func offset(shorter, longer []view.CodeLine) int {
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
	head, tail, limit := 0, 0, min(len(a), len(b))
	for head < limit && a[head] == b[head] {
		head++
	}
	for head+tail < limit && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head + tail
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
	highlightSide(language, lines, view.Removed, result)
	from := slices.IndexFunc(lines, func(line view.CodeLine) bool { return line.Mark == view.Removed })
	if from < 0 {
		return result
	}
	to := len(lines)
	if mayRunOn(result[:from]) {
		from = 0
	} else { // Lexing is nearly all of the work, and the lines around have had their turn.
		for lines[to-1].Mark != view.Removed {
			to--
		}
	}
	highlightSide(language, lines[from:to], view.Added, result[from:to])
	return result
}

// highlightSide fills in what result lacks of the lines without a mark.
func highlightSide(language string, lines []view.CodeLine, absent view.Mark, result []Line) {
	var texts []string
	var indexes []int
	for i, line := range lines {
		if line.Mark != absent {
			texts, indexes = append(texts, line.Text), append(indexes, i)
		}
	}
	for n, line := range Highlight(language, texts) {
		if i := indexes[n]; result[i] == nil {
			result[i] = line
		}
	}
}

// mayRunOn reports whether lines end in a string or a comment, which the next may be a part of.
func mayRunOn(lines []Line) bool {
	for _, line := range slices.Backward(lines) {
		if len(line) > 0 {
			last := line[len(line)-1].Class
			return last == String || last == Comment
		}
	}
	return false
}
