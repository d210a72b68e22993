package org

import "strings"

// Keyword returns the value of the first #+KEY: line above the first heading.
func (d *Document) Keyword(key string) (value string, found bool) {
	eachElement(d.front, 0, func(element Element) bool {
		value, found = element.keyword(key)
		return !found
	})
	return value, found
}

// Keywords returns the values of every #+KEY: line above the first heading.
func (d *Document) Keywords(key string) (values []string) {
	eachElement(d.front, 0, func(element Element) bool {
		if value, found := element.keyword(key); found {
			values = append(values, value)
		}
		return true
	})
	return values
}

// SetKeywords leaves one #+KEY: line for each value. They take the places of the
// old ones, and any more go at the end of the front matter.
func (d *Document) SetKeywords(key string, values ...string) {
	out := lineWriter{eol: d.syntax.eol}
	for _, element := range d.Front() {
		old, found := element.keyword(key)
		switch {
		case !found:
			out.write(element.raw)
			continue
		case len(values) == 0:
			continue
		case old == values[0]:
			out.write(element.raw)
		default:
			out.write(d.keywordLine(key, values[0]))
		}
		values = values[1:]
	}
	for _, value := range values {
		out.write(d.keywordLine(key, value))
	}
	d.front = string(out.text)
}

// Front returns what stands above the first heading.
func (d *Document) Front() []Element { return parseElements(d.front, 0) }

// RawFront returns the same as the file has it.
func (d *Document) RawFront() string { return d.front }

// SetFront replaces it with elements that Front gave, for this document or another.
func (d *Document) SetFront(elements []Element) {
	out := lineWriter{eol: d.syntax.eol}
	for _, element := range elements {
		out.write(element.raw)
	}
	d.front = string(out.text)
}

// PrependKeyword makes #+KEY: the first line of the file.
func (d *Document) PrependKeyword(key, value string) {
	d.front = d.keywordLine(key, value) + d.front
}

func (d *Document) keywordLine(key, value string) string {
	return "#+" + key + ": " + EscapeValue(value) + d.syntax.eol
}

// Declaration is what a file tells editors about a word that opens a headline.
type Declaration int

// A declared state is open, as TODO is, or closed, as DONE is.
const (
	Undeclared Declaration = iota
	Open
	Closed
)

// DeclaredStates returns the file's own states. Those after the bar are closed or, with no bar, the last one.
func (d *Document) DeclaredStates() map[string]Declaration {
	states := map[string]Declaration{}
	for _, key := range []string{"TODO", "SEQ_TODO", "TYP_TODO"} {
		for _, line := range d.Keywords(key) {
			words, kind := strings.Fields(line), Open
			for i, word := range words {
				if word == "|" || i == len(words)-1 {
					kind = Closed
				}
				// A state may carry its shortcut key, as in WAIT(w).
				if state, _, _ := strings.Cut(word, "("); state != "|" && state != "" {
					states[state] = kind
				}
			}
		}
	}
	return states
}

func (e Element) keyword(key string) (value string, found bool) {
	if e.Kind != Line {
		return "", false
	}
	return KeywordOf(e.raw, key)
}

// KeywordOf returns the value of a raw line that reads #+KEY: value.
func KeywordOf(line, key string) (value string, found bool) {
	line, opening := trim(line), "#+"+key+":"
	if !hasPrefixFold(line, opening) {
		return "", false
	}
	return Unescape(trim(line[len(opening):])), true
}
