package web

import (
	"errors"
	"html/template"
	"io"
	"net/url"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// threadView is a heading with its code and its dialogue.
type threadView struct {
	frame
	Body template.HTML
	// Since is what has changed in a finished question's files.
	Since *diffBody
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
	doc, err := screen.NewReader(v.Repo, v.snapshot.Workspace, v.email).Read(heading)
	if err != nil {
		return err
	}
	var proposed []view.DiffFile
	for _, block := range doc.Blocks {
		if proposal, isProposal := block.(*screen.Proposal); isProposal {
			for _, file := range proposal.Diff {
				proposed = append(proposed, file.DiffFile)
			}
		}
	}
	shown.Pager = pagerAt(0, proposed, nil)
	renderer := page.Renderer{Selectable: true, Deciding: !v.ReadOnly, Window: shown.Pager.Window, Picture: func(place review.Place) (string, error) {
		if _, err := code.Picture(v.Repo, v.snapshot, place); errors.Is(err, code.ErrNoPicture) {
			return "", nil
		}
		return v.pictureAddress(heading, place), nil // Any other failure shows when the picture is fetched.
	}}
	if shown.Body, err = drawn(func(w io.Writer) error { return renderer.Heading(w, doc) }); err != nil {
		return err
	}
	if doc.ShowsChanges() {
		shown.Since = &diffBody{Listing: code.Query{Heading: heading.ID(), Scope: code.SinceAsked}.Run(v.Repo, v.ws, v.snapshot)}
		shown.Since.Pager = pagerAt(0, shown.Since.Files, url.Values{"reach": {string(code.SinceAsked)}})
		return v.drawDiff(shown.Since, false)
	}
	return nil
}
