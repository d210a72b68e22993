package outline

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
)

const (
	gutterWidth = 2
	indent      = "  "
)

// layout turns the heading under the cursor into rows.
type layout struct {
	page  *page
	list  *list
	state *ui.State
	width int
	rows  []row
	// titles are those of the heading and its entries, which an answer need not quote.
	titles map[string]bool
}

// section is a heading or one of its entries, as it is being laid out.
type section struct {
	*layout
	owner  review.Heading
	margin string
}

// layOut puts the words first, then the dialogue, then the code, so that a long excerpt hides nothing that was said.
func layOut(p *page, list *list, state *ui.State, width int) []row {
	l := &layout{page: p, list: list, state: state, width: width - gutterWidth, titles: map[string]bool{p.heading.Title(): true}}
	top := section{l, p.heading, indent}
	top.title()
	if !p.open {
		return l.rows
	}
	body := p.heading.Body()
	top.words(body)
	top.dialogue()
	top.proposal()
	top.since()
	top.places(body.Places)
	l.gap()
	return l.rows
}

func (l *layout) gap() {
	if l.rows[len(l.rows)-1].key.part != gapPart {
		l.rows = append(l.rows, row{})
	}
}

// row starts a row of the section.
func (s section) row(part part, item int, lead string, style ui.Style) row {
	return row{key: rowKey{owner: s.owner.ID(), part: part, item: item}, owner: s.owner, lead: s.margin + lead, style: style}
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
	r := titleRow(s.owner, s.width)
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

func (s section) words(body review.Body) {
	for i, line := range body.Lines {
		switch intention, text, found := strings.Cut(line.Text, " :: "); {
		case line.Text == "":
			s.gap()
		case line.Bullet && found && ui.Width(intention) < s.width/3:
			r := s.row(textPart, i, ui.Dim.Text("• "+intention+": "), ui.Plain)
			r.said = line.Text
			s.add(r, text)
		case line.Bullet:
			s.say(s.row(textPart, i, ui.Dim.Text("• "), ui.Plain), line.Text)
		default:
			s.say(s.row(textPart, i, "", ui.Plain), line.Text)
		}
	}
	for i, option := range body.Options {
		s.say(s.row(optionPart, i, ui.Yellow.With(ui.Bold).Text(fmt.Sprintf("%d ", i+1)), ui.Plain), option)
	}
	if body.SaidOn != "" && !s.titles[body.SaidOn] {
		s.add(s.row(notePart, 0, ui.Dim.Text("said on: "), ui.Dim), body.SaidOn)
	}
	for i, link := range body.Links {
		r, title := s.row(linkPart, i, ui.Cyan.Text("→ "), ui.Underline), link.Title
		if target, found := s.list.get(link.ID); found {
			title = target.Title()
			if target.IsUnread() {
				r.lead += ui.Cyan.With(ui.Bold).Text("Fact ")
			}
		}
		r.link = link.ID
		s.add(r, title)
	}
	for i, address := range body.Addresses {
		r := s.row(addressPart, i, ui.Cyan.Text("↗ "), ui.Cyan)
		r.url = address.URL
		s.say(r, captioned(address.URL, address.Caption))
	}
}

func captioned(text, caption string) string {
	if caption == "" {
		return text
	}
	return text + separator + caption
}

func (s section) dialogue() {
	entries := s.owner.Entries()
	if len(entries) == 0 {
		return
	}
	s.gap()
	if earlier := len(entries) - s.countSaid(entries); earlier > 0 {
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
		s.titles[entry.Title()] = true
		if s.page.shows(entry) {
			s.entry(entry)
		}
	}
}

func (s section) countSaid(entries []review.Heading) (count int) {
	for _, entry := range entries {
		if s.page.isSaid(entry) {
			count++
		}
	}
	return count
}

func (s section) entry(entry review.Heading) {
	speaker, colour, style := view.Speaker(entry, s.state.Email), ui.Green, ui.Plain
	if entry.Kind() == review.WriterEntryKind {
		colour = ui.Magenta
		if !entry.IsResult() {
			speaker, style = speaker+" had asked", ui.Dim
		}
	}
	s.owner = entry
	s.say(s.row(titlePart, 0, colour.Text(review.Shorten(speaker, s.width/3)+": "), style), entry.Title())
	s.margin += indent
	body := entry.Body()
	s.words(body)
	s.places(body.Places)
}
