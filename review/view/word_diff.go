package view

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Span is a part of a line, in bytes from Start up to End.
type Span struct{ Start, End int }

// Differences finds the words that only one of two lines has. It finds none if
// the lines have so little in common that marking them would say nothing.
func Differences(before, after string) (removed, added []Span) {
	shared := len(strings.TrimSpace(before))
	for deleted, inserted := range edits(before, after) {
		shared -= len(strings.TrimSpace(before[deleted.Start:deleted.End]))
		removed, added = extend(removed, deleted, before), extend(added, inserted, after)
	}
	const leastShared = 0.4
	if float64(2*shared) < leastShared*float64(len(strings.TrimSpace(before))+len(strings.TrimSpace(after))) {
		return nil, nil
	}
	return removed, added
}

// edits yields each run of words that was replaced, and the run that replaced it. Either may be empty.
func edits(before, after string) iter.Seq2[Span, Span] {
	const longestCompared = 20_000 // Comparing the words of a longer line would hold up a screen.
	return func(yield func(Span, Span) bool) {
		if max(len(before), len(after)) > longestCompared {
			yield(differingParts(before, after))
			return
		}
		oldWords, oldStarts := words(before)
		newWords, newStarts := words(after)
		for _, edit := range lcs.DiffLines(oldWords, newWords) {
			if !yield(Span{oldStarts[edit.Start], oldStarts[edit.End]}, Span{newStarts[edit.ReplStart], newStarts[edit.ReplEnd]}) {
				return
			}
		}
	}
}

// differingParts is what is left of two lines without the characters that both start with, and both end with.
func differingParts(a, b string) (Span, Span) {
	head, tail, limit := 0, 0, min(len(a), len(b))
	for head < limit && a[head] == b[head] {
		head++
	}
	head = min(runeStart(a, head), runeStart(b, head))
	for head+tail < limit && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(a[len(a)-tail]) {
		tail--
	}
	return Span{head, len(a) - tail}, Span{head, len(b) - tail}
}

// runeStart moves an offset back to the start of the character that it is in.
func runeStart(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// extend adds a span, and joins it to the last one if only spaces lie between.
func extend(spans []Span, next Span, text string) []Span {
	last := len(spans) - 1
	switch {
	case next.Start == next.End:
	case last >= 0 && strings.TrimSpace(text[spans[last].End:next.Start]) == "":
		spans[last].End = next.End
	default:
		spans = append(spans, next)
	}
	return spans
}

// words splits text into identifiers and single other characters, and gives the offset of each and then
// the text's length. Anything that is not ASCII counts as a letter, so an accent stays on its letter.
func words(text string) (list []string, starts []int) {
	inWord := false
	for start, r := range text {
		isWordChar := r == '_' || r >= utf8.RuneSelf || unicode.IsLetter(r) || unicode.IsDigit(r)
		if !isWordChar || !inWord {
			starts = append(starts, start)
		}
		inWord = isWordChar
	}
	starts = append(starts, len(text))
	for i, end := range starts[1:] {
		list = append(list, text[starts[i]:end])
	}
	return list, starts
}
