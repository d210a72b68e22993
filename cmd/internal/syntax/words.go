package syntax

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
	if max(len(before), len(after)) > longLine {
		return nil, nil
	}
	oldWords, oldStarts := words(before)
	newWords, newStarts := words(after)
	shared := len(strings.TrimSpace(before))
	for _, edit := range lcs.DiffLines(oldWords, newWords) {
		gone := Span{oldStarts[edit.Start], oldStarts[edit.End]}
		shared -= len(strings.TrimSpace(before[gone.Start:gone.End]))
		removed = extend(removed, gone, before)
		added = extend(added, Span{newStarts[edit.ReplStart], newStarts[edit.ReplEnd]}, after)
	}
	const leastShared = 0.4
	if float64(2*shared) < leastShared*float64(len(strings.TrimSpace(before))+len(strings.TrimSpace(after))) {
		return nil, nil
	}
	return removed, added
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

// words cuts text into identifiers and single other characters. What is not ASCII
// is never cut, so an accent stays on its letter. The last start is the text's end.
func words(text string) (list []string, starts []int) {
	inWord := false
	for start, r := range text {
		wordly := r == '_' || r >= utf8.RuneSelf || unicode.IsLetter(r) || unicode.IsDigit(r)
		if !wordly || !inWord {
			starts = append(starts, start)
		}
		inWord = wordly
	}
	starts = append(starts, len(text))
	for i, end := range starts[1:] {
		list = append(list, text[starts[i]:end])
	}
	return list, starts
}

// Mark returns the line with the spans, which are in order, as changed.
func (l Line) Mark(spans []Span) Line {
	var marked Line
	for token, inside := range l.Cut(spans) {
		token.Changed = inside
		marked = append(marked, token)
	}
	return marked
}

// Cut yields the line's tokens, cut at the ends of the spans, and whether each lies inside one.
func (l Line) Cut(spans []Span) iter.Seq2[Token, bool] {
	return func(yield func(Token, bool) bool) {
		at, ahead := 0, spans
		for _, token := range l {
			for rest := token.Text; rest != ""; {
				for len(ahead) > 0 && ahead[0].End <= at {
					ahead = ahead[1:]
				}
				size, inside := len(rest), len(ahead) > 0 && ahead[0].Start <= at
				if inside {
					size = min(size, ahead[0].End-at)
				} else if len(ahead) > 0 {
					size = min(size, ahead[0].Start-at)
				}
				token.Text, rest, at = rest[:size], rest[size:], at+size
				if !yield(token, inside) {
					return
				}
			}
		}
	}
}
