package web

import (
	"html/template"
	"io"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// threadView is a heading with its code and its dialogue.
type threadView struct {
	frame
	Body template.HTML
	// Changes is what was done for a finished question.
	Changes *changesView
	// IsFinished means that it shows the checks.
	IsFinished bool
	Checks     []checks.Result
	// Entries has the buttons that go beside each of the user's answers.
	Entries map[review.ID][]button
	// IsCut means that its proposal is too long to be drawn whole.
	IsCut bool
}

// changesView is the start of a diff, and the address of all of it.
type changesView struct {
	Title, Address string
	Notes          []string
	IsCut          bool
	HTML           template.HTML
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
	shown.IsCut = isTooLong(doc.Proposal().DiffFiles())
	renderer := page.Renderer{Selectable: true, Deciding: !v.ReadOnly, Window: view.Window{To: linesAtOnce}}
	renderer.Plan = page.PlanView(v.param("plan"))
	renderer.Picture = func(place review.Place) (string, error) { return v.pictureAddress(heading, place), nil }
	if shown.Body, err = drawn(func(w io.Writer) error { return renderer.Heading(w, doc) }); err != nil {
		return err
	}
	if shown.IsFinished = heading.State() == review.Closing; shown.IsFinished {
		if shown.Checks, err = checks.Results(v.ws, v.snapshot); err != nil {
			return err
		}
	}
	if doc.ShowsChanges() {
		shown.Changes, err = v.changes(heading, renderer)
	}
	return err
}

func (v *visit) changes(question review.Heading, renderer page.Renderer) (shown *changesView, err error) {
	block := screen.ChangesOf(question)
	listing := code.Query{Heading: question.ID(), Scope: block.Scope}.Run(v.Repo, v.ws, v.snapshot)
	shown = &changesView{Title: block.Title(), Address: addressOf(block.Scope, ""), IsCut: isTooLong(listing.Files)}
	if listing.Note != "" {
		shown.Notes = append(shown.Notes, listing.Note)
	}
	if why := listing.WhyEmpty(); why != "" && len(listing.Files) == 0 {
		shown.Notes = append(shown.Notes, why)
	}
	shown.HTML, err = drawn(func(w io.Writer) error { return renderer.Diff(w, listing.Files) })
	return shown, err
}

func isTooLong(files []view.DiffFile) bool {
	lines := 0
	for _, file := range files {
		lines += file.Length()
	}
	return lines > linesAtOnce
}
