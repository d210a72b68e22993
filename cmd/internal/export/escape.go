package export

import (
	"fmt"
	"path"
	"strings"

	"git-ws/org/render"
	"git-ws/review/view"
)

// inline turns one line of stored text into Markdown with the same markup, and no other.
func inline(text string) string {
	var out paragraph
	for _, span := range render.Spans(view.Safe(text)) {
		switch {
		case span.URL != "":
			out.addMarked(link(span.Text, span.URL))
		case span.Style == render.Code:
			out.addMarked(codeSpan(span.Text))
		case span.Style == render.Bold && span.ID == "" && span.Text == strings.TrimSpace(span.Text):
			out.addMarked("**" + escape(span.Text) + "**")
		default:
			out.plain.WriteString(span.Text)
		}
	}
	return out.String()
}

// literal turns one line of stored text into Markdown with no markup.
func literal(text string) string { return asParagraph(escape(view.Safe(text))) }

// asParagraph keeps escaped text from opening a list, a rule, a table, indented code or a forge's slash command.
func asParagraph(text string) string {
	words := strings.TrimLeft(text, " \t")
	if indent := text[:len(text)-len(words)]; indent != "" {
		return strings.Repeat("&nbsp;", len(indent)+3*strings.Count(indent, "\t")) + words
	}
	rest := strings.TrimLeft(text, "0123456789")
	marks := "-+=:/"
	if rest != text {
		marks = ".)"
	}
	if rest != "" && strings.IndexByte(marks, rest[0]) >= 0 {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

// zeroWidthSpace goes after @ and #. Forges look for @name and #12 after they have
// read the Markdown, so a backslash does not stop them from mentioning a person or closing an issue.
const zeroWidthSpace = "&#8203;"

func escape(text string) string {
	isWord := func(i int) bool { return i >= 0 && i < len(text) && isAlphanumeric(rune(text[i])) }
	var out strings.Builder
	for i := range len(text) {
		switch c, rest := text[i], text[i+1:]; {
		case c == '<':
			out.WriteString("&lt;")
		case c == '&':
			out.WriteString("&amp;")
		case c == '`':
			out.WriteString("&#96;")
		case c == '@':
			out.WriteString("@" + zeroWidthSpace)
		case c == '#' && isWord(i+1):
			out.WriteString(`\#` + zeroWidthSpace)
		case strings.IndexByte(`\*[]>~|$#`, c) >= 0,
			c == '_' && (!isWord(i-1) || !isWord(i+1)),
			c == '!' && rest == "", // A link may follow, and would be an image.
			// Forges link a bare address, and would swallow the opening of a code span after it.
			c == ':' && strings.HasPrefix(rest, "//"),
			c == '.' && strings.EqualFold(text[max(i-3, 0):i], "www"):
			out.WriteString(`\` + text[i:i+1])
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func isAlphanumeric(r rune) bool {
	return r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// link writes a Markdown link. The address must have passed [render.IsWeb].
func link(text, address string) string {
	var target strings.Builder
	for _, c := range []byte(address) {
		if c <= ' ' || c > '~' || strings.IndexByte("<>()\\`\"", c) >= 0 {
			fmt.Fprintf(&target, "%%%02X", c)
		} else {
			target.WriteByte(c)
		}
	}
	if text == target.String() {
		return "<" + text + ">"
	}
	return "[" + escape(view.Safe(text)) + "](" + target.String() + ")"
}

func codeSpan(text string) string {
	text = view.Safe(text)
	ticks := strings.Repeat("`", longestBacktickRun(text)+1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// fenced puts lines in a fence that is longer than any that they hold.
func fenced(language string, lines []string) []string {
	const shortest = 3
	length, block := shortest, []string{""}
	for _, line := range lines {
		length, block = max(length, longestBacktickRun(line)+1), append(block, view.Safe(line))
	}
	fence := strings.Repeat("`", length)
	block[0] = fence + language
	return append(block, fence)
}

func longestBacktickRun(text string) (longest int) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

// languageOf returns a file's extension, to label a code block with. It is "" where a forge would render the block as a diagram or a formula.
func languageOf(file string) string {
	const longest = 4 // Rules out mermaid, geojson, plantuml and suggestion.
	ending := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	if len(ending) > longest || strings.TrimFunc(ending, isAlphanumeric) != "" || ending == "math" || ending == "mmd" || ending == "stl" {
		return ""
	}
	return ending
}

// paragraph gathers one line of Markdown. Plain text is escaped together, since two harmless halves can make an address or a reference.
type paragraph struct{ done, plain strings.Builder }

func (p *paragraph) addMarked(marked string) {
	p.done.WriteString(escape(p.plain.String()) + marked)
	p.plain.Reset()
}

func (p *paragraph) String() string { return asParagraph(p.done.String() + escape(p.plain.String())) }
