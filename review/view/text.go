// Package view is what the command line, the screens and the exports all show
// of a workspace. It knows nothing of terminals or HTML.
package view

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-ws/review"
)

// Safe makes one line of stored text harmless to show: control characters, line
// separators and changes of text direction are written as escapes, as in \x1b.
func Safe(text string) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if isUnsafe(r) {
			quoted := strconv.Quote(text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func isUnsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r != '\t' && unicode.IsControl(r)
	}
	const firstOverride, lastOverride, firstIsolate, lastIsolate = '\u202a', '\u202e', '\u2066', '\u2069'
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) ||
		r >= firstOverride && r <= lastOverride || r >= firstIsolate && r <= lastIsolate
}

// Speaker names who an entry is from, for the user with that email address:
// "me", a teammate's name, or "writer".
func Speaker(entry review.Heading, email string) string {
	if entry.Kind() == review.WriterEntryKind && (!entry.IsEarlierPlan() || entry.Person().Name == "") {
		return "writer"
	}
	if person := entry.Person(); person.Name != "" && !strings.EqualFold(person.Email, email) {
		return person.Name
	}
	return "me"
}

// Quote gives a text, or its start, between quotation marks and without markup.
func Quote(text string, longest int) string {
	return "“" + review.Shorten(withoutBackticks(text), longest) + "”"
}

// withoutBackticks takes the marks off each `code span`. A backtick that has no partner stays.
func withoutBackticks(text string) string {
	return strings.Replace(text, "`", "", strings.Count(text, "`")/2*2)
}

// KindName is a heading's kind as a noun.
func KindName(heading review.Heading) string {
	if heading.Kind() == review.HeldKind {
		return "held subject"
	}
	return string(heading.StatedKind())
}

// Wording is the text that a rewording starts from: the title, and the lines that are not bullets.
func Wording(heading review.Heading) string {
	lines := []string{heading.Title()}
	for _, line := range heading.Outline().Lines {
		if !line.Bullet {
			lines = append(lines, line.Text)
		}
	}
	return strings.Join(lines, "\n")
}
