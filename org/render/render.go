// Package render reads the inline markup in one line of Org text, with go-org.
//
// The text is talk about code, where most marks are not markup. So a mark
// counts only where it cannot be part of an identifier, a path or an operator,
// and whatever else go-org finds is left as it was typed.
package render

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	goorg "github.com/niklasfasching/go-org/org"
)

// Style is how a span looks.
type Style uint8

// The styles. An italic span keeps its slashes, since /tmp/ is also a path.
const (
	Plain Style = iota
	Bold
	Italic
	Code
)

// Span is a run of text with one look.
type Span struct {
	Text  string
	Style Style
	// URL is the web address that it links to, and ID the heading. At most one is set.
	URL, ID string
}

// longLine is the length in bytes past which a line is left plain: go-org's
// time grows with the square of a line's length.
const longLine = 4 << 10

// Spans cuts a line at its markup. Text between backticks is code too, since
// that is how people and models write it.
func Spans(line string) []Span {
	if len(line) > longLine {
		return []Span{{Text: line}}
	}
	var spans []Span
	for {
		before, rest, _ := strings.Cut(line, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed || code == "" {
			return add(spans, parse(line)...)
		}
		spans, line = add(add(spans, parse(before)...), Span{Text: code, Style: Code}), after
	}
}

// IsWeb reports whether an address is safe to link to: http or https, with a host.
func IsWeb(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}

// add appends spans, and joins neighbours that look the same.
func add(spans []Span, more ...Span) []Span {
	for _, span := range more {
		if last := len(spans) - 1; last >= 0 && spans[last].Style == span.Style && spans[last].URL+spans[last].ID+span.URL+span.ID == "" {
			spans[last].Text += span.Text
		} else if span.Text != "" {
			spans = append(spans, span)
		}
	}
	return spans
}

var parser = sync.OnceValue(func() *goorg.Configuration {
	config := goorg.New().Silent()
	config.ReadFile = func(string) ([]byte, error) { return nil, errors.ErrUnsupported }
	return config
})

func parse(text string) []Span {
	asTyped := []Span{{Text: text}}
	if !isWorthParsing(text) {
		return asTyped
	}
	// A word in front keeps the line from being a heading, a list, a table or a keyword.
	const lead = "x "
	document := parser().Parse(strings.NewReader(lead+text), "")
	if document.Error != nil || len(document.Nodes) != 1 {
		return asTyped
	}
	// go-org loses text in places. If it cannot write the line back, it did so here.
	paragraph, ok := document.Nodes[0].(goorg.Paragraph)
	if !ok || goorg.String(paragraph.Children...) != lead+text {
		return asTyped
	}
	spans := flatten(paragraph.Children, Plain)
	spans[0].Text = strings.TrimPrefix(spans[0].Text, lead)
	return spans
}

// isWorthParsing is false for text with no markup, and for text with the
// constructs that are never rendered and that go-org is slowest at.
func isWorthParsing(text string) bool {
	has := func(part string) bool { return strings.Contains(text, part) }
	paired := func(mark string) bool { return strings.Count(text, mark) > 1 }
	return (has("[[") || slices.ContainsFunc([]string{"*", "/", "=", "~"}, paired)) &&
		!slices.ContainsFunc([]string{"\n", "{{{", "@@", "[fn:", `\begin{`}, has)
}

func flatten(nodes []goorg.Node, style Style) (spans []Span) {
	for _, node := range nodes {
		switch node := node.(type) {
		case goorg.Emphasis:
			spans = add(spans, emphasis(node, style)...)
		case goorg.RegularLink:
			spans = add(spans, link(node, style)...)
		default:
			spans = add(spans, Span{Text: node.String(), Style: style})
		}
	}
	return spans
}

func emphasis(node goorg.Emphasis, outer Style) []Span {
	mark, inside := node.Kind, goorg.String(node.Content...)
	first, _ := utf8.DecodeRuneInString(inside)
	isProse := (unicode.IsLetter(first) || unicode.IsDigit(first)) && !strings.Contains(inside, mark)
	switch {
	case (mark == "=" || mark == "~") && strings.Trim(inside, mark) == inside:
		return []Span{{Text: inside, Style: Code}}
	case mark == "*" && isProse:
		return flatten(node.Content, Bold)
	case mark == "/" && isProse:
		return []Span{{Text: node.String(), Style: Italic}}
	}
	return []Span{{Text: node.String(), Style: outer}}
}

func link(node goorg.RegularLink, style Style) []Span {
	target, after := node.URL, ""
	if node.AutoLink {
		target = trimSentence(target)
		after = node.URL[len(target):]
	}
	span := Span{Text: target, Style: style}
	if id, isID := strings.CutPrefix(target, "id:"); isID && id != "" {
		span.Text, span.ID = id, id
	} else if IsWeb(target) {
		span.URL = target
	} else {
		return []Span{{Text: node.String(), Style: style}}
	}
	if len(node.Description) > 0 {
		span.Text = goorg.String(node.Description...)
	}
	return []Span{span, {Text: after, Style: style}}
}

// trimSentence takes off a bare address the punctuation of the sentence around it.
func trimSentence(address string) string {
	if strings.Contains(address, "(") {
		return strings.TrimRight(address, ".,;:!?'")
	}
	return strings.TrimRight(address, ".,;:!?')")
}
