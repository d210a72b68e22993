package outline

import (
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/review/code"
	"git-ws/review/view"
)

// selection is some words of one line, or some lines of one excerpt.
type selection struct {
	// anchor is the row that it began on.
	anchor int
	// words are those of the line, and first and last the ends of what is selected, in any order.
	words       []span
	first, last int
	// growing means that one end stays put as the other moves. Until then, a single word moves.
	growing bool
}

func (p *page) startSelection() {
	r := p.current()
	s := &selection{anchor: p.row}
	at := 0
	for word := range strings.FieldsSeq(r.text) {
		from := at + strings.Index(r.text[at:], word)
		at = from + len(word)
		if at <= r.from {
			s.first, s.last = s.first+1, s.last+1
		}
		s.words = append(s.words, span{from, at})
	}
	if r.isLine() || s.first < len(s.words) && r.key.part != earlierPart {
		p.selection = s
	}
}

// adjustSelection reports whether the action was one that changes the selection.
func (p *page) adjustSelection(action keys.Action) bool {
	s, onCode := p.selection, p.current().isLine()
	switch {
	case action == keys.Back || action == keys.Select && (onCode || s.growing):
		p.selection = nil
	case action == keys.Select:
		s.growing = true
	case action == keys.Left && !onCode:
		s.shift(-1)
	case action == keys.Right && !onCode:
		s.shift(+1)
	case action == keys.Up && onCode:
		p.extend(-1)
	case action == keys.Down && onCode:
		p.extend(+1)
	default:
		return false
	}
	return true
}

func (s *selection) shift(by int) {
	s.last = max(0, min(s.last+by, len(s.words)-1))
	if !s.growing {
		s.first = s.last
	}
}

// extend moves the cursor by a line, unless that would leave the excerpt. A gap ends every excerpt.
func (p *page) extend(by int) {
	if p.current().isPlan() {
		p.extendInPlan(by)
	} else if p.rows[p.row+by].isCode() {
		p.row += by
	}
}

func (p *page) selectedWords() (span, bool) {
	s := p.selection
	if s == nil || p.current().isLine() {
		return span{}, false
	}
	return span{s.words[min(s.first, s.last)].from, s.words[max(s.first, s.last)].to}, true
}

// selectedRows is the cursor's row alone, unless lines of code are selected.
func (p *page) selectedRows() (first, last int) {
	if p.selection == nil {
		return p.row, p.row
	}
	return min(p.selection.anchor, p.row), max(p.selection.anchor, p.row)
}

// selectedCode is the lines that are selected, or else the line, the place or the file under the cursor.
func (p *page) selectedCode() *code.Selection {
	switch r := p.current(); {
	case r.source == nil:
		return nil
	case !r.isCode() && r.place != nil:
		return code.SelectPlace(r.owner, *r.place)
	case !r.isCode():
		return r.source.Whole()
	}
	first, last := p.selectedRows()
	start := first
	for p.rows[start-1].isCode() {
		start--
	}
	var lines []view.CodeLine
	for i := start; i < len(p.rows) && p.rows[i].isCode(); i++ {
		lines = append(lines, p.rows[i].line)
	}
	return p.current().source.Select(lines, first-start, last-start)
}
