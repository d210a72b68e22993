package diffview

import (
	"regexp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

// search is the text being looked for, and the rows that have it in each layout.
type search struct {
	text    string
	pattern *regexp.Regexp
	matches [layouts][]int
}

type found struct {
	doc *document
	search
	arrival arrival
}

// seek starts a search for plain text, in any case unless it has a capital. No text repeats the search.
func (v *View) seek(text string) ui.Request {
	if text == "" {
		v.step(v.search.matches[v.layout], 1)
		return nil
	}
	expression := regexp.QuoteMeta(text)
	if text == strings.ToLower(text) {
		expression = "(?i)" + expression
	}
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return ui.Fail{Err: err}
	}
	v.search = search{text: text, pattern: pattern}
	return v.search.start(v.doc, jump)
}

func (s *search) start(doc *document, then arrival) ui.Request {
	s.matches = [layouts][]int{}
	if s.pattern == nil || doc == nil {
		return nil
	}
	result := found{doc, *s, then}
	return ui.Load(func() tea.Msg {
		for layout, sheet := range doc.sheets {
			for i, r := range sheet.rows {
				if result.isIn(r) {
					result.matches[layout] = append(result.matches[layout], i)
				}
			}
		}
		return result
	})
}

func (s *search) isIn(r row) bool {
	if r.kind == fileRow {
		return s.pattern.MatchString(r.file.Path)
	}
	return s.pattern.MatchString(r.on(review.NewSide).Text) ||
		r.pair.Old != r.pair.New && s.pattern.MatchString(r.on(review.OldSide).Text)
}

func (v *View) takeMatches(msg found) {
	if msg.doc != v.doc || msg.pattern != v.search.pattern {
		return
	}
	v.search = msg.search
	if matches := msg.matches[v.layout]; msg.arrival == jump && !slices.Contains(matches, v.cursor.Row) {
		v.step(matches, 1)
	}
}
