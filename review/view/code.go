package view

import (
	"fmt"
	"strings"

	"git-ws/review"
)

// Mark is what a diff did to a line.
type Mark byte

// The marks, as a diff writes them.
const (
	Kept    Mark = ' '
	Added   Mark = '+'
	Removed Mark = '-'
)

// CodeLine is one numbered line of a file or a diff.
type CodeLine struct {
	Mark Mark
	// Old and New are its numbers on the two sides; 0 on a side that lacks it.
	Old, New int
	Text     string
	// Note names what the line has that its text does not show, such as a line end unlike the others.
	Note string
	// EditedAt is where, in bytes, it starts to differ from the line across from it.
	EditedAt int
	// Anchored means that the place points at it.
	Anchored bool
}

// Number is the line's number on one side.
func (l CodeLine) Number(side review.Side) int {
	if side == review.OldSide {
		return l.Old
	}
	return l.New
}

// Label is the line's note as it is written after the text, or "".
func (l CodeLine) Label() string {
	if l.Note == "" {
		return ""
	}
	return " ‹" + l.Note + "›"
}

// Code is what to show under a place: its excerpt, or else the lines that were quoted by hand.
func Code(place review.Place) review.Excerpt {
	if place.Excerpt.Kind == review.NoExcerpt && len(place.Quote) > 0 {
		return review.Excerpt{Kind: review.SourceExcerpt, Lines: place.Quote, FirstLine: place.Line}
	}
	return place.Excerpt
}

// CodeLines numbers the code under a place. A hunk's header is left out.
func CodeLines(place review.Place) []CodeLine {
	excerpt := Code(place)
	count := lineCounter{old: excerpt.FirstLine, next: excerpt.FirstLine}
	lines := make([]CodeLine, 0, len(excerpt.Lines))
	for _, text := range excerpt.Lines {
		mark := Kept
		if excerpt.Kind == review.HunkExcerpt && text != "" {
			if text[0] == '\\' && len(lines) > 0 {
				lines[len(lines)-1].Note = noLineEnd
			}
			if text[0] == '\\' || text[0] == '@' && count.restart(text) {
				continue
			}
			if strings.IndexByte(" +-", text[0]) >= 0 {
				mark, text = Mark(text[0]), text[1:]
			}
		}
		line := count.line(mark, text)
		number := line.Number(place.Side)
		line.Anchored = place.Line > 0 && number >= place.Line && number <= place.LastLine()
		lines = append(lines, line)
	}
	if excerpt.Kind == review.HunkExcerpt {
		annotateEdits(lines)
	}
	return lines
}

// lineCounter holds the next line's numbers on both sides.
type lineCounter struct{ old, next int }

// restart takes the numbers of a hunk's header, and reports whether it was one.
func (c *lineCounter) restart(header string) bool {
	var old, next string
	if _, err := fmt.Sscanf(header, "@@ -%s +%s @@", &old, &next); err != nil {
		return false
	}
	_, oldErr := fmt.Sscanf(old, "%d", &c.old)
	_, nextErr := fmt.Sscanf(next, "%d", &c.next)
	return oldErr == nil && nextErr == nil
}

func (c *lineCounter) line(mark Mark, text string) CodeLine {
	line := CodeLine{Mark: mark, Text: text}
	if mark != Added {
		line.Old = c.old
		c.old++
	}
	if mark != Removed {
		line.New = c.next
		c.next++
	}
	return line
}
