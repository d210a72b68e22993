package outline

import (
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/place"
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
	if r.isCode() || s.first < len(s.words) && r.key.part != earlierPart {
		p.selection = s
	}
}

// adjustSelection reports whether the action was one that changes the selection.
func (p *page) adjustSelection(action keys.Action) bool {
	s, onCode := p.selection, p.current().isCode()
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
	if p.rows[p.row+by].isCode() {
		p.row += by
	}
}

func (p *page) selectedWords() (span, bool) {
	s := p.selection
	if s == nil || p.current().isCode() {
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

// selectedCode counts on the new side, unless only removed lines are selected.
func (p *page) selectedCode() (code place.Request, change review.Change) {
	first, last := p.selectedRows()
	for _, r := range p.rows[first : last+1] {
		switch {
		case code.File == "" || code.Side == review.OldSide && r.code.Side == review.NewSide:
			code, change = r.code, r.change
		case r.code.Side == code.Side && r.code.Line > code.Line:
			code.EndLine = r.code.Line
		}
	}
	return code, change
}
