package api

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/viewed"
)

// Comparison is the result of compare.
type Comparison struct {
	Title    string         `json:"title"`
	Note     string         `json:"note,omitempty" jsonschema:"What the files do not say, such as why there are none"`
	Progress string         `json:"progress" jsonschema:"How much has been viewed, in words"`
	Live     bool           `json:"live" jsonschema:"The new side is the working tree, so an editor can show the files themselves"`
	Files    []ComparedFile `json:"files"`
}

// ComparedFile is a file of a comparison.
type ComparedFile struct {
	reports.FileName
	Remarks []string     `json:"remarks" jsonschema:"What to say after its name"`
	Viewed  viewed.State `json:"viewed,omitempty" jsonschema:"Left out, like drawn, where files cannot be marked"`
	Drawn   *viewed.File `json:"drawn,omitempty" jsonschema:"To mark it, send this unaltered among the files of viewed"`
}

type compareParams struct {
	ID review.ID `json:"id,omitempty" jsonschema:"A heading, for its proposal, its finished work or its change. Left out, it is the change under review."`
}

// reviewQuery asks for a heading's diff or, with no id, for the change under review.
func (c *call) reviewQuery(id review.ID) (screen.ReviewQuery, error) {
	if id == "" {
		return screen.ReviewQuery{Query: code.Query{Review: true, Scope: code.WholeChange}}, nil
	}
	heading, err := c.snapshot.Find(id)
	if err != nil {
		return screen.ReviewQuery{}, err
	}
	return screen.QueryAbout(heading), nil
}

// open finds the diff that a screen would show, and lists its files. Only a complete one has their counts.
func (c *call) open(params compareParams, complete bool) (*screen.Review, error) {
	query, err := c.reviewQuery(params.ID)
	if err != nil {
		return nil, err
	}
	shown, err := screen.OpenReview(c.repo, c.ws, c.snapshot, query)
	if err != nil || shown.Complete || !complete {
		return shown, err
	}
	return shown.Reload(c.ws, c.snapshot, query)
}

func (c *call) compare(params compareParams) (Comparison, error) {
	shown, err := c.open(params, true)
	if err != nil {
		return Comparison{}, err
	}
	list, err := shown.List(c.ws, c.snapshot)
	result := Comparison{Title: cmp.Or(shown.Label(), shown.Title()), Note: shown.Note, Live: shown.EndsInWorktree(), Files: []ComparedFile{}}
	switch {
	case shown.IsProposal():
		result.Title = "Proposal"
	case shown.Scope == code.WorkDone:
		result.Title = shown.Title()
	case shown.CanMark():
		result.Progress = list.Progress()
	}
	if len(list) == 0 {
		result.Note = cmp.Or(result.Note, shown.WhyEmpty())
	}
	for _, row := range list {
		file := ComparedFile{FileName: reports.NameOf(row.DiffFile), Remarks: append([]string{}, row.Remarks()...)}
		if shown.CanMark() {
			file.Viewed, file.Drawn = row.Viewed, &code.AsDrawn(shown.Change, row.ChangedFile)[0]
		}
		result.Files = append(result.Files, file)
	}
	for _, file := range shown.Proposed {
		for _, note := range (screen.ProposedFile{ProposedFile: file}).Notes() {
			result.Note = strings.TrimSpace(result.Note + " " + file.Path + ": " + note.Text + ".")
		}
	}
	return result, err
}

// Sides is the result of sides.
type Sides struct {
	Source  code.Source  `json:"source" jsonschema:"To raise a subject on some of the lines, send this with them as code"`
	Old     string       `json:"old"`
	New     string       `json:"new"`
	Partial bool         `json:"partial,omitempty" jsonschema:"Only the hunks are known, and the lines between them are empty"`
	Threads []SideThread `json:"threads"`
}

// SideThread is a heading at its lines on one side.
type SideThread struct {
	ID      review.ID `json:"id"`
	Side    string    `json:"side" jsonschema:"old or new"`
	Line    int       `json:"line" jsonschema:"It is 0 for the file as a whole, and if its lines are not in this diff"`
	EndLine int       `json:"end_line"`
}

type sidesParams struct {
	compareParams
	Path string `json:"path" jsonschema:"The path that compare gives"`
}

func (c *call) sides(params sidesParams) (Sides, error) {
	shown, err := c.open(params.compareParams, false)
	if err != nil {
		return Sides{}, err
	}
	index, err := shown.IndexOf(params.Path)
	if err != nil {
		return Sides{}, err
	}
	texts, err := shown.Sides(index)
	if err != nil {
		return Sides{}, err
	}
	result := Sides{shown.Source(shown.Files[index].DiffFile), texts.Old, texts.New, texts.Partial, []SideThread{}}
	threads, err := shown.Threads(c.snapshot, index)
	for _, thread := range threads {
		placed := SideThread{ID: thread.Heading, Side: cmp.Or(string(thread.At.Side), "new")}
		if !thread.Outdated {
			placed.Line, placed.EndLine = thread.At.Line, thread.At.LastLine()
		}
		result.Threads = append(result.Threads, placed)
	}
	isOwn := func(thread SideThread) bool { return thread.ID == shown.Heading }
	if shown.Heading != "" && index == 0 && !slices.ContainsFunc(result.Threads, isOwn) {
		line := shown.FirstChange(index)
		result.Threads = append(result.Threads, SideThread{shown.Heading, "new", line, line})
	}
	return result, err
}
