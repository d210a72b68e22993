package web

import (
	"html/template"
	"io"
	"net/url"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
)

// threadView is a heading with its code and its dialogue.
type threadView struct {
	frame
	Body template.HTML
	// Since is what was done for a finished question.
	Since      *diffBody
	SinceTitle string
	// Entries has the buttons that go beside each of the user's answers.
	Entries map[review.ID][]button
	// Pager is that of its proposal.
	Pager pager
}

func (v *visit) thread() (err error) {
	var shown threadView
	if shown.frame, err = v.frame("thread"); err != nil {
		return err
	}
	if heading, found := v.snapshot.Get(shown.ID); found {
		if err := v.fillThread(&shown, heading); err != nil {
			return err
		}
	}
	return v.show("thread.html", shown)
}

func (v *visit) fillThread(shown *threadView, heading review.Heading) (err error) {
	shown.Entries = entryButtons(heading)
	doc, err := v.document(heading)
	if err != nil {
		return err
	}
	shown.Pager = pagerAt(0, doc.Proposal().DiffFiles(), nil)
	renderer := v.renderer(shown.Pager)
	renderer.Picture = func(place review.Place) (string, error) { return v.pictureAddress(heading, place), nil }
	if shown.Body, err = drawn(func(w io.Writer) error { return renderer.Heading(w, doc) }); err != nil {
		return err
	}
	if doc.ShowsChanges() {
		changes := screen.ChangesOf(heading)
		shown.SinceTitle = changes.Title()
		shown.Since = &diffBody{Listing: code.Query{Heading: heading.ID(), Scope: changes.Scope}.Run(v.Repo, v.ws, v.snapshot)}
		shown.Since.Pager = pagerAt(0, shown.Since.Files, url.Values{"reach": {string(changes.Scope)}})
		return v.drawDiff(shown.Since, false)
	}
	return nil
}

func (v *visit) document(heading review.Heading) (screen.Document, error) {
	return screen.NewReader(v.Repo, v.snapshot.Workspace, v.email).Read(heading)
}

// renderer draws the part of a diff or a proposal that a pager is at.
func (v *visit) renderer(at pager) page.Renderer {
	return page.Renderer{Selectable: true, Deciding: !v.ReadOnly, Window: at.Window}
}
