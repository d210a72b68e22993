package place

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"git-ws/review"
)

// original is what is known of a file as it was when a place was made in it.
type original struct {
	lines []string
	// first is the number of lines[0].
	first int
	// whole is false for the lines of an excerpt, which are a few and may be cut.
	whole bool
	// repeated says that an excerpt's code stood elsewhere in its file too.
	repeated bool
}

func wholeFile(lines []string) original { return original{lines: lines, first: 1, whole: true} }

func (o original) covers(at span) bool {
	return o.first >= 1 && at.first <= at.last && at.first >= o.first && at.last-o.first < len(o.lines)
}

// agreesWith reports whether a whole file has the lines of o where o has them.
func (o original) agreesWith(lines []string) bool {
	at := span{o.first, o.first + len(o.lines) - 1}
	return wholeFile(lines).covers(at) && slices.EqualFunc(at.of(lines), o.lines, func(line, excerpted string) bool {
		// A stored excerpt may have U+FFFD in place of escaped bytes.
		return shown(line) == excerpted || shown(strings.ToValidUTF8(line, string(utf8.RuneError))) == excerpted
	})
}

// isRepeatedIn reports whether the file that an excerpt was cut from has the lines
// at a second time, with enough of their surroundings to pass for them.
func (o original) isRepeatedIn(lines []string, at span) bool {
	if !o.covers(at) {
		return false
	}
	i := at.first - o.first
	for j, line := range lines {
		if line != lines[at.first-1] || j == at.first-1 {
			continue
		}
		agrees := func(k int) bool {
			there := j + k - i
			return k >= 0 && k < len(o.lines) && there >= 0 && there < len(lines) && shown(lines[there]) == o.lines[k]
		}
		first, last := i, i
		for agrees(first - 1) {
			first--
		}
		for agrees(last + 1) {
			last++
		}
		run := o.lines[first : last+1]
		if last >= at.last-o.first && (len(run) == len(o.lines) || weightOf(run...) >= telling) {
			return true
		}
	}
	return false
}

// remembered returns the lines that a place carries with it: those of its
// excerpt, else of its quote. There may be none.
func remembered(p review.Place) original {
	var known original
	switch p.Excerpt.Kind {
	case review.SourceExcerpt:
		known = original{lines: p.Excerpt.Lines, first: p.Excerpt.FirstLine}
	case review.HunkExcerpt:
		known = sideOf(p.Excerpt.Lines, p.Side)
	default:
	}
	if p.Line == 0 || known.covers(span{p.Line, p.LastLine()}) {
		known.repeated = p.Repeated
		return known
	}
	return original{lines: allShown(p.Quote), first: p.Line, repeated: p.Repeated}
}

// sideOf reads one side out of a hunk's excerpt. It is lenient, since an editor
// may have stripped the space from an empty line of context.
func sideOf(excerpt []string, side review.Side) original {
	if len(excerpt) == 0 {
		return original{}
	}
	sign := "+"
	if side == review.OldSide {
		sign = "-"
	}
	_, numbers, _ := strings.Cut(excerpt[0], " "+sign)
	numbers, _, _ = strings.Cut(numbers, " ")
	numbers, _, _ = strings.Cut(numbers, ",")
	first, err := strconv.ParseInt(numbers, 10, 32)
	if err != nil {
		return original{}
	}
	known := original{first: int(first)}
	for _, line := range excerpt[1:] {
		if line == "" || line[0] == ' ' || line[0] == sign[0] {
			known.lines = append(known.lines, trimLineEnd(line[min(1, len(line)):]))
		}
	}
	return known
}
