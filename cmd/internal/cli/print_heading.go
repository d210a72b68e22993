package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// page prints whole headings of one workspace.
type page struct {
	*printer
	repo   *workspace.Repo
	ws     *review.Workspace
	index  map[review.ID]review.Heading // made when a link first needs it
	titles map[string]bool              // those of the heading being printed, which an answer need not quote
	asked  []review.Place               // and its places, which an earlier wording need not show again
	email  string
	locate view.Locator
}

// page prints headings with their code and their entries.
func (p *printer) page(repo *workspace.Repo, ws *review.Workspace, headings []review.Heading) error {
	email, err := repo.Email()
	if err != nil {
		return err
	}
	page := page{printer: p, repo: repo, ws: ws, email: email, locate: code.Locator(repo)}
	for i, heading := range headings {
		if i > 0 {
			p.line()
		}
		if err := page.heading(heading); err != nil || p.failed() {
			return err
		}
	}
	return nil
}

func (p *page) heading(heading review.Heading) error {
	p.titles, p.asked = map[string]bool{heading.Title(): true}, heading.Body().Places
	notes := view.Marks(heading)
	if author := cmp.Or(string(heading.Writer()), heading.Person().Name); author != "" {
		notes = append(notes, "by "+author)
	}
	notes = append(notes, clock(heading.At()), heading.Change().Revspec)
	p.flow(2, yellow.of(string(heading.ID())+"  "), p.label(heading), dim.of(noted(notes...)))
	p.flow(0, red.of(priorityMark(heading)), bold.of(heading.Title()))
	if err := p.body(heading, "  "); err != nil {
		return err
	}
	for _, entry := range heading.Entries() {
		p.titles[entry.Title()] = true
		speaker := green
		if entry.Kind() == review.WriterEntryKind {
			speaker = magenta
		}
		p.line()
		p.flow(4, speaker.of("  "+view.Speaker(entry, p.email)+": "), plain.of(entry.Title()), dim.of(noted(string(entry.ID()))))
		if err := p.body(entry, "    "); err != nil {
			return err
		}
	}
	return nil
}

// noted sets each note that is not empty off from what comes before it.
func noted(notes ...string) string {
	return strings.Join(slices.Insert(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), 0, ""), separator)
}

func clock(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Local().Format("2006-01-02 15:04")
}

func (p *page) body(heading review.Heading, margin string) error {
	body := heading.Body()
	item := func(spans ...span) { p.flow(len(margin)+2, slices.Insert(spans, 0, plain.of(margin))...) }
	for _, line := range body.Lines {
		switch intention, text, found := strings.Cut(line.Text, " :: "); {
		case line.Text == "":
			p.line()
		case line.Bullet && found:
			item(dim.of(intention+" :: "), plain.of(text))
		case line.Bullet:
			item(dim.of("- "), plain.of(line.Text))
		default:
			p.flow(len(margin), plain.of(margin+line.Text))
		}
	}
	for i, option := range body.Options {
		item(yellow.of(fmt.Sprintf("%d. ", i+1)), plain.of(option))
	}
	if body.SaidOn != "" && !p.titles[body.SaidOn] {
		item(dim.of("said on: " + body.SaidOn))
	}
	for _, link := range body.Links {
		item(dim.of("see "), yellow.of(string(link.ID)), plain.of("  "+p.titleOf(link)))
	}
	for _, address := range body.Addresses {
		// Never wrapped, so that the terminal can open it.
		p.line(plain.of(margin), cyan.of(address.URL), dim.of(noted(address.Caption)))
	}
	for _, place := range body.Places {
		if heading.Kind() == review.WriterEntryKind && p.hasShown(place) {
			continue
		}
		now, err := p.locate(heading, place)
		if err != nil {
			return err
		}
		p.line()
		item(cyan.of(place.String()), drift(place, now), plain.of(noted(place.Caption)))
		p.code(place, margin)
	}
	if body.Proposal != nil {
		p.proposal(heading, body.Proposal, margin)
	}
	return nil
}

func (p *page) hasShown(place review.Place) bool {
	return slices.ContainsFunc(p.asked, func(shown review.Place) bool {
		return shown.String() == place.String() && shown.Caption == place.Caption && slices.Equal(shown.Excerpt.Lines, place.Excerpt.Lines)
	})
}

func (p *page) titleOf(link review.Link) string {
	if p.index == nil {
		p.index = p.ws.Index()
	}
	if target, found := p.index[link.ID]; found {
		return target.Title()
	}
	return link.Title
}
