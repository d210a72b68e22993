package org

import (
	"slices"
	"strings"
)

// Heading is a headline with its properties, its body and the headings under it.
type Heading struct {
	Children []*Heading

	headline
	gap      string // the blank lines above, which move and go with the heading
	line     string
	planning string // a line such as CLOSED: [...]
	drawer   string
	body     string
	syntax   *syntax
}

// NewHeading makes a heading in the style of the document, to be put into
// Headings or another heading's Children.
func (d *Document) NewHeading(level int, title string) *Heading {
	heading := &Heading{headline: headline{level: level}, syntax: d.syntax}
	if level == 1 {
		heading.gap = d.syntax.eol
	}
	heading.SetTitle(title)
	return heading
}

func parseHeading(gap, section string, syntax *syntax) *Heading {
	h := &Heading{gap: gap, line: firstLine(section), syntax: syntax}
	h.headline = parseHeadline(h.line, syntax.states)
	rest := section[len(h.line):]
	if line := firstLine(rest); isPlanning(line) {
		h.planning, rest = line, rest[len(line):]
	}
	if strings.EqualFold(trim(firstLine(rest)), drawerOpening) {
		h.drawer = enclosed(rest, drawerClosing, func(string) bool { return false })
	}
	h.body = rest[len(h.drawer):]
	return h
}

func isPlanning(line string) bool {
	word, _, found := strings.Cut(trim(line), ":")
	return found && (word == "CLOSED" || word == "SCHEDULED" || word == "DEADLINE")
}

// Level is the number of stars.
func (h *Heading) Level() int { return h.level }

// SetLevel sets the number of stars. A body that was indented to suit more of them moves left.
func (h *Heading) SetLevel(level int) {
	if shift := h.level - level; shift > 0 {
		out := lineWriter{eol: h.syntax.eol}
		for _, element := range h.Body() {
			for line, isCode := range element.lines {
				if !isCode {
					line = dedent(line, min(shift, len(indentation(line))-level-1))
				}
				out.write(line)
			}
		}
		h.body = string(out.text)
	}
	h.edit(func(line *headline) { line.level = level })
}

// State is the keyword that opens the headline, if any.
func (h *Heading) State() string { return h.state }

// SetState sets the keyword; "" removes it.
func (h *Heading) SetState(state string) {
	h.edit(func(line *headline) { line.state = state })
}

// Priority is the A of [#A], if any.
func (h *Heading) Priority() string { return h.priority }

// SetPriority sets the priority; "" removes it.
func (h *Heading) SetPriority(priority string) {
	h.edit(func(line *headline) { line.priority = priority })
}

// Title is the headline without its state, priority and tags.
func (h *Heading) Title() string { return Unescape(h.title) }

// SetTitle sets the title to any text.
func (h *Heading) SetTitle(title string) {
	if h.line == "" || title != h.Title() {
		h.edit(func(line *headline) { line.title = escapeTitle(title, h.syntax) })
	}
}

// HasTag reports whether the headline carries the tag.
func (h *Heading) HasTag(tag string) bool { return strings.Contains(h.tags, ":"+tag+":") }

// Tags returns the headline's tags.
func (h *Heading) Tags() []string {
	return strings.FieldsFunc(trim(h.tags), func(r rune) bool { return r == ':' })
}

// SetTag adds or removes a tag.
func (h *Heading) SetTag(tag string, on bool) {
	if h.HasTag(tag) == on {
		return
	}
	tags := slices.DeleteFunc(h.Tags(), func(other string) bool { return other == tag })
	if on {
		tags = append(tags, tag)
	}
	h.SetTags(tags)
}

// SetTags replaces the tags.
func (h *Heading) SetTags(tags []string) {
	if !slices.Equal(tags, h.Tags()) {
		h.edit(func(line *headline) { line.setTags(tags) })
	}
}

// edit writes the headline anew, but only if change did change it.
func (h *Heading) edit(change func(*headline)) {
	before := h.headline
	change(&h.headline)
	if h.headline == before {
		return
	}
	// A title typed by hand is not escaped, and may pass for the part that has just gone.
	if parseHeadline(h.format(), h.syntax.states).title != h.title {
		h.title = escapeTitle(h.Title(), h.syntax)
	}
	eol := h.line[len(chomp(h.line)):]
	if eol == "" {
		eol = h.syntax.eol
	}
	h.line = h.format() + eol
}

// Planning is the raw line of dates under the headline, such as CLOSED: [...], if any.
func (h *Heading) Planning() string { return h.planning }

// SetPlanning takes what Planning gave for another heading.
func (h *Heading) SetPlanning(raw string) { h.planning = raw }

// Raw returns the heading and all that is under it, as written in the file.
func (h *Heading) Raw() string {
	out := lineWriter{eol: h.syntax.eol, text: make([]byte, 0, len(h.line)+len(h.planning)+len(h.drawer)+len(h.body))}
	h.writeTo(&out)
	return string(out.text)
}

// Equal reports whether two headings have the same [Heading.Raw].
func (h *Heading) Equal(other *Heading) bool { return h.hasPartsOf(other) || h.Raw() == other.Raw() }

// hasPartsOf spares most comparisons the writing of both headings.
func (h *Heading) hasPartsOf(other *Heading) bool {
	return h.line == other.line && h.planning == other.planning && h.drawer == other.drawer && h.body == other.body &&
		h.syntax.eol == other.syntax.eol &&
		slices.EqualFunc(h.Children, other.Children, func(a, b *Heading) bool { return a.gap == b.gap && a.hasPartsOf(b) })
}

// LineCount is the number of lines from the headline to the end of the body.
func (h *Heading) LineCount() int {
	return strings.Count(h.line+h.planning+h.drawer+h.body, "\n")
}

// Clone returns a heading that can be edited without changing this one.
func (h *Heading) Clone() *Heading {
	clone := *h
	clone.Children = cloneHeadings(h.Children)
	return &clone
}

func (h *Heading) writeTo(out *lineWriter) {
	out.write(h.line)
	out.write(h.planning)
	out.write(h.drawer)
	out.write(h.body)
	for _, child := range h.Children {
		out.write(child.gap)
		child.writeTo(out)
	}
}

// indent is what lines up a body with the text of its headline.
func (h *Heading) indent() string { return strings.Repeat(" ", h.level+1) }
