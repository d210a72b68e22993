package place

import (
	"slices"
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
	// These are filled as lines are asked about.
	forwards, backwards direction
	anchors             map[int]bool
}

// distinctLine is a line's text, and how often each version has it.
type distinctLine struct {
	text     string
	was, now int
	// wasAt and at are indexes into comparison.was and comparison.now where the text stands.
	wasAt, at int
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
	c := &comparison{skipped: was.first - 1, whole: was.whole, repeated: was.repeated, anchors: map[int]bool{}, distinct: make([]distinctLine, marks, marks+room)}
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
	c.forwards = direction{c.was, c.now, func(l distinctLine) int { return l.at }, map[int]pairing{}}
	c.backwards = direction{c.now, c.was, func(l distinctLine) int { return l.wasAt }, map[int]pairing{}}
	for i, n := range c.was {
		c.distinct[n].was++
		c.distinct[n].wasAt = i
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

func (l distinctLine) indent() int { return len(l.text) - len(strings.TrimLeft(l.text, " \t")) }

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isLandmark reports whether a line says something, and stands once in each version.
func (l distinctLine) isLandmark() bool {
	return l.was == 1 && l.now == 1 && strings.ContainsFunc(l.text, isWordy)
}

// isBlank is true of the marks too.
func (c *comparison) isBlank(n int) bool { return strings.TrimSpace(c.distinct[n].text) == "" }

// weight adds up the lines of was that within covers.
func (c *comparison) weight(within span) (weight int) {
	for _, n := range c.was[within.first : within.last+1] {
		weight += c.distinct[n].weight()
	}
	return weight
}

// landmarks counts them in the lines of was that within covers.
func (c *comparison) landmarks(within span) (count int) {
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

// similarity is the share of the longer version that the other has too, by which git finds renames.
func (c *comparison) similarity() float64 {
	var was, now, shared int
	for _, line := range c.distinct[marks:] {
		size := len(line.text) + 1
		was, now, shared = was+line.was*size, now+line.now*size, shared+min(line.was, line.now)*size
	}
	return float64(shared) / float64(max(was, now, 1))
}

// likeness is the resemblance of was[i] and now[j].
func (c *comparison) likeness(i, j int) float64 {
	return resemblance(c.distinct[c.was[i]].text, c.distinct[c.now[j]].text)
}

// resemblance goes from 0 to 1 with the share of pairs of bytes that two lines have in common.
func resemblance(a, b string) float64 { return overlap(pairsOf(a), pairsOf(b)) }

// pairsOf sorts the pairs of bytes in a line. A line of one byte is a pair with itself.
func pairsOf(line string) []uint16 {
	line = strings.TrimSpace(line)
	pairs := make([]uint16, max(min(len(line), maxLineLength)-1, min(len(line), 1)))
	for i := range pairs {
		pairs[i] = uint16(line[i])<<8 | uint16(line[min(i+1, len(line)-1)])
	}
	slices.Sort(pairs)
	return pairs
}

// overlap is the resemblance of two lines, given their pairs.
func overlap(a, b []uint16) float64 {
	all, shared := len(a)+len(b), 0
	if all == 0 {
		return 1
	}
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, shared = a[1:], b[1:], shared+1
		}
	}
	return float64(2*shared) / float64(all)
}
