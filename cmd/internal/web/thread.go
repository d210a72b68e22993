package web

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"net/url"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/screen"
)

// threadView is a heading with its code and its dialogue.
type threadView struct {
	frame
	Body template.HTML
	// Counting has one for each place of the body, in order.
	Counting []counting
	// Since is what has changed in a finished question's files.
	Since *diffBody
	// Entries has the buttons that go beside each of the user's answers.
	Entries map[review.ID][]button
	// Pager is that of its proposal.
	Pager pager
}

// counting says how to name a line that is shown, in order to raise a subject on it.
type counting struct {
	Change review.Change `json:"change"`
	// Path and Shift say where uncommitted code has moved since it was shown.
	Path  string `json:"path,omitempty"`
	Shift int    `json:"shift,omitempty"`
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
	if shown.Pager, err = v.pageProposal(heading, 0); err != nil {
		return err
	}
	doc, err := screen.NewReader(v.Repo, v.snapshot.Workspace, v.email).Read(heading)
	if err != nil {
		return err
	}
	renderer := page.Renderer{Deciding: !v.ReadOnly, Window: shown.Pager.Window, Picture: func(place review.Place) (string, error) {
		if _, err := reviewcode.Picture(v.Repo, v.snapshot, place); errors.Is(err, reviewcode.ErrNoPicture) {
			return "", nil
		}
		return v.pictureAddress(heading, place), nil // Any other failure shows when the picture is fetched.
	}}
	if shown.Body, err = drawn(func(w io.Writer) error { return renderer.Heading(w, doc) }); err != nil {
		return err
	}
	for owner, block := range doc.All() {
		if place, isPlace := block.(*screen.Place); isPlace {
			shown.Counting = append(shown.Counting, countingOf(owner.Heading, place))
		}
	}
	if doc.ShowsChanges() {
		shown.Since = v.readDiff(reviewcode.Query{Heading: heading.ID(), Scope: reviewcode.SinceAsked})
		shown.Since.Pager = pagerAt(0, shown.Since.Files, url.Values{"reach": {string(reviewcode.SinceAsked)}})
		return v.drawDiff(shown.Since, false)
	}
	return nil
}

func countingOf(heading review.Heading, place *screen.Place) counting {
	counted := counting{Change: cmp.Or(heading.Change(), heading.Top().Change())}
	if counted.Change.EndsInWorktree() && place.Side != review.OldSide {
		counted.Path, counted.Shift = place.Now.Path, place.Now.Line-place.Line
	}
	return counted
}
