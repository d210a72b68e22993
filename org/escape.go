package org

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Guard is the zero-width space, Org's own escape character. Put before, inside
// or after a piece of syntax, it makes that syntax plain text, and Unescape
// takes it out again. A zero-width space in the text itself is written twice,
// and a control character as a Guard and its picture (␛), so that no file ever
// holds one.
const Guard = "\u200b"

const (
	guardRune      = '\u200b'
	pictureOfNul   = '␀'
	pictureOfDel   = '␡'
	del            = 0x7f
	firstPrintable = ' '
)

// hazard reports whether before+after is syntax that a Guard between the two would break.
type hazard func(before, after string) bool

// Escape makes text safe to stand in the middle of a line.
func Escape(text string) string { return escape(text, isExecutable) }

// EscapeValue makes text safe as a field whose surrounding blanks are not read.
func EscapeValue(text string) string { return guardBlanks(Escape(text)) }

// EscapeLine makes text safe as a whole line of a body or a quote.
func EscapeLine(text string) string {
	line := Escape(text)
	if opening := strings.TrimLeft(line, blanks); opening != "" && strings.IndexByte("*#|:", opening[0]) >= 0 {
		return Guard + line
	}
	return line
}

// EscapeCaption makes text safe beside a link, or as its description.
func EscapeCaption(text string) string {
	caption := guardBlanks(escape(text, isExecutable, between("[", "["), between("]", "]"), between(" ", "::"), between("\t", "::")))
	if strings.HasSuffix(caption, "]") {
		caption += Guard
	}
	return caption
}

func escapeTitle(text string, syntax *syntax) string {
	title := guardBlanks(escape(text, isExecutable, between("[", "#")))
	word := title
	if end := strings.IndexFunc(title, unicode.IsSpace); end >= 0 {
		word = title[:end]
	}
	if strings.HasPrefix(word, "COMMENT") || slices.Contains(syntax.states, word) || syntax.declared[word] != Undeclared {
		title = Guard + title
	}
	if strings.HasSuffix(title, ":") && strings.Count(title, ":") > 1 {
		title += Guard
	}
	return title
}

// escapeCode makes a line safe inside a source block, with a comma as Emacs does. An indented
// star, as in a C comment, is safe without one, and go-org would show the comma.
func escapeCode(line string) string {
	line = escape(line, isFileVariables)
	if indent := indentation(line); needsComma(line[len(indent):]) && (indent == "" || line[len(indent)] != '*') {
		return indent + "," + line[len(indent):]
	}
	return line
}

func unescapeCode(line string) string {
	indent := indentation(line)
	if rest, found := strings.CutPrefix(line[len(indent):], ","); found && needsComma(rest) {
		line = indent + rest
	}
	return Unescape(line)
}

func needsComma(text string) bool {
	text = strings.TrimLeft(text, ",")
	return strings.HasPrefix(text, "*") || strings.HasPrefix(text, "#+")
}

// guardBlanks protects blanks at either end, and the empty text, from being trimmed.
func guardBlanks(escaped string) string {
	if first, _ := utf8.DecodeRuneInString(escaped); escaped == "" || unicode.IsSpace(first) {
		escaped = Guard + escaped
	}
	if last, _ := utf8.DecodeLastRuneInString(escaped); unicode.IsSpace(last) {
		escaped += Guard
	}
	return escaped
}

func escape(text string, hazards ...hazard) string {
	var out strings.Builder
	out.Grow(len(text))
	for i := range len(text) {
		before, after := text[:i], text[i:]
		switch c := text[i]; {
		case c == del:
			out.WriteString(Guard + string(pictureOfDel))
			continue
		case c < firstPrintable && c != '\t':
			out.WriteString(Guard + string(pictureOfNul+rune(c)))
			continue
		case strings.HasPrefix(after, Guard),
			slices.ContainsFunc(hazards, func(found hazard) bool { return found(before, after) }):
			out.WriteString(Guard)
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// Unescape reverses every kind of escaping but a block's commas and a link's backslashes.
func Unescape(raw string) string {
	if !strings.Contains(raw, Guard) {
		return raw
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(raw, Guard)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		next, size := utf8.DecodeRuneInString(after)
		switch {
		case next == guardRune:
			out.WriteRune(guardRune)
		case next == pictureOfDel:
			out.WriteByte(del)
		case next >= pictureOfNul && next < pictureOfNul+firstPrintable:
			out.WriteRune(next - pictureOfNul)
		default:
			size = 0
		}
		raw = after[size:]
	}
}
