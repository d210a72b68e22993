package view

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
)

// This file keeps every change that git sees visible: line ends, blanks, and edits far into a long line.

// The notes about a line's end.
const (
	crlf      = "CRLF"
	noLineEnd = "no newline at end of file"
)

// MixesLineEnds reports whether a file's diff has both LF and CRLF lines. Only then are the ends worth showing.
func MixesLineEnds(file *gitdiff.File) bool {
	var hasLF, hasCRLF bool
	for _, fragment := range file.TextFragments {
		for _, line := range fragment.Lines {
			isCRLF := strings.HasSuffix(line.Line, "\r\n")
			hasCRLF, hasLF = hasCRLF || isCRLF, hasLF || !isCRLF && !line.NoEOL()
		}
	}
	return hasLF && hasCRLF
}

// LineText is a line of a diff without its end. Among mixed line ends it keeps its CR.
func LineText(line gitdiff.Line, mixedEnds bool) string {
	if text, found := strings.CutSuffix(line.Line, "\r\n"); found && !mixedEnds {
		return text
	}
	return strings.TrimSuffix(line.Line, "\n")
}

// annotateEdits sets EditedAt on each edited line, and a Note where the edit would be invisible.
func annotateEdits(lines []CodeLine) {
	for i := range lines {
		if text, found := strings.CutSuffix(lines[i].Text, "\r"); found && lines[i].Note == "" {
			lines[i].Text, lines[i].Note = text, crlf
		}
	}
	for pair := range Pairs(lines) {
		if !pair.IsEdit() {
			continue
		}
		before, after := &lines[pair.Old], &lines[pair.New]
		deleted, inserted := differingParts(before.Text, after.Text)
		before.EditedAt, after.EditedAt = deleted.Start, inserted.Start
		if visibleForm(before.Text) == visibleForm(after.Text) {
			before.noteEscaped(deleted)
			after.noteEscaped(inserted)
		}
	}
}

// visibleForm is a line as it looks on screen: all blanks are spaces, and invisible characters and trailing spaces are left out.
func visibleForm(text string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    ")), " ")
}

// noteEscaped adds a part of the line to its note, with escapes.
func (l *CodeLine) noteEscaped(part Span) {
	const longestSpelled = 40
	if part.Start < part.End {
		spelled := strconv.QuoteToASCII(review.Shorten(l.Text[part.Start:part.End], longestSpelled))
		l.Note = strings.TrimSpace(spelled + " " + l.Note)
	}
}

// Abridged returns the texts of a hunk's lines, each cut to a number of characters.
// If a line was edited beyond that length, the text around its edits is kept instead.
func Abridged(lines []CodeLine, characters int) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = review.Shorten(line.Text, characters)
	}
	for pair := range Pairs(lines) {
		if !pair.IsEdit() || texts[pair.Old] == lines[pair.Old].Text && texts[pair.New] == lines[pair.New].Text {
			continue
		}
		var removed, added []Span
		for deleted, inserted := range edits(lines[pair.Old].Text, lines[pair.New].Text) {
			removed, added = append(removed, deleted), append(added, inserted)
		}
		texts[pair.Old] = aroundSpans(lines[pair.Old].Text, removed, characters)
		texts[pair.New] = aroundSpans(lines[pair.New].Text, added, characters)
	}
	return texts
}

// aroundSpans cuts a text to the spans, which are in order, and a few words on either side of each.
func aroundSpans(text string, spans []Span, characters int) string {
	const margin, gap = 40, "…"
	start := review.Shorten(text, characters)
	if start == text || len(spans) == 0 || spans[len(spans)-1].End < len(start)-len(gap) {
		return start
	}
	var kept strings.Builder
	end := 0
	for _, span := range spans {
		from := max(runeStart(text, max(span.Start-margin, 0)), end)
		if from > end {
			kept.WriteString(gap)
		}
		end = max(runeStart(text, min(span.End+margin, len(text))), from)
		kept.WriteString(text[from:end])
	}
	if end < len(text) {
		kept.WriteString(gap)
	}
	return review.Shorten(kept.String(), characters)
}
