package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

var toneStyles = [...]style{screen.Quiet: dim, screen.Notice: yellow, screen.Warning: red}

// place prints a place and its numbered lines, and marks those that it points at.
func (p *printer) place(place *screen.Place, margin string) {
	drift := place.Drift()
	if drift.Text != "" {
		drift.Text = " (" + drift.Text + ")"
	}
	p.line()
	if place.Stop.Number > 0 {
		p.stop(place.Stop, margin)
	}
	p.flow(len(margin)+2, plain.of(margin), cyan.of(place.String()), toneStyles[drift.Tone].of(drift.Text), plain.of(noted(place.Caption)))
	if place.IsPicture() {
		p.line(dim.of(margin + "  a picture" + noted(place.Excerpt.Picture)))
		return
	}
	lines, digits := view.CodeLines(place.Place), 0
	for _, line := range lines {
		digits = max(digits, len(strconv.Itoa(line.Number(place.Side))))
	}
	for _, line := range lines {
		pointer, gutter, textStyle := "  ", dim, markStyle(line.Mark)
		if line.Anchored {
			pointer, gutter, textStyle = "> ", yellow.bold(), textStyle.bold()
		}
		number, text := "", expandTabs(line.Text)
		if n := line.Number(place.Side); n > 0 {
			number = strconv.Itoa(n)
		}
		if place.Excerpt.Kind == review.HunkExcerpt {
			text = string(line.Mark) + text
		}
		p.line(plain.of(margin), gutter.of(fmt.Sprintf("%s%*s", pointer, digits, number)), dim.of(" │"),
			textStyle.of(strings.TrimRight(" "+text, " ")), yellow.of(line.Label()))
	}
}

func markStyle(mark view.Mark) style {
	switch mark {
	case view.Added:
		return green
	case view.Removed:
		return red
	default:
		return plain
	}
}

// proposal prints the files of a proposal and the start of its diff, both from the patch itself.
func (p *printer) proposal(doc screen.Document, proposal *screen.Proposal, margin string) {
	p.line()
	if proposal.Err != nil {
		p.flow(len(margin), red.of(margin+proposal.Err.Error()))
	}
	room := longestDiff
	if doc.IsEntry() {
		room = 0
	}
	for _, file := range proposal.Diff {
		room = p.diffFile(file.DiffFile, file.Notes(), room, margin)
	}
	if room < 0 && !doc.IsEntry() {
		p.moreLines(-room, string(doc.ID()), margin)
	}
}

// longestDiff is how many lines of a diff a heading shows.
const longestDiff = 24

// diffFile prints a file of a diff with as many lines as there is room for, and returns the room that is left.
func (p *printer) diffFile(file view.DiffFile, notes []screen.Note, room int, margin string) int {
	spans := []span{plain.of(margin + string(file.Status) + " "), cyan.of(file.Name()), dim.of(noted(file.Tally()))}
	for _, note := range notes {
		spans = append(spans, toneStyles[note.Tone].of(noted(note.Text)))
	}
	p.flow(len(margin)+2, spans...)
	for n, hunk := range file.Hunks {
		if n > 0 && room > 0 {
			p.line(dim.of(margin + "       ⋮"))
		}
		for i, text := range view.Abridged(hunk.Lines, 400)[:max(0, min(room, len(hunk.Lines)))] {
			line := hunk.Lines[i]
			number := fmt.Sprintf("%s  %4d │ ", margin, cmp.Or(line.New, line.Old))
			p.line(dim.of(number), markStyle(line.Mark).of(string(line.Mark)+expandTabs(text)), yellow.of(line.Label()))
		}
		room -= len(hunk.Lines)
	}
	return room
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
		p.moreLines(-room, string(question.ID())+" --work", margin)
	}
	return err
}

// moreLines says how many lines of a diff were left out, and the arguments with which git ws diff shows them.
func (p *printer) moreLines(count int, arguments, margin string) {
	p.line(dim.of(fmt.Sprintf("%s%s more: git ws diff %s", margin, review.Count(count, "line"), arguments)))
}
