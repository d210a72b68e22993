package web

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"slices"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// reach is how much of a change is shown.
type reach string

const (
	hunks       reach = "hunks" // those of one file
	wholeFile   reach = "file"
	wholeChange reach = "change"
	sinceAsked  reach = "since"
)

const (
	// everyLine is enough context to take in the whole of a file.
	everyLine = 1 << 24
	// linesAtOnce bounds a diff of several files. The rest are listed, and each opens alone.
	linesAtOnce = 3000
)

// diffView is a change, or a part of it.
type diffView struct {
	frame
	Reach reach
	// Path is the file that a narrow reach shows.
	Path string
	Diff *diffBody
	// Proposal is all that there is, for a question that carries one.
	Proposal template.HTML
}

// diffBody is a diff as it was read, and then as it is drawn.
type diffBody struct {
	Counting counting
	Files    []view.DiffFile
	// Trouble is why there is none, as in a clone that lacks its commits. The heading can still be answered.
	Trouble error
	HTML    template.HTML
	// Drawn is how many of the files are in the HTML.
	Drawn int
}

func (v *visit) diff() (err error) {
	shown := diffView{Reach: reach(v.param("reach")), Path: v.param("path")}
	if shown.frame, err = v.frame("diff"); err != nil {
		return err
	}
	heading, isAbout := v.snapshot.Get(shown.ID)
	if isAbout && heading.Proposal() != nil {
		renderer := page.Renderer{Proposed: v.Repo.Proposed, Deciding: !v.ReadOnly}
		if shown.Proposal, err = drawn(func(w io.Writer) error { return renderer.Proposal(w, heading) }); err != nil {
			return err
		}
		return v.show("diff.html", shown)
	}
	var body diffBody
	if isAbout && shown.Reach == sinceAsked {
		body = v.since(heading)
	} else {
		body.Trouble = v.readChange(&shown, &body)
	}
	only := ""
	if shown.Reach == sinceAsked {
		only = shown.Path
	}
	if shown.Diff, err = v.drawDiff(body, only); err != nil {
		return err
	}
	return v.show("diff.html", shown)
}

func (v *visit) since(heading review.Heading) diffBody {
	files, err := v.Repo.Since(heading)
	return diffBody{Files: files, Trouble: err}
}

// changeAbout is the heading's own diff, or else the workspace's, or else what is uncommitted.
func (v *visit) changeAbout(id review.ID) (diff workspace.Diff, err error) {
	err = workspace.ErrNoChange
	if heading, found := v.snapshot.Get(id); found {
		diff, err = workspace.DiffAbout(heading)
	}
	if errors.Is(err, workspace.ErrNoChange) {
		diff, err = v.ws.DefaultDiff()
	}
	if errors.Is(err, workspace.ErrNoChange) {
		diff, err = v.Repo.DiffOf("HEAD")
	}
	return diff, err
}

// readChange reads as much as the view's reach takes in, and widens that where it would not show the heading's place.
func (v *visit) readChange(shown *diffView, body *diffBody) error {
	diff, err := v.changeAbout(shown.ID)
	if err != nil {
		return err
	}
	var at review.Place
	if heading, found := v.snapshot.Get(shown.ID); found && shown.Path == "" {
		if places := heading.Outline().Places; len(places) > 0 {
			at, shown.Path = places[0], places[0].Path
		}
	}
	body.Counting.Change = diff.Change
	read := func(r reach) (err error) {
		shown.Reach, diff.Paths, diff.Context = r, []string{shown.Path}, 0
		switch r {
		case wholeFile:
			diff.Context = everyLine
		case wholeChange:
			diff.Paths = nil
		default:
		}
		body.Files, err = v.Repo.Files(diff)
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
	case asked == "" && at.Line > 0 && !body.Files[0].HasLine(func(line view.CodeLine) bool { return line.Number(at.Side) == at.Line }):
		return read(wholeFile)
	}
	return nil
}

// drawDiff draws the first files, or only the one with a path, and marks the lines that headings point at.
func (v *visit) drawDiff(body diffBody, only string) (*diffBody, error) {
	if only != "" {
		body.Files = slices.DeleteFunc(body.Files, func(file view.DiffFile) bool { return file.Path != only })
	}
	for room := linesAtOnce; body.Drawn < len(body.Files); body.Drawn++ {
		for _, hunk := range body.Files[body.Drawn].Hunks {
			room -= len(hunk.Lines)
		}
		if room < 0 && len(body.Files) > 1 {
			break
		}
	}
	files := body.Files[:body.Drawn]
	marks, err := v.findMarks(files, body.Counting.Change)
	if err != nil {
		return nil, err
	}
	body.HTML, err = drawn(func(w io.Writer) error { return page.Renderer{}.Diff(w, files, marks.on) })
	return &body, err
}
