package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// drift says what has become of a place, unless it is as it was.
func drift(place review.Place, now review.Position) span {
	words, style := view.Drift(place, now), yellow
	switch {
	case words == "":
		return span{}
	case place.Side == review.OldSide:
		style = dim
	case now.Status == review.Gone:
		style = red
	}
	return style.of(" (" + words + ")")
}

// code prints the lines under a place with their numbers, and marks those that it points at.
func (p *printer) code(place review.Place, margin string) {
	excerpt := view.Code(place)
	if excerpt.Kind == review.PictureExcerpt {
		p.line(dim.of(margin + "  a picture" + noted(excerpt.Picture)))
		return
	}
	lines, digits := view.CodeLines(place), 0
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
		if excerpt.Kind == review.HunkExcerpt {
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
func (p *page) proposal(heading review.Heading, carried *review.Proposal, margin string) {
	p.line()
	files, err := code.Proposed(p.repo, carried)
	if err != nil {
		p.flow(len(margin), red.of(margin+err.Error()))
	}
	room, status := 24, heading.ProposalStatus()
	if heading.IsEntry() {
		room = 0
	}
	for _, file := range files {
		spans := []span{plain.of(margin + string(file.Status) + " "), cyan.of(file.Name()), dim.of(noted(file.Tally()))}
		if mode := file.ModeChange(); mode != "" {
			spans = append(spans, yellow.of(noted(mode)))
		}
		if mark := view.LeftOut(status, file.Path); mark != "" {
			spans = append(spans, red.of(noted(mark)))
		}
		if file.Instructs {
			spans = append(spans, red.bold().of(noted(code.InstructsAgents)))
		}
		p.flow(len(margin)+2, spans...)
		for _, hunk := range file.Hunks {
			for i, text := range view.Abridged(hunk.Lines, 400)[:max(0, min(room, len(hunk.Lines)))] {
				line := hunk.Lines[i]
				number := fmt.Sprintf("%s  %4d │ ", margin, cmp.Or(line.New, line.Old))
				p.line(dim.of(number), markStyle(line.Mark).of(string(line.Mark)+expandTabs(text)), yellow.of(line.Label()))
			}
			room -= len(hunk.Lines)
		}
	}
	if room < 0 && !heading.IsEntry() {
		p.line(dim.of(fmt.Sprintf("%s%s more: git ws diff %s", margin, review.Count(-room, "line"), heading.ID())))
	}
}
