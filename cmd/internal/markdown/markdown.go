// Package markdown takes a plan's Markdown apart for the screens and the exports. It knows nothing of terminals or HTML.
//
// Each line of the source stays one line, so that a comment can be on it. HTML is text like any other, a picture is
// a link to it, and a link shows its address. No word is hidden: a line that would lose one is left as it was typed.
package markdown

import (
	"strings"
	"unicode"

	"git-ws/cmd/internal/syntax"
)

// Kind says what a line is part of.
type Kind string

// The kinds of line.
const (
	Prose   Kind = "prose"
	Heading Kind = "title"
	// Rule is a line across the page, or under a heading.
	Rule Kind = "rule"
	// Fence opens or closes a block of code. Its text names the language.
	Fence Kind = "fence"
	Code  Kind = "listing"
	// TableHead, TableRule and TableRow have the columns of their table.
	TableHead Kind = "table-head"
	TableRule Kind = "table-rule"
	TableRow  Kind = "table-row"
)

// Line is one line of the source, as it is to be shown. An empty one is [Prose] with no spans.
type Line struct {
	Kind Kind
	// Level is a heading's, from 1.
	Level int
	// Margin has the quotes and the list items that it is in, outermost first.
	Margin []Indent
	Spans  []Span
	// Cells are a table row's, one for each of the Columns.
	Cells   [][]Span
	Columns []Column
}

// Indent is a quote, or else an item of a list.
type Indent struct {
	Quote bool
	// Marker is an item's [Bullet], or its number as it was typed. Opens means that this is the item's first line.
	Marker string
	Opens  bool
}

// Bullet is the marker of an item that has no number.
const Bullet = "•"

// Column is what the cells under one another share.
type Column struct {
	// Width is that of the widest, in the cells of a terminal.
	Width int
	Align Align
}

// Align is where a cell's text stands in it.
type Align string

// The alignments. A column that names none has "".
const (
	Left   Align = "left"
	Center Align = "center"
	Right  Align = "right"
)

// Style is a set of looks.
type Style uint8

// The looks.
const (
	Bold Style = 1 << iota
	Italic
	Struck
	// Literal is a span of code.
	Literal
	// Box is a task's "[ ]" or "[x]".
	Box
)

// Has reports whether the set has a look.
func (s Style) Has(look Style) bool { return s&look != 0 }

// Span is some text in one style. The text has no control character but tabs.
type Span struct {
	Text  string
	Style Style
	// Class is the colour of a token in a block of code.
	Class syntax.Class
	// IsLink means that the text is an http or https address.
	IsLink bool
}

// Text joins the text of spans.
func Text(spans []Span) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Words is all that the line shows, with no looks.
func (l Line) Words() string {
	var words []string
	for _, indent := range l.Margin {
		if indent.Opens {
			words = append(words, indent.Marker)
		}
	}
	words = append(words, Text(l.Spans))
	for _, cell := range l.Cells {
		words = append(words, Text(cell))
	}
	return strings.Join(words, " ")
}

// Link returns the line's first web address, or "".
func (l Line) Link() string {
	for _, spans := range append([][]Span{l.Spans}, l.Cells...) {
		for _, span := range spans {
			if span.IsLink {
				return span.Text
			}
		}
	}
	return ""
}

// showsAll reports whether some words have every letter and digit of a source, in order.
func showsAll(words, source string) bool {
	for _, r := range source {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			var found bool
			if _, words, found = strings.Cut(words, string(r)); !found {
				return false
			}
		}
	}
	return true
}
