package screen

import (
	"regexp"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

// NoMatch is what a screen says when a search finds nothing.
const NoMatch = "No match."

// markup is left out of what is sought, since a screen does not show it and the file may have either kind.
const markup = "`=~"

// Search is some words to find, in any order and in any case. The zero value finds everything, and marks nothing.
type Search struct {
	Text    string
	words   []*regexp.Regexp
	anyWord *regexp.Regexp
}

// NewSearch reads what was typed.
func NewSearch(text string) Search {
	search := Search{Text: text}
	var patterns []string
	for word := range strings.FieldsSeq(strings.ToValidUTF8(text, " ")) {
		if bare := strings.Trim(word, markup); bare != "" {
			word = bare
		}
		// Markup may stand between any two characters, as in `Get`'s.
		characters := strings.Split(word, "")
		for i, character := range characters {
			characters[i] = regexp.QuoteMeta(character)
		}
		patterns = append(patterns, strings.Join(characters, "["+markup+"]?"))
		search.words = append(search.words, regexp.MustCompile("(?i)"+patterns[len(patterns)-1]))
	}
	if len(patterns) > 0 {
		search.anyWord = regexp.MustCompile("(?i)" + strings.Join(patterns, "|"))
	}
	return search
}

// IsEmpty reports whether nothing is sought.
func (s Search) IsEmpty() bool { return len(s.words) == 0 }

// In reports whether every word stands in one of some texts.
func (s Search) In(texts ...string) bool {
	return !slices.ContainsFunc(s.words, func(word *regexp.Regexp) bool { return !slices.ContainsFunc(texts, word.MatchString) })
}

// Finds reports whether a heading has every word: in what was said on it, or in the paths that it points at. The start of its id finds it too.
func (s Search) Finds(heading review.Heading) bool {
	const shortestID = 3 // Less would match ids by chance.
	if id := strings.TrimSpace(s.Text); len(id) >= shortestID && strings.HasPrefix(string(heading.ID()), id) {
		return true
	}
	texts := view.Words(heading)
	for _, part := range heading.WithEntries() {
		body := part.Outline()
		for _, place := range body.Places {
			texts = append(texts, place.String())
		}
		if body.Proposal != nil {
			texts = append(texts, body.Proposal.Files...)
		}
	}
	return s.In(texts...)
}

// Among keeps the headings that it finds.
func (s Search) Among(headings []review.Heading) []review.Heading {
	return slices.DeleteFunc(headings, func(heading review.Heading) bool { return !s.IsEmpty() && !s.Finds(heading) })
}

// Spans returns where any of the words stands in a line, to mark them.
func (s Search) Spans(line string) (spans []view.Span) {
	if s.IsEmpty() {
		return nil
	}
	for _, match := range s.anyWord.FindAllStringIndex(line, -1) {
		spans = append(spans, view.Span{Start: match[0], End: match[1]})
	}
	return spans
}
