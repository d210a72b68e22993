package cli

import (
	"fmt"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// diffWork prints what was done for a question. The notes stand above the patch, where git apply passes over them.
func (a *app) diffWork(args []string) error {
	if len(args) == 0 {
		return wrongUsage("--work needs the ID of a question")
	}
	ws, heading, err := a.readHeading(review.ID(args[0]))
	if err != nil {
		return err
	}
	if heading = heading.Top(); !heading.IsQuestion() {
		return withHint(fmt.Errorf("%s is not a question, so no work is done for it", heading.ID()), "`git ws list` shows the questions.")
	}
	work, err := code.WorkOn(ws, heading)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(reports.WorkOf(heading, work))
	}
	var notes []byte
	for _, note := range work.Notes {
		notes = append(notes, view.Safe(note)+"\n"...)
	}
	return a.printDiff(code.Live{}, append(notes, work.Patch...))
}

// work prints the files that changed for a finished question, and the start of their diff.
func (p *printer) work(ws *workspace.Workspace, question review.Heading, margin string) error {
	work, err := code.WorkOn(ws, question)
	if err != nil {
		return err
	}
	files, err := work.Diff()
	p.line()
	p.line(plain.of(margin), bold.of("The work"))
	for _, note := range work.Notes {
		p.flow(len(margin), yellow.of(margin+note))
	}
	room := longestDiff
	for _, file := range files {
		room = p.diffFile(file, nil, room, margin)
	}
	if room < 0 {
		p.line(dim.of(fmt.Sprintf("%s%s more: git ws diff %s --work", margin, review.Count(-room, "line"), question.ID())))
	}
	return err
}
