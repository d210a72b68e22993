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

// reach is how much of a change is shown.
type reach string

const (
	hunks       reach = "hunks" // those of one file
	wholeFile   reach = "file"
	wholeChange reach = "change"
	sinceAsked  reach = "since"
)

// diffView is a change, or a part of it.
type diffView struct {
	frame
	Reach reach
	// Path is the file that a narrow reach shows.
	Path string
	Diff *diffBody
	// Proposal is all that there is, for a question that carries one, and Pager is that one's.
	Proposal template.HTML
	Pager    pager
	// SideBySide is as the page has asked, since only it knows how much room there is.
	SideBySide bool
	// at is the place to have in sight.
	at review.Place
}

// diffBody is a diff as it was read, and then as it is drawn.
type diffBody struct {
	Counting counting
	Files    []view.DiffFile
	// Trouble is why there is none, as in a clone that lacks its commits. The heading can still be answered.
	Trouble error
	Pager   pager
	HTML    template.HTML
}

func (v *visit) diff() (err error) {
	shown := diffView{Reach: reach(v.param("reach")), Path: v.param("path"), SideBySide: v.param("sides") == "2"}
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
	if isAbout && shown.Reach == sinceAsked {
		shown.Diff = v.since(heading)
		if shown.Path != "" {
			shown.Diff.Files = slices.DeleteFunc(shown.Diff.Files, func(file view.DiffFile) bool { return file.Path != shown.Path })
		}
	} else {
		shown.Diff = &diffBody{}
		shown.Diff.Trouble = v.readChange(&shown)
	}
	if v.param("from") == "" {
		from = lineOf(shown.at, shown.Diff.Files)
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

func (v *visit) since(heading review.Heading) *diffBody {
	files, err := reviewcode.Since(v.Repo, heading)
	return &diffBody{Files: files, Trouble: err}
}

// changeAbout is the heading's own diff, or else the workspace's, or else what is uncommitted.
func (v *visit) changeAbout(id review.ID) (diff reviewcode.Diff, err error) {
	err = reviewcode.ErrNoChange
	if heading, found := v.snapshot.Get(id); found {
		diff, err = reviewcode.DiffAbout(heading)
	}
	if errors.Is(err, reviewcode.ErrNoChange) {
		diff, err = reviewcode.DefaultDiff(v.ws)
	}
	if errors.Is(err, reviewcode.ErrNoChange) {
		diff, err = reviewcode.DiffOf(v.Repo, "HEAD")
	}
	return diff, err
}

// readChange reads as much as the view's reach takes in, and widens that where it would not show the heading's place.
func (v *visit) readChange(shown *diffView) error {
	diff, err := v.changeAbout(shown.ID)
	if err != nil {
		return err
	}
	shown.at = review.Place{Path: shown.Path}
	if heading, found := v.snapshot.Get(shown.ID); found {
		if places := heading.Outline().Places; len(places) > 0 && (shown.Path == "" || shown.Path == places[0].Path) {
			shown.at, shown.Path = places[0], places[0].Path
		}
	}
	body := shown.Diff
	body.Counting.Change = diff.Change
	read := func(r reach) (err error) {
		shown.Reach, diff.Paths, diff.Context = r, []string{shown.Path}, 0
		switch r {
		case wholeFile:
			diff.Context = view.EveryLine
		case wholeChange:
			diff.Paths = nil
		default:
		}
		body.Files, err = reviewcode.Files(v.Repo, diff)
		return err
	}

	asked := shown.Reach
	if shown.Path == "" || asked == wholeChange {
		return read(wholeChange)
	}
	switch err := read(cmp.Or(asked, hunks)); {
	case err != nil:
		return err
	case len(body.Files) == 0:
		shown.Path = ""
		return read(wholeChange)
	case asked == "" && shown.at.Line > 0 && !body.Files[0].HasLine(isAt(shown.at)):
		return read(wholeFile)
	}
	return nil
}

// drawDiff draws the part that the pager is at, and marks the lines that headings point at.
func (v *visit) drawDiff(body *diffBody, sideBySide bool) error {
	marks, err := v.findMarks(body.Files, body.Counting.Change)
	if err != nil {
		return err
	}
	renderer := page.Renderer{Window: body.Pager.Window, SideBySide: sideBySide}
	body.HTML, err = drawn(func(w io.Writer) error { return renderer.Diff(w, body.Files, marks.on) })
	return err
}
