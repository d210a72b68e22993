package org

import (
	"strings"
	"unicode"
)

// ElementKind says what an element of a body is.
type ElementKind int

// The kinds of element.
const (
	Line   ElementKind = iota // any single line
	Block                     // from #+begin_NAME to #+end_NAME
	Drawer                    // from :NAME: to :END:
)

const (
	blockOpening = "#+begin_"
	blockClosing = "#+end_"
)

// Element is one part of a body. One that was read is written back unchanged;
// one that is new is indented to suit the heading that it is given to, unless it is flush left.
type Element struct {
	Kind ElementKind

	raw       string
	margin    int // the indentation that belongs to the heading, not to the text
	isNew     bool
	flushLeft bool // under any heading
}

// NewLine makes a line of raw Org. Text in it must have been escaped.
func NewLine(raw string) Element { return Element{Kind: Line, raw: raw + "\n", isNew: true} }

// FlushLeft returns the element, never to be indented. A list item then starts a list of its own.
func (e Element) FlushLeft() Element {
	e.flushLeft = true
	return e
}

// NewSource makes a source block. Like any new block it is flush left: indented code would cost
// a diff its colours in Emacs, and go-org takes as much from each line of code as the fences have.
func NewSource(parameters string, code []string) Element {
	escaped := make([]string, len(code))
	for i, line := range code {
		escaped[i] = escapeCode(line)
	}
	return newBlock("src", parameters, escaped)
}

// NewQuote makes a quote block of raw Org lines.
func NewQuote(raw []string) Element { return newBlock("quote", "", raw) }

func newBlock(name, parameters string, content []string) Element {
	var raw strings.Builder
	raw.WriteString(trim(blockOpening+name+" "+parameters) + "\n")
	for _, line := range content {
		raw.WriteString(line + "\n")
	}
	raw.WriteString(blockClosing + name + "\n")
	return Element{Kind: Block, raw: raw.String(), isNew: true, flushLeft: true}
}

// Raw returns the first line, still escaped, without the heading's indentation.
func (e Element) Raw() string { return dedent(chomp(firstLine(e.raw)), e.margin) }

// IsText reports whether the element is for a reader: not a keyword, a comment, a drawer, a mode line or a blank line.
func (e Element) IsText() bool {
	line := trim(firstLine(e.raw))
	isSetting := line == "#" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "#+") || strings.Count(line, "-*-") == 2
	return e.Kind == Block || e.Kind == Line && line != "" && !isSetting
}

// Name returns a block's name in lower case, and the words after it.
func (e Element) Name() (name string, parameters []string) {
	if e.Kind != Block {
		return "", nil
	}
	words := strings.Fields(firstLine(e.raw))
	return strings.ToLower(words[0][len(blockOpening):]), words[1:]
}

// Code returns the lines of a source block.
func (e Element) Code() []string {
	lines := e.content()
	for i, line := range lines {
		lines[i] = unescapeCode(line)
	}
	return lines
}

// RawContent returns the lines inside a block, still escaped, without the block's indentation.
func (e Element) RawContent() []string {
	lines, margin := e.content(), len(indentation(e.raw))
	for i, line := range lines {
		lines[i] = dedent(line, margin)
	}
	return lines
}

// AppendTrimmed appends each line of the element but a closing one, with no space around it and LF for its end.
func (e Element) AppendTrimmed(to []byte) []byte {
	for rest := e.raw; ; {
		line := firstLine(rest)
		to = append(append(to, strings.TrimSpace(line)...), '\n')
		if rest = rest[len(line):]; e.Kind == Line || len(firstLine(rest)) == len(rest) {
			return to
		}
	}
}

func (e Element) content() []string {
	if e.Kind == Line {
		return nil
	}
	lines := make([]string, 0, strings.Count(e.raw, "\n")+1)
	for line := range strings.Lines(e.raw) {
		lines = append(lines, chomp(line))
	}
	return lines[1 : len(lines)-1]
}

func dedent(line string, margin int) string {
	for ; margin > 0 && strings.HasPrefix(line, " "); margin-- {
		line = line[1:]
	}
	return line
}

