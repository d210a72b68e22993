package place

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
	"git-ws/review/view"
)

const noNewline = `\ No newline at end of file`

// row is one line of a diff. On a side that lacks the line, its number is that of the next one.
type row struct {
	gitdiff.Line
	old, new int
	// text is the line without its end, but for a CR that sets it apart.
	text string
}

func (r row) number(side review.Side) int {
	if side == review.OldSide {
		return r.old
	}
	return r.new
}

func (r row) isOn(side review.Side) bool {
	if side == review.OldSide {
		return r.Old()
	}
	return r.New()
}

// next returns an empty row with the numbers that follow r.
func (r row) next() row {
	after := row{old: r.old, new: r.new}
	if r.Old() {
		after.old++
	}
	if r.New() {
		after.new++
	}
	return after
}

// hunk is a run of rows with no gap.
type hunk []row

func hunksOf(file *gitdiff.File) []hunk {
	hunks := make([]hunk, 0, len(file.TextFragments))
	mixedEnds := view.MixesLineEnds(file)
	for _, fragment := range file.TextFragments {
		at := row{old: int(fragment.OldPosition), new: int(fragment.NewPosition)}
		// An empty side is numbered by the line before it.
		if fragment.OldLines == 0 {
			at.old++
		}
		if fragment.NewLines == 0 {
			at.new++
		}
		rows := make(hunk, len(fragment.Lines))
		for i, line := range fragment.Lines {
			at.Line, at.text = line, view.LineText(line, mixedEnds)
			rows[i], at = at, at.next()
		}
		hunks = append(hunks, rows)
	}
	return hunks
}

// cutHunk returns the rows for the lines at and their margin, or nil if no hunk
// touches them. Where a range runs out of git's hunks, lines fills it in.
func cutHunk(hunks []hunk, side review.Side, lines []string, at span) hunk {
	inside := func(r row) bool { return r.isOn(side) && at.has(r.number(side)) }
	var rows hunk
	unchanged := func(from row, until int) {
		for r := from; r.number(side) <= until; r = r.next() {
			r.Line, r.text = gitdiff.Line{Op: gitdiff.OpContext, Line: "\n"}, lines[r.number(side)-1]
			rows = append(rows, r)
		}
	}
	for _, h := range hunks {
		if !slices.ContainsFunc(h, inside) {
			continue
		}
		start := h[0].number(side)
		if rows == nil {
			unchanged(row{old: h[0].old - start + at.first, new: h[0].new - start + at.first}, start-1)
		} else {
			unchanged(rows[len(rows)-1].next(), start-1)
		}
		rows = append(rows, h...)
	}
	if rows == nil {
		return nil
	}
	unchanged(rows[len(rows)-1].next(), at.last)

	first, last := slices.IndexFunc(rows, inside), len(rows)-1
	for !inside(rows[last]) {
		last--
	}
	rows.abridge()
	return rows[max(first-margin, 0):min(last+margin+1, len(rows))]
}

// abridge cuts each long line that was edited far in down to its edits.
func (h hunk) abridge() {
	lines := make([]view.CodeLine, len(h))
	for i, r := range h {
		lines[i] = view.CodeLine{Mark: view.Mark(r.Op.String()[0]), Text: r.text}
	}
	for i, text := range view.Abridged(lines, maxLineLength) {
		if !strings.HasPrefix(h[i].text, strings.TrimSuffix(text, cutMark)) {
			h[i].text = text
		}
	}
}

// excerpt writes h under an @@ header of its own.
func (h hunk) excerpt() review.Excerpt {
	start, end := h[0], h[len(h)-1].next()
	lines := []string{fmt.Sprintf("@@ -%s +%s @@", extent(start.old, end.old), extent(start.new, end.new))}
	for _, r := range h {
		lines = append(lines, r.Op.String()+shown(r.text))
		if r.NoEOL() {
			lines = append(lines, noNewline)
		}
	}
	return review.Excerpt{Kind: review.HunkExcerpt, Lines: lines}
}

// extent writes one side of an @@ header, for the lines from start up to end.
func extent(start, end int) string {
	switch end - start {
	case 0:
		return strconv.Itoa(start-1) + ",0"
	case 1:
		return strconv.Itoa(start)
	}
	return fmt.Sprintf("%d,%d", start, end-start)
}

// changedLines lists in order the lines of one side, which has length lines,
// where the hunks change something. A line that only the other side has counts
// as the line after it.
func changedLines(hunks []hunk, side review.Side, length int) []int {
	var changed []int
	for _, h := range hunks {
		for _, r := range h {
			if line := min(r.number(side), length); r.Op != gitdiff.OpContext && line > 0 {
				changed = append(changed, line)
			}
		}
	}
	return slices.Compact(changed)
}

// nearest picks the last of the sorted lines before line, and the first after it.
func nearest(lines []int, line int) []int {
	i, _ := slices.BinarySearch(lines, line)
	return slices.Clone(lines[max(i-1, 0):min(i+1, len(lines))])
}
