package diffview

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
)

// search is the words being looked for, and the rows that have it in each layout.
type search struct {
	screen.Search
	matches [layouts][]int
}

type found struct {
	doc *document
	search
	arrival arrival
}

// seek starts a search. No text repeats the search.
func (v *View) seek(text string) ui.Request {
	if text == "" {
		v.step(v.search.matches[v.layout], 1)
		return nil
	}
	v.search = search{Search: screen.NewSearch(text)}
	return v.search.start(v.doc, jump)
}

func (s *search) start(doc *document, then arrival) ui.Request {
	s.matches = [layouts][]int{}
	if s.IsEmpty() || doc == nil {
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
		return s.In(r.file.Path)
	}
	return s.In(r.on(review.NewSide).Text) || r.pair.Old != r.pair.New && s.In(r.on(review.OldSide).Text)
}

func (v *View) takeMatches(msg found) {
	if msg.doc != v.doc || msg.Text != v.search.Text {
		return
	}
	v.search = msg.search
	if matches := msg.matches[v.layout]; msg.arrival == jump && !slices.Contains(matches, v.cursor.Row) {
		v.step(matches, 1)
	}
}
