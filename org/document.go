// Package org is a lossless outline of an Org file: parsing and then writing
// changes no byte, and an edit changes only the lines that it is about.
//
// Every part of a file is kept as a slice of the original text, and only
// headlines are looked into up front. Text goes in and comes out unescaped,
// except where a name says raw.
package org

import (
	"cmp"
	"slices"
	"strings"
)

const byteOrderMark = "\ufeff"

// Document is an Org file.
type Document struct {
	// Headings are the outermost headings, in file order.
	Headings []*Heading

	mark   string // the byte-order mark, if the file has one
	front  string // the lines above the first heading
	tail   string // the blank lines that end the file
	syntax *syntax
	size   int // of the parsed text, to size the buffer that writes it
}

// syntax is what the headings of one document share.
type syntax struct {
	eol      string                 // the line end that new lines get
	states   []string               // the keywords that are read as a state
	declared map[string]Declaration // the file's own keywords, which an editor reads as states too
}

// Parse reads any text as an outline. A headline that opens on one of states
// has that state.
func Parse(text string, states []string) *Document {
	doc := &Document{syntax: &syntax{eol: "\n", states: states}, size: len(text)}
	if rest, found := strings.CutPrefix(text, byteOrderMark); found {
		doc.mark, text = byteOrderMark, rest
	}
	if strings.HasSuffix(firstLine(text), "\r\n") {
		doc.syntax.eol = "\r\n"
	}

	end := nextHeadline(text, 0)
	var gap string
	doc.front, gap = cutBlankLines(text[:end])
	doc.syntax.declared = doc.DeclaredStates()

	var open []*Heading // the path from an outermost heading to the latest one
	for start := end; start < len(text); start = end {
		end = nextHeadline(text, start+len(firstLine(text[start:])))
		section, blank := cutBlankLines(text[start:end])
		heading := parseHeading(gap, section, doc.syntax)
		gap = blank

		for len(open) > 0 && open[len(open)-1].level >= heading.level {
			open = open[:len(open)-1]
		}
		siblings := &doc.Headings
		if len(open) > 0 {
			siblings = &open[len(open)-1].Children
		}
		*siblings = append(*siblings, heading)
		open = append(open, heading)
	}
	doc.tail = gap
	return doc
}

// CutFront splits a text before its first headline.
func CutFront(text string) (front, headings string) {
	end := nextHeadline(text, 0)
	return text[:end], text[end:]
}

// CountHeadings says how many headings Parse would find, and allocates nothing.
func CountHeadings(text string) (count int) {
	for at := nextHeadline(text, 0); at < len(text); at = nextHeadline(text, at+len(firstLine(text[at:]))) {
		count++
	}
	return count
}

// nextHeadline finds the first headline at or after the line that starts at
// offset, or else the end of the text.
func nextHeadline(text string, offset int) int {
	for {
		star := strings.IndexByte(text[offset:], '*')
		if star < 0 {
			return len(text)
		}
		offset += star
		line := firstLine(text[offset:])
		if (offset == 0 || text[offset-1] == '\n') && strings.HasPrefix(strings.TrimLeft(line, "*"), " ") {
			return offset
		}
		offset += len(line)
	}
}

// Bytes writes the file.
func (d *Document) Bytes() []byte {
	const roomForAnEdit = 4096
	out := lineWriter{eol: d.syntax.eol, text: make([]byte, 0, d.size+roomForAnEdit)}
	out.text = append(out.text, d.mark...)
	out.write(d.front)
	for _, heading := range d.Headings {
		out.write(heading.gap)
		heading.writeTo(&out)
	}
	out.write(d.tail)
	return out.text
}

// Compare orders documents by their text, without writing either out. It is 0 only if their texts are the same.
func (d *Document) Compare(other *Document) int {
	byText := func(a, b *Heading) int {
		if a.gap == b.gap && a.Equal(b) {
			return 0
		}
		return strings.Compare(a.gap+a.Raw(), b.gap+b.Raw())
	}
	return cmp.Or(strings.Compare(d.mark+d.front, other.mark+other.front),
		slices.CompareFunc(d.Headings, other.Headings, byText), strings.Compare(d.tail, other.tail))
}

// LineEnd is what new lines end in: what the first line does.
func (d *Document) LineEnd() string { return d.syntax.eol }

// Clone returns a document that can be edited without changing this one.
func (d *Document) Clone() *Document {
	clone := *d
	clone.Headings = cloneHeadings(d.Headings)
	return &clone
}

func cloneHeadings(headings []*Heading) []*Heading {
	clones := slices.Clone(headings)
	for i, heading := range headings {
		clones[i] = heading.Clone()
	}
	return clones
}
