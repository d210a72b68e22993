package web

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strconv"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// diffView is a change, or a part of it.
type diffView struct {
	frame
	Reach reviewcode.Scope
	// Path is the file that a narrow reach shows.
	Path string
	Diff *diffBody
	// Proposal is all that there is, for a question that carries one, and Pager is that one's.
	Proposal template.HTML
	Pager    pager
	// SideBySide is as the page has asked, since only it knows how much room there is.
	SideBySide bool
}

// diffBody is a diff as it was read, and then as it is drawn.
type diffBody struct {
	*reviewcode.Listing
	Counting counting
	Pager    pager
	HTML     template.HTML
}

func (v *visit) diff() (err error) {
	shown := diffView{Reach: reviewcode.Scope(v.param("reach")), Path: v.param("path"), SideBySide: v.param("sides") == "2"}
	if shown.frame, err = v.frame("diff"); err != nil {
		return err
	}
	from, err := strconv.Atoi(cmp.Or(v.param("from"), "0"))
	if err != nil {
		return badRequestError{err}
	}
	heading, isAbout := v.snapshot.Get(shown.ID)
	if isAbout && heading.Proposal() != nil {
		return v.showProposal(shown, heading, from)
	}
	query := reviewcode.Query{Heading: shown.ID, Scope: cmp.Or(shown.Reach, reviewcode.FileHunks), At: review.Place{Path: shown.Path}}
	if isAbout {
		if places := heading.Body().Places; len(places) > 0 && (shown.Path == "" || shown.Path == places[0].Path) {
			query.At, query.Opening = places[0], shown.Reach == ""
		}
	}
	shown.Diff = v.readDiff(query)
	shown.Reach = shown.Diff.Scope
	switch {
	case shown.Reach == reviewcode.SinceAsked && shown.Path != "":
		shown.Diff.Files = slices.DeleteFunc(shown.Diff.Files, func(file view.DiffFile) bool { return file.Path != shown.Path })
	case shown.Diff.Note != "":
		shown.Path = ""
	case shown.Reach != reviewcode.SinceAsked:
		shown.Path = shown.Diff.At.Path
	}
	if v.param("from") == "" {
		from = lineOf(shown.Diff.At, shown.Diff.Files)
	}
	shown.Diff.Pager = pagerAt(from, shown.Diff.Files, url.Values{"reach": {string(shown.Reach)}, "path": {shown.Path}})
	if err := v.drawDiff(shown.Diff, shown.SideBySide); err != nil {
		return err
	}
	return v.show("diff.html", shown)
}

func (v *visit) showProposal(shown diffView, question review.Heading, from int) (err error) {
	if shown.Pager, err = v.pageProposal(question, from); err != nil {
		return err
	}
	doc, err := screen.NewReader(v.Repo, v.snapshot.Workspace, v.email).Read(question)
	if err != nil {
		return err
	}
	renderer := page.Renderer{Deciding: !v.ReadOnly, Window: shown.Pager.Window, SideBySide: shown.SideBySide}
	if shown.Proposal, err = drawn(func(w io.Writer) error { return renderer.Proposal(w, doc) }); err != nil {
		return err
	}
	return v.show("diff.html", shown)
}

// pageProposal returns the pager for a question's proposal, which may be none.
func (v *visit) pageProposal(question review.Heading, from int) (pager, error) {
	var files []view.DiffFile
	if carried := question.Proposal(); carried != nil {
		proposed, err := reviewcode.Proposed(v.Repo, carried)
		if _, isFault := errors.AsType[*proposal.FaultError](err); err != nil && !isFault { // A fault is drawn in its place.
			return pager{}, err
		}
		for _, file := range proposed {
			files = append(files, file.DiffFile)
		}
	}
	return pagerAt(from, files, nil), nil
}

func (v *visit) readDiff(query reviewcode.Query) *diffBody {
	listing := query.Run(v.Repo, v.ws, v.snapshot)
	return &diffBody{Listing: listing, Counting: counting{Change: listing.Change}}
}

// drawDiff draws the part that the pager is at, and marks the lines that headings point at.
func (v *visit) drawDiff(body *diffBody, sideBySide bool) (err error) {
	marks := body.Marks(v.Repo, v.snapshot)
	if marks.Err != nil {
		return marks.Err
	}
	renderer := page.Renderer{Window: body.Pager.Window, SideBySide: sideBySide}
	body.HTML, err = drawn(func(w io.Writer) error { return renderer.Diff(w, body.Files, marks.OnLine) })
	return err
}
