package syntax

import (
	"iter"

	"git-ws/review/view"
)

// Mark returns the line with the text in the spans marked as changed. The spans must be in order.
func (l Line) Mark(spans []view.Span) Line {
	var marked Line
	for token, inside := range l.Cut(spans) {
		token.Changed = inside
		marked = append(marked, token)
	}
	return marked
}

// Cut yields the line's tokens, split where a span starts or ends, and whether each lies inside one.
func (l Line) Cut(spans []view.Span) iter.Seq2[Token, bool] {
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