// Body returns what stands between the properties and the next headline.
func (h *Heading) Body() []Element { return parseElements(h.body, h.level+1) }

// Elements yields what Body returns, and allocates nothing.
func (h *Heading) Elements(yield func(Element) bool) { eachElement(h.body, h.level+1, yield) }

// BodyContains reports whether the body holds the raw text anywhere. It is
// much quicker than looking through Body.
func (h *Heading) BodyContains(raw string) bool { return strings.Contains(h.body, raw) }

// SetBody replaces the body. Elements that come from a shallower heading are indented further.
func (h *Heading) SetBody(elements []Element) {
	out := lineWriter{eol: h.syntax.eol}
	for _, element := range elements {
		element.writeTo(&out, h.indent())
	}
	h.body = string(out.text)
}

func (e Element) writeTo(out *lineWriter, indent string) {
	indent = indent[min(e.margin, len(indent)):]
	if e.flushLeft {
		indent = ""
	}
	if indent == "" && !e.isNew {
		out.write(e.raw)
		return
	}
	for line, isCode := range e.lines {
		if e.isNew {
			line = chomp(line) + out.eol
		}
		if !isCode && chomp(line) != "" {
			line = indent + line
		}
		out.write(line)
	}
}

// lines yields the element's lines, and whether each is the code of a source block.
func (e Element) lines(yield func(line string, isCode bool) bool) {
	name, _ := e.Name()
	end := 0
	for line := range strings.Lines(e.raw) {
		end += len(line)
		if !yield(line, name == "src" && end > len(line) && end < len(e.raw)) {
			return
		}
	}
}

func parseElements(text string, margin int) (elements []Element) {
	eachElement(text, margin, func(element Element) bool {
		elements = append(elements, element)
		return true
	})
	return elements
}

func eachElement(text string, margin int, yield func(Element) bool) {
	for text != "" {
		element := Element{Kind: Line, raw: firstLine(text), margin: margin, flushLeft: !isBlank(text[0])}
		if kind, raw := parseBlockOrDrawer(text, trim(element.raw)); raw != "" {
			element.Kind, element.raw = kind, raw
		}
		if !yield(element) {
			return
		}
		text = text[len(element.raw):]
	}
}

// parseBlockOrDrawer returns the block or drawer that the first line of text opens, if it is closed.
// The search for its end stops at the next opening of the same kind, which keeps
// a text full of unclosed ones linear.
func parseBlockOrDrawer(text, line string) (ElementKind, string) {
	switch {
	case opensBlock(line):
		if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
			line = line[:end]
		}
		return Block, enclosed(text, blockClosing+line[len(blockOpening):], opensBlock)
	case opensDrawer(line):
		return Drawer, enclosed(text, drawerClosing, opensDrawer)
	}
	return Line, ""
}

func opensBlock(line string) bool {
	return strings.HasPrefix(line, "#") && hasPrefixFold(line, blockOpening)
}

func opensDrawer(line string) bool {
	return len(line) > 2 && line[0] == ':' && strings.IndexAny(line[1:], ": \t") == len(line)-2 &&
		!strings.EqualFold(line, drawerClosing)
}

// enclosed returns text up to and including its closing line, or "" when the
// text ends, or a line says to give up, before that.
func enclosed(text, closing string, giveUp func(line string) bool) string {
	for end := len(firstLine(text)); ; {
		// Only a line that starts as the closing does can matter, and most code has few of those.
		next := strings.IndexByte(text[end:], closing[0])
		if next < 0 {
			return ""
		}
		start := end + next
		rest := firstLine(text[start:])
		if end = start + len(rest); !startsLine(text, start) {
			continue
		}
		if line := trim(rest); len(line) == len(closing) && strings.EqualFold(line, closing) {
			return text[:end]
		} else if giveUp(line) {
			return ""
		}
	}
}

// startsLine reports whether only blanks stand between the last line end before an offset and the offset.
func startsLine(text string, offset int) bool {
	for text[offset-1] != '\n' && isBlank(text[offset-1]) {
		offset--
	}
	return text[offset-1] == '\n'
}
