package org

import (
	"iter"
	"strings"
)

const searchSeparator = "::"

// Link is a bracket link: [[Target::Search][Description]].
type Link struct {
	Target string
	// Search is what a file link looks for in its file, such as a line number.
	Search      string
	Description string
}

// String writes the link as raw Org.
func (l Link) String() string {
	target := Escape(l.Target)
	if isFileLink(l.Target) {
		target = escape(l.Target, isExecutable, between(":", ":"))
		if strings.HasSuffix(target, ":") || isFileVariables(target, searchSeparator) {
			target += Guard
		}
	}
	if l.Search != "" {
		target += searchSeparator + l.Search
	}
	raw := "[[" + escapeBrackets(target) + "]"
	if l.Description != "" {
		raw += "[" + EscapeCaption(l.Description) + "]"
	}
	return raw + "]"
}

// File returns the path of a link to a file.
func (l Link) File() (path string, ok bool) {
	_, path, _ = strings.Cut(l.Target, ":")
	return path, isFileLink(l.Target)
}

func isFileLink(target string) bool {
	return strings.HasPrefix(target, "file:") || strings.HasPrefix(target, "file+emacs:")
}

// escapeBrackets follows Emacs: a bracket gets a backslash, and backslashes
// before a bracket or the end are doubled.
func escapeBrackets(target string) string {
	var out strings.Builder
	backslashes := 0
	for i := range len(target) {
		c := target[i]
		if c == '[' || c == ']' {
			out.WriteString(strings.Repeat(`\`, backslashes+1))
		}
		backslashes++
		if c != '\\' {
			backslashes = 0
		}
		out.WriteByte(c)
	}
	return out.String() + strings.Repeat(`\`, backslashes)
}

// Span is a link, and where it stands in a raw line.
type Span struct {
	Link
	Start, End int
}

// Links yields the bracket links of a raw line.
func Links(raw string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for offset := 0; ; {
			start := strings.Index(raw[offset:], "[[")
			if start < 0 {
				return
			}
			start += offset
			target, end := scanTarget(raw, start+len("[["))
			var description string
			switch rest := raw[end:]; {
			case strings.HasPrefix(rest, "]]"):
				end += len("]]")
			case strings.HasPrefix(rest, "]["):
				var closed bool
				if description, _, closed = strings.Cut(rest[len("]["):], "]]"); !closed {
					return
				}
				end += len("][") + len(description) + len("]]")
			default:
				offset = start + 1
				continue
			}
			if !yield(Span{newLink(target, description), start, end}) {
				return
			}
			offset = end
		}
	}
}

func newLink(target, description string) Link {
	var search string
	if isFileLink(target) {
		target, search, _ = strings.Cut(target, searchSeparator)
	}
	return Link{Target: Unescape(target), Search: search, Description: Unescape(description)}
}

// scanTarget reads from start up to the first bracket that has no backslash.
func scanTarget(raw string, start int) (target string, end int) {
	for end = start; ; {
		bracket := strings.IndexAny(raw[end:], "[]")
		if bracket < 0 {
			return "", len(raw)
		}
		run := raw[end : end+bracket]
		backslashes := len(run) - len(strings.TrimRight(run, `\`))
		end += bracket
		if backslashes%2 == 0 {
			return unescapeBrackets(raw[start:end]), end
		}
		end++
	}
}

func unescapeBrackets(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}
	var out strings.Builder
	for raw != "" {
		end := strings.IndexAny(raw, "[]")
		if end < 0 {
			end = len(raw)
		}
		text := strings.TrimRight(raw[:end], `\`)
		next := min(end+1, len(raw))
		out.WriteString(text + strings.Repeat(`\`, (end-len(text))/2) + raw[end:next])
		raw = raw[next:]
	}
	return out.String()
}
