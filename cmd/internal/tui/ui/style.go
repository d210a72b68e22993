package ui

import (
	"iter"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/review/view"
)

// Style is a look, as the parameters of an SGR sequence. All colours come from
// the terminal's own palette, so that light and dark themes both work.
type Style string

// The looks.
const (
	Plain     Style = ""
	Bold      Style = "1"
	Dim       Style = "2"
	Italic    Style = "3"
	Underline Style = "4"
	Reverse   Style = "7"
	Struck    Style = "9"
	Red       Style = "31"
	Green     Style = "32"
	Yellow    Style = "33"
	Blue      Style = "34"
	Magenta   Style = "35"
	Cyan      Style = "36"
)

// With combines two looks.
func (s Style) With(other Style) Style {
	if s == Plain || other == Plain {
		return s + other
	}
	return s + ";" + other
}

// Text draws any text in the style. It is the only way that stored text or code
// reaches the screen, so no escape sequence in it ever does.
func (s Style) Text(text string) string {
	text = Clean(text)
	if s == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + ansi.ResetStyle
}

// Clean is text as it will be drawn: control characters spelled out, and tabs as spaces.
func Clean(text string) string { return strings.ReplaceAll(view.Safe(text), "\t", "    ") }

// Width is the number of cells that a drawn line takes.
func Width(line string) int { return ansi.StringWidth(line) }

// Fit cuts or pads a drawn line to exactly the width.
func Fit(line string, width int) string {
	line = ansi.Truncate(line, max(width, 0), "…")
	return line + strings.Repeat(" ", max(0, width-Width(line)))
}

// Breaks yields where each row starts and ends in a clean text that is wrapped. An empty text has one row.
func Breaks(text string, width int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		to := 0
		for piece := range strings.SplitSeq(ansi.Wrap(text, width, ""), "\n") {
			from := to + max(0, strings.Index(text[to:], piece))
			if to = min(from+len(piece), len(text)); !yield(from, to) {
				return
			}
		}
	}
}

// Spread puts left at the start of a line and right at its end. Left is cut first.
func Spread(left, right string, width int) string {
	if right == "" || Width(right) >= width {
		return Fit(left, width)
	}
	return Fit(left, width-Width(right)-1) + " " + right
}
