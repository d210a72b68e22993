package outline

import (
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
)

const (
	gutterWidth = 2
	indent      = "  "
)

// layout turns the heading under the cursor into rows.
type layout struct {
	page  *page
	state *ui.State
	width int
	rows  []row
}

// section is a heading or one of its entries, as it is being laid out.
type section struct {
	*layout
	owner  review.Heading
	margin string
}

// layOut draws a heading's document. What is slow to read comes from the page's details, once they are loaded.
func layOut(p *page, state *ui.State, width int) []row {
	l := &layout{page: p, state: state, width: width - gutterWidth}
	top := section{l, p.heading, indent}
	top.title()
	if p.open {
		doc := p.document(state)
		top.checks()
		top.values(doc.Values)
		top.blocks(doc, doc.Quote)
		l.gap()
	}
	return l.rows
}

// rank puts the thread before the code, so that a long excerpt hides nothing that was said.
func rank(block screen.Block) int {
	switch block.(type) {
	case screen.Thread:
		return 1
	case *screen.Proposal:
		return 2
	case screen.Changes:
		return 3
	case *screen.Place:
		return 4
	case screen.Other:
		return 5
	}
	return 0
}

func (l *layout) gap() {
	if l.rows[len(l.rows)-1].key.part != gapPart {
		l.rows = append(l.rows, row{})
	}
}

// row starts a row of the section.
func (s section) row(part part, item int, lead string, style ui.Style) row {
	return row{key: rowKey{owner: s.owner.ID(), part: part, item: item}, owner: s.owner, margin: s.margin, lead: s.margin + lead, style: style}
}

func (s section) add(r row, text string) {
	s.rows = append(s.rows, r.wrap(text, min(s.width, widestText))...)
}

// say adds a line that can be answered.
func (s section) say(r row, text string) {
	r.said = text
	s.add(r, text)
}

func (s section) title() {
	listed := screen.RowOf(s.owner)
	if s.page.open {
		listed.Values = nil // They have a line of their own.
	}
	r := titleRow(listed, s.width)
	r.style = ui.Bold
	if s.page.dropped {
		r.lead, r.tail, r.style = ui.Fit(ui.Red.With(ui.Bold).Text("dropped"), labelWidth), "", ui.Dim
	}
	if !s.page.open {
		s.rows = append(s.rows, r)
		return
	}
	tail, room := r.tail, min(s.width, widestText)
	if tail != "" {
		room -= ui.Width(tail) + 1
	}
	r.tail = ""
	s.rows = r.wrap(s.owner.Title(), room)
	s.rows[0].tail = tail
}

// values has those that fit their fields on one line, and each other on its own.
func (s section) values(values []review.FieldValue) {
	var fit []string
	for i, value := range values {
		if value.Unfit {
			s.add(s.row(valuesPart, i+1, "", ui.ValueLook(value)), value.String())
		} else {
			fit = append(fit, value.String())
		}
	}
	if len(fit) > 0 {
		s.add(s.row(valuesPart, 0, "", ui.Cyan), strings.Join(fit, separator))
	}
}

func (s section) blocks(doc screen.Document, quote string) {
	if quote != "" {
		s.add(s.row(notePart, -1, ui.Dim.Text("said on: "), ui.Dim), quote)
	}
	slices.SortStableFunc(doc.Blocks, func(a, b screen.Block) int { return rank(a) - rank(b) })
	// Each kind of block is counted by itself, so that a row keeps its key when a block of another kind comes.
	counts := map[part]int{}
	next := func(part part) int {
		counts[part]++
		return counts[part] - 1
	}
	for _, block := range doc.Blocks {
		switch block := block.(type) {
		case screen.Text:
			s.text(next(textPart), block)
		case screen.Options:
			for i, option := range block {
				s.say(s.row(optionPart, i, ui.Yellow.With(ui.Bold).Text(fmt.Sprintf("%d ", i+1)), ui.Plain), option)
			}
		case screen.Link:
			r := s.row(linkPart, next(linkPart), ui.Cyan.Text("→ "), ui.Underline)
			if r.link = block.ID; block.Unread {
				r.lead += ui.Cyan.With(ui.Bold).Text("Fact ")
			}
			s.add(r, block.Title)
		case screen.Address:
			r := s.row(addressPart, next(addressPart), ui.Cyan.Text("↗ "), ui.Cyan)
			r.url = block.URL
			s.say(r, captioned(block.URL, block.Caption))
		case *screen.Plan:
			s.plan(block)
		case screen.Thread:
			s.thread(block)
		case *screen.Proposal:
			s.proposal(block)
		case screen.Changes:
			s.since()
		case *screen.Place:
			s.place(next(placePart), block)
		case screen.Other:
			for i, line := range block {
				s.add(s.row(notePart, i, "", ui.Dim), line)
			}
		}
	}
}

// checks says on a finished question how each check stands.
func (s section) checks() {
	if s.owner.State() != review.Closing {
		return
	}
	for i, result := range s.state.Checks {
		lead := ui.Dim.Text("check ") + ui.CheckStyle(result).Text(string(result.State)+" ")
		s.add(s.row(notePart, -2-i, lead, ui.Plain), captioned(result.Name, result.Detail()))
	}
}

func (s section) text(item int, text screen.Text) {
	switch {
	case text.Text == "":
		s.gap()
	case text.Intention != "" && ui.Width(text.Intention) < s.width/3:
		r := s.row(textPart, item, ui.Dim.Text("• "+text.Intention+": "), ui.Plain)
		r.said = text.Text
		s.add(r, text.Words)
	case text.Bullet:
		s.say(s.row(textPart, item, ui.Dim.Text("• "), ui.Plain), text.Text)
	default:
		s.say(s.row(textPart, item, "", ui.Plain), text.Text)
	}
}

func captioned(text, caption string) string {
	if caption == "" {
		return text
	}
	return text + separator + caption
}

// thread shows the latest entries, under a line that folds the earlier ones.
func (s section) thread(entries screen.Thread) {
	s.gap()
	earlier := 0
	for _, entry := range entries {
		if !s.page.isSaid(entry.Heading) {
			earlier++
		}
	}
	if earlier > 0 {
		sign, words := "▸ ", fmt.Sprintf("%d earlier entries", earlier)
		if earlier == 1 {
			words = "1 earlier entry"
		}
		if s.page.earlier {
			sign = "▾ "
		}
		s.add(s.row(earlierPart, 0, ui.Dim.Text(sign), ui.Dim), words)
	}
	for _, entry := range entries {
		if s.page.earlier {
			s.entry(entry, entry.Quote)
		} else if s.page.isSaid(entry.Heading) {
			s.entry(entry, entry.QuoteAlone)
		}
	}
}

func (s section) speaker(name string, colour ui.Style) string {
	return colour.Text(review.Shorten(name, s.width/3) + ": ")
}

func (s section) entry(entry screen.Document, quote string) {
	speaker, colour, style := entry.Speaker(), ui.Green, ui.Plain
	if entry.Kind() == review.WriterEntryKind {
		colour = ui.Magenta
	}
	if entry.IsEarlierWording() {
		style = ui.Dim
	}
	if entry.AskedEarlier() {
		speaker += " had asked"
	}
	s.owner = entry.Heading
	s.say(s.row(titlePart, 0, s.speaker(speaker, colour), style), entry.Title())
	s.margin += indent
	s.blocks(entry, quote)
}
