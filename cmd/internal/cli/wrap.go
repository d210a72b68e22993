package cli

import (
	"strings"

	"github.com/rivo/uniseg"
)

// wrapper breaks a line between words, and inside a word that is wider than the screen.
type wrapper struct {
	*printer
	indent, column int
	gap            int // spaces that are owed before the next word
}

func (w *wrapper) add(style style, text string) {
	var run strings.Builder
	put := func(piece string, width int) {
		if w.column+w.gap+width > w.width && w.column > 0 {
			w.write(style, run.String())
			run.Reset()
			w.write(plain, "\n"+strings.Repeat(" ", w.indent))
			w.column, w.gap = w.indent, 0
		}
		run.WriteString(strings.Repeat(" ", w.gap) + piece)
		w.column, w.gap = w.column+w.gap+width, 0
	}
	for chunk := range strings.SplitAfterSeq(text, " ") {
		word := strings.TrimSuffix(chunk, " ")
		if width := uniseg.StringWidth(word); word != "" && width <= w.width-w.indent {
			put(word, width)
		} else {
			for letters := uniseg.NewGraphemes(word); letters.Next(); {
				put(letters.Str(), letters.Width())
			}
		}
		w.gap += len(chunk) - len(word)
	}
	w.write(style, run.String())
}
