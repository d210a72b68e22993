package place

import (
	"strings"
	"unicode"
)

// comparison holds a file as it was and as it is, with a number in place of
// each distinct line. A mark stands before the first line and after the last,
// so that an index into now is a line number.
type comparison struct {
	was, now []int
	distinct []distinctLine
	// skipped turns an index into was into a line number.
	skipped int
	// whole and repeated are as for [original].
	whole, repeated bool
	// The indexes are made when they are first needed.
	wasIndex, nowIndex index
}

// distinctLine is a line's text, and how often each version has it.
type distinctLine struct {
	text     string
	was, now int
	// at is an index into comparison.now where the text stands.
	at int
}

// The marks around a file. Around an excerpt stands unknown, which matches nothing.
const (
	startOfFile = iota
	endOfFile
	unknown
	marks
)

func compare(was original, now []string) *comparison {
	// Room for most edits, since growing these is most of what a long file would allocate.
	room := max(len(was.lines), len(now))
	room += room / 16
	c := &comparison{skipped: was.first - 1, whole: was.whole, repeated: was.repeated, distinct: make([]distinctLine, marks, marks+room)}
	numbers := make(map[string]int, room)
	number := func(before int, lines []string, after int) []int {
		out := append(make([]int, 0, len(lines)+2), before)
		for _, text := range lines {
			n, seen := numbers[text]
			if !seen {
				n = len(c.distinct)
				numbers[text] = n
				c.distinct = append(c.distinct, distinctLine{text: text})
			}
			out = append(out, n)
		}
		return append(out, after)
	}
	if was.whole {
		c.was, c.now = number(startOfFile, was.lines, endOfFile), number(startOfFile, now, endOfFile)
	} else {
		c.was, c.now = number(unknown, was.lines, unknown), number(startOfFile, allShown(now), endOfFile)
	}
	for _, n := range c.was {
		c.distinct[n].was++
	}
	for i, n := range c.now {
		c.distinct[n].now++
		c.distinct[n].at = i
	}
	return c
}

// weightOf is how much lines say: their count of letters and digits.
func weightOf(lines ...string) int {
	weight := 0
	for _, line := range lines {
		for _, r := range line {
			if isWordy(r) {
				weight++
			}
		}
	}
	return weight
}

func (l distinctLine) weight() int { return weightOf(l.text) }

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isLandmark reports whether a line says something, and stands once in each version.
func (l distinctLine) isLandmark() bool {
	return l.was == 1 && l.now == 1 && strings.ContainsFunc(l.text, isWordy)
}

// isBlank is true of the marks too.
func (c *comparison) isBlank(n int) bool { return strings.TrimSpace(c.distinct[n].text) == "" }

// weight adds up the lines of was that within covers.
func (c *comparison) weight(within span) int {
	weight := 0
	for _, n := range c.was[within.first : within.last+1] {
		weight += c.distinct[n].weight()
	}
	return weight
}

// landmarks counts them in the lines of was that within covers.
func (c *comparison) landmarks(within span) int {
	count := 0
	for _, n := range c.was[within.first : within.last+1] {
		if c.distinct[n].isLandmark() {
			count++
		}
	}
	return count
}

// survival is the share of the original's wording that still stands somewhere.
func (c *comparison) survival() float64 {
	var kept, all int
	for _, line := range c.distinct {
		if line.was > 0 {
			weight := line.weight()
			kept += min(line.was, line.now) * weight
			all += line.was * weight
		}
	}
	return float64(kept) / float64(max(all, 1))
}

// likeness is the resemblance of was[i] and now[j].
func (c *comparison) likeness(i, j int) float64 {
	return resemblance(c.distinct[c.was[i]].text, c.distinct[c.now[j]].text)
}

// resemblance goes from 0 to 1 with the share of pairs of bytes that two lines have in common.
func resemblance(a, b string) float64 {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	if a == b {
		return 1
	}
	a, b = a[:min(len(a), maxLineLength)], b[:min(len(b), maxLineLength)]
	pairs := make(map[string]int, len(a))
	for i := 2; i <= len(a); i++ {
		pairs[a[i-2:i]]++
	}
	shared := 0
	for i := 2; i <= len(b); i++ {
		if pairs[b[i-2:i]] > 0 {
			pairs[b[i-2:i]]--
			shared++
		}
	}
	return float64(2*shared) / float64(max(len(a)+len(b)-2, 1))
}
