package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Scroll is the part of some lines that is in sight, for a view with no cursor.
type Scroll struct {
	// top is the first line to show. When it was last drawn, it could be at most last, and a page had so many lines.
	top, last, page int
}

// Handle scrolls, and reports whether the input was a movement.
func (s *Scroll) Handle(input Input) bool {
	by := input.Distance(max(s.page, 1), s.last+1)
	s.top = max(0, min(min(s.top, s.last)+by, s.last))
	return by != 0
}

// Draw returns the lines that are in sight.
func (s *Scroll) Draw(lines []string, height int) []string {
	s.page, s.last = max(height-1, 1), max(len(lines)-height, 0)
	top := min(s.top, s.last)
	return lines[top:min(len(lines), top+height)]
}

// Below counts the lines that are further down than was last drawn.
func (s *Scroll) Below() int { return max(s.last-s.top, 0) }

// Wrap breaks a line of text between words, or within one that is too long, and draws each piece.
func Wrap(style Style, text string, width int) []string {
	pieces := strings.Split(ansi.Wrap(Clean(text), max(width, 1), ""), "\n")
	for i, piece := range pieces {
		pieces[i] = style.Text(piece)
	}
	return pieces
}
