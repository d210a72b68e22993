package org

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// headline is the first line of a heading, in parts.
type headline struct {
	level    int
	state    string
	priority string
	title    string // still escaped
	tags     string // with the blanks that align them, as in "   :a:b:"
}

func parseHeadline(line string, states []string) headline {
	rest := strings.TrimLeft(line, "*")
	h := headline{level: len(line) - len(rest)}
	rest = strings.TrimRight(rest, " \t\r\n")

	if blank := strings.LastIndexAny(rest, blanks); blank >= 0 && isTags(rest[blank+1:]) {
		untagged := strings.TrimRight(rest[:blank], blanks)
		rest, h.tags = untagged, rest[len(untagged):]
	}
	rest = strings.TrimLeft(rest, blanks)
	if word, after, _ := strings.Cut(rest, " "); slices.Contains(states, word) {
		h.state, rest = word, strings.TrimLeft(after, blanks)
	}
	if cookie, found := strings.CutPrefix(rest, "[#"); found {
		if priority, after, closed := strings.Cut(cookie, "]"); closed && IsPriority(priority) {
			h.priority, rest = priority, strings.TrimLeft(after, blanks)
		}
	}
	h.title = rest
	return h
}

func isTags(word string) bool {
	return len(word) > 2 && word[0] == ':' && word[len(word)-1] == ':' &&
		!strings.ContainsFunc(word, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_@#%:", r)
		})
}

// IsPriority reports whether text can be a priority: one letter, or a number of one or two digits.
func IsPriority(text string) bool {
	if len(text) == 1 && text[0] <= unicode.MaxASCII && unicode.IsLetter(rune(text[0])) {
		return true
	}
	return (len(text) == 1 || len(text) == 2) && strings.Trim(text, "0123456789") == ""
}

func (h *headline) setTags(tags []string) {
	alignment := cmp.Or(indentation(h.tags), " ")
	h.tags = ""
	if len(tags) > 0 {
		h.tags = alignment + ":" + strings.Join(tags, ":") + ":"
	}
}

func (h *headline) format() string {
	line := strings.Repeat("*", h.level) + " "
	if h.state != "" {
		line += h.state + " "
	}
	if h.priority != "" {
		line += "[#" + h.priority + "] "
	}
	return line + h.title + h.tags
}
