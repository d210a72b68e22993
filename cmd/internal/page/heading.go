package page

import (
	"cmp"
	"html/template"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

// said is a heading or an entry, ready for the template.
type said struct {
	review.Heading
	Speaker   string
	Lines     []textLine
	Options   []string
	SaidOn    string
	Links     []review.Link
	Addresses []review.Address
	Places    []shownPlace
	Proposed  *shownProposal
	Thread    []said
}

// textLine is a line of a body. A bullet may open on its intention, such as "why".
type textLine struct {
	Bullet          bool
	Intention, Text string
}

type shownPlace struct {
	review.Place
	Drift     string
	IsPicture bool
	Source    template.URL
	Code      []codeLine
}

// ByWriter reports whether an entry is from the writer's side.
func (s said) ByWriter() bool { return s.Kind() == review.WriterEntryKind }

// Author names who wrote a heading or an entry, for the reader with that email address.
func Author(heading review.Heading, email string) string {
	if heading.IsEntry() {
		return cmp.Or(string(heading.Writer()), view.Speaker(heading, email))
	}
	return cmp.Or(string(heading.Writer()), heading.Person().Name)
}

func (r Renderer) under(heading review.Heading) (said, error) {
	top, err := r.said(heading)
	if err != nil {
		return said{}, err
	}
	asked := heading.Title()
	for _, entry := range heading.Entries() {
		reply, err := r.said(entry)
		if err != nil {
			return said{}, err
		}
		if reply.IsEarlierWording() {
			asked = entry.Title()
		} else if reply.SaidOn == asked {
			reply.SaidOn = "" // The reader has just seen it.
		}
		top.Thread = append(top.Thread, reply)
	}
	return top, nil
}

func (r Renderer) said(heading review.Heading) (said, error) {
	body := heading.Body()
	result := said{
		Heading: heading, Speaker: Author(heading, r.Email),
		Options: body.Options, SaidOn: r.Redactor.SaidOn(body.SaidOn), Addresses: body.Addresses,
	}
	for _, line := range body.Lines {
		shown := textLine{Bullet: line.Bullet, Text: line.Text}
		if intention, text, found := strings.Cut(line.Text, " :: "); found && line.Bullet {
			shown.Intention, shown.Text = intention, text
		}
		result.Lines = append(result.Lines, shown)
	}
	for _, link := range body.Links {
		if target, found := r.Index[link.ID]; found {
			link.Title = target.Title()
		}
		result.Links = append(result.Links, link)
	}
	for _, place := range body.Places {
		shown, err := r.place(heading, place)
		if err != nil {
			return said{}, err
		}
		result.Places = append(result.Places, shown)
	}
	var err error
	result.Proposed, err = r.proposal(heading)
	return result, err
}

func (r Renderer) place(heading review.Heading, place review.Place) (shownPlace, error) {
	shown := shownPlace{Place: place, IsPicture: place.Excerpt.Kind == review.PictureExcerpt}
	now := review.Position{Status: review.Same}
	if r.Locate != nil {
		var err error
		if now, err = r.Locate(heading, place); err != nil {
			return shownPlace{}, err
		}
	}
	shown.Drift = view.Drift(place, now)
	if !shown.IsPicture {
		shown.Code = codeLines(place.Path, place.Side, view.CodeLines(r.Redactor.Place(place)))
	} else if r.Picture != nil {
		if src, ok := r.Picture(place); ok {
			shown.Source = template.URL(src)
		}
	}
	return shown, nil
}
