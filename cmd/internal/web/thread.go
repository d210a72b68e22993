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
	"git-ws/review/view"
)

// frame is what every view has: the heading that it is about, if any, with its buttons.
type frame struct {
	View    string
	ID      review.ID
	Version review.Digest
	Row     template.HTML
	Buttons buttons
}

func (v *visit) frame(name string) (frame, error) {
	if v.param("id") == "" {
		return frame{View: name}, nil
	}
	heading, err := v.heading()
	if err != nil {
		return frame{}, err
	}
	writers, err := v.writers()
	if err != nil {
		return frame{}, err
	}
	row, err := drawn(func(w io.Writer) error { return page.Renderer{Email: v.email}.Row(w, heading) })
	return frame{
		View: name, ID: heading.ID(), Version: heading.Version(), Row: row,
		Buttons: buttonsFor(heading, v.snapshot.Priorities(), writers),
	}, err
}

// threadView is a heading with its code and its dialogue.
type threadView struct {
	frame
	Body template.HTML
	// Counting has one for each place of the body, in order.
	Counting []counting
	// Since is what has changed in a finished question's files.
	Since *diffBody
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
	if shown.Pager, err = v.pageProposal(heading, 0); err != nil {
		return err
	}
	locate := reviewcode.Locator(v.Repo)
	renderer := page.Renderer{
		Email: v.email, Locate: locate, Index: v.snapshot.Index(), Proposed: v.proposed, Deciding: !v.ReadOnly, Window: shown.Pager.Window,
		Picture: func(place review.Place) (string, bool) {
			_, err := reviewcode.Picture(v.Repo, v.snapshot, place)
			return v.pictureAddress(heading, place), !errors.Is(err, reviewcode.ErrNoPicture)
		},
	}
	if shown.Body, err = drawn(func(w io.Writer) error { return renderer.Heading(w, heading) }); err != nil {
		return err
	}
	for _, part := range partsOf(heading) {
		for _, place := range part.Body().Places {
			counted, err := countingOf(part, place, locate)
			if err != nil {
				return err
			}
			shown.Counting = append(shown.Counting, counted)
		}
	}
	if heading.State() == review.Closing && len(shown.Counting) > 0 {
		shown.Since = v.since(heading)
		shown.Since.Pager = pagerAt(0, shown.Since.Files, url.Values{"reach": {string(sinceAsked)}})
		return v.drawDiff(shown.Since, false)
	}
	return nil
}

func countingOf(heading review.Heading, place review.Place, locate view.Locator) (counting, error) {
	counted := counting{Change: cmp.Or(heading.Change(), heading.Top().Change())}
	if !counted.Change.EndsInWorktree() || place.Side == review.OldSide {
		return counted, nil
	}
	now, err := locate(heading, place)
	counted.Path, counted.Shift = now.Path, now.Line-place.Line
	return counted, err
}
