package web

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strconv"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// diffView is a change, or a part of it.
type diffView struct {
	frame
	Diff *diffBody
	// Path is the file that a narrow scope shows.
	Path string
	// Query asks for the same diff, with no search.
	Query  string
	Search *diffSearch
	// IsReview means that it is the change under review, whichever heading is open.
	IsReview bool
	// SideBySide is as the page has asked, since only it knows how much room there is.
	SideBySide bool
}

// diffBody is a diff as it was read, and then as it is drawn.
type diffBody struct {
	*code.Listing
	Pager pager
	HTML  template.HTML
}

func (v *visit) diff() (err error) {
	shown := diffView{SideBySide: v.param("sides") == "2", IsReview: v.param("review") != ""}
	if shown.frame, err = v.frame("diff"); err != nil {
		return err
	}
	from, fromErr := strconv.Atoi(cmp.Or(v.param("from"), "-1"))
	match, matchErr := strconv.Atoi(cmp.Or(v.param("match"), "-1"))
	if err := errors.Join(fromErr, matchErr); err != nil {
		return badRequestError{err}
	}
	v.readDiff(&shown)

	body := shown.Diff
	query := url.Values{"reach": {string(body.Scope)}, "path": {shown.Path}}
	if shown.IsReview {
		query.Set("review", "1")
	}
	line := lineOf(body.At, body.Files)
	shown.Query = query.Encode()
	if search := screen.NewSearch(v.param("find")); !search.IsEmpty() {
		shown.Search, line = findInDiff(search, body.Files, line, match, shown.Query)
		query.Set("find", search.Text)
	}
	if from >= 0 {
		line = from
	}
	body.Pager = pagerAt(line, body.Files, query)
	if err := v.drawDiff(body, shown.SideBySide); err != nil {
		return err
	}
	return v.show("diff.html", shown)
}

// readDiff reads what the address asks for. Unless that names another file, it is at the heading's first place.
func (v *visit) readDiff(shown *diffView) {
	scope, path := code.Scope(v.param("reach")), v.param("path")
	query := code.Query{Heading: shown.ID, Scope: cmp.Or(scope, code.FileHunks), At: review.Place{Path: path}}
	if shown.IsReview {
		query.Heading, query.Review = "", true
		if v.Diff != nil {
			query.Revspec = v.Diff.Revspec
		}
	} else if heading, found := v.snapshot.Get(shown.ID); found && heading.Proposal() == nil {
		if places := heading.Body().Places; len(places) > 0 && (path == "" || path == places[0].Path) {
			query.At, query.Opening = places[0], scope == ""
		}
	}
	listing := query.Run(v.Repo, v.ws, v.snapshot)
	shown.Diff = &diffBody{Listing: listing}
	if listing.Scope == code.SinceAsked {
		shown.Path = path
		listing.Files = slices.DeleteFunc(listing.Files, func(file view.DiffFile) bool { return path != "" && file.Path != path })
	} else if !listing.Widened {
		shown.Path = listing.At.Path
	}
}

// drawDiff draws the part that the pager is at: a proposal with its checkboxes, or else lines with the headings that point at them.
func (v *visit) drawDiff(body *diffBody, sideBySide bool) (err error) {
	renderer := v.renderer(body.Pager)
	renderer.SideBySide = sideBySide
	body.HTML, err = drawn(func(w io.Writer) error {
		if question, found := v.snapshot.Get(body.Heading); found && body.IsProposal() {
			doc, err := v.document(question)
			if err != nil {
				return err
			}
			return renderer.Proposal(w, doc)
		}
		marks := body.Marks(v.Repo, v.snapshot)
		if marks.Err != nil {
			return marks.Err
		}
		return renderer.Diff(w, body.Listing, marks)
	})
	return err
}
