package diffview

import (
	"cmp"
	"fmt"
	"slices"

	"git-ws/cmd/internal/syntax"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// reach is how much of a change is shown.
type reach int

const (
	atHunk reach = iota
	inFile
	wholeChange
)

// query says what to show.
type query struct {
	// heading is empty for the uncommitted change.
	heading review.ID
	reach   reach
	since   bool
	at      review.Place
	// opening means that at is the heading's own place, and not a line that was on screen.
	opening bool
}

// run does the slow work. The document's query is wider than q where q has nothing to show.
func (q query) run(repo *workspace.Repo, snapshot *workspace.Snapshot) *document {
	doc := &document{query: q}
	files, err := doc.read(repo, snapshot)
	doc.err = err
	doc.lay(files)
	if len(files) > 0 { // A lexer is compiled on first use, which would hold up the screen.
		syntax.Highlight(cmp.Or(doc.at.Path, files[0].Path), nil)
	}
	return doc
}

func (d *document) read(repo *workspace.Repo, snapshot *workspace.Snapshot) ([]view.DiffFile, error) {
	if d.heading == "" {
		diff, err := code.DiffOf(repo, "HEAD")
		if err != nil {
			return nil, err
		}
		d.change = diff.Change
		return d.narrowed(repo)
	}
	heading, ok := headingIn(snapshot, d.heading)
	if !ok {
		return nil, fmt.Errorf("%s is no longer in this workspace", d.heading)
	}
	d.about, d.patch = changeOf(heading), patchOf(heading)
	if d.since {
		return code.Since(repo, heading.Top())
	}
	if carried := heading.Proposal(); carried != nil {
		return d.readProposal(repo, carried)
	}
	diff, err := code.DiffAbout(heading)
	if err != nil {
		return nil, err
	}
	d.change = diff.Change
	if d.opening && d.at.Line > 0 && d.at.Side == review.NewSide && d.change.Tip == review.Worktree {
		position, err := code.Locator(repo)(heading, d.at)
		if err != nil {
			return nil, err
		}
		d.at = view.Now(d.at, position)
	}
	defer func() { d.opening = false }()
	return d.narrowed(repo)
}

// narrowed reads as much of the change as the reach takes in.
func (d *document) narrowed(repo *workspace.Repo) ([]view.DiffFile, error) {
	diff := code.Diff{Change: d.change}
	if d.reach == wholeChange || d.at.Path == "" {
		d.reach = wholeChange
		return code.Files(repo, diff)
	}
	diff.Paths = []string{d.at.Path}
	if d.reach == inFile {
		diff.Context = view.EveryLine
	}
	files, err := code.Files(repo, diff)
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0:
		d.reach, d.note = wholeChange, "The change does not touch "+d.at.Path+"."
		return d.narrowed(repo)
	case d.reach == inFile || d.at.Line == 0 || len(files[0].Hunks) == 0:
		return files, nil
	}
	distance := func(hunk view.Hunk) int {
		first, last := numbers(hunk.Lines, d.at.Side)
		return max(first-d.at.LastLine(), d.at.Line-last, 0)
	}
	least := distance(slices.MinFunc(files[0].Hunks, func(a, b view.Hunk) int { return distance(a) - distance(b) }))
	if least > 0 && d.opening {
		d.reach = inFile // The place is in no hunk, and has to be in sight.
		return d.narrowed(repo)
	}
	files[0].Hunks = slices.DeleteFunc(files[0].Hunks, func(hunk view.Hunk) bool { return distance(hunk) > least })
	return files[:1], nil
}

// numbers returns the first and the last line numbers on one side, or zeros.
func numbers(lines []view.CodeLine, side review.Side) (first, last int) {
	for _, line := range lines {
		first, last = cmp.Or(first, line.Number(side)), max(last, line.Number(side))
	}
	return first, last
}
