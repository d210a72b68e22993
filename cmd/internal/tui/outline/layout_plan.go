package outline

import (
	"fmt"
	"strconv"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/markdown"
	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/prose"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// shownPlan is how a page shows its plan.
type shownPlan struct {
	parsed markdown.Plans
	// switched means that the user has turned from the way that this revision opened.
	revision                               int
	opensOnChanges, switched, showsChanges bool
	hasChanges                             bool
}

// take notes the plan as it is now. A new version opens afresh.
func (p *shownPlan) take(plan *screen.Plan) {
	if p.parsed == nil || p.revision != plan.Revision {
		*p = shownPlan{parsed: markdown.Plans{}, revision: plan.Revision, opensOnChanges: plan.OpensOnChanges()}
	}
	p.hasChanges = plan.Before != nil
	p.showsChanges = p.hasChanges && p.opensOnChanges != p.switched
}

func (s section) plan(plan *screen.Plan) {
	shown := &s.page.plan
	shown.take(plan)
	s.gap()
	switch key := s.state.Keys.Key(keys.WholePlan); {
	case shown.showsChanges:
		s.add(s.row(planSwitchPart, 0, "", ui.Yellow), plan.Title()+": what has changed ("+key+" shows the whole)")
	case shown.hasChanges:
		s.add(s.row(planSwitchPart, 0, "", ui.Dim), plan.Title()+" ("+key+" shows what has changed)")
	default:
		s.add(s.row(notePart, -2, "", ui.Dim), plan.Title())
	}
	digits := code.Digits(len(plan.Text))
	beside := strings.Repeat(" ", digits) + ui.Dim.Text(" │")
	for _, line := range shown.parsed.Rows(plan, shown.showsChanges) {
		if line.Skipped > 0 {
			s.add(s.row(planSwitchPart, line.At, beside+" ", ui.Dim), "⋯ "+line.SkippedWords())
			continue
		}
		s.planLine(line, digits)
		for _, comment := range line.Comments {
			s.comment(comment, digits)
		}
	}
}

func (s section) planLine(line markdown.Row, digits int) {
	number, style, mark := strconv.Itoa(line.Source.New), ui.Dim, code.MarkStyle(line.Source.Mark)
	r := s.row(planPart, line.Source.New, "", ui.Plain)
	r.planLine, r.said, r.url = line.At, strings.TrimSpace(line.Source.Text), line.Link()
	if line.Source.Mark == view.Removed {
		number, r.key.item = "", -line.Source.Old
	} else if line.Commented {
		style = ui.Yellow.With(ui.Bold)
	}
	edge := ui.Dim.Text(" │")
	if s.page.plan.showsChanges {
		edge += mark.With(ui.Bold).Text(string(line.Source.Mark))
	}
	room := min(s.width, widestText) - len(s.margin) - digits - ui.Width(edge) - 1
	for i, piece := range prose.Wrap(line.Line, room, mark) {
		r.lead = s.margin + style.Text(fmt.Sprintf("%*s", digits, number)) + edge + " " + piece.Lead
		r.key.line, r.text, r.runs, r.from, r.to, number = i, piece.Text, piece.Runs, piece.From, piece.To, ""
		s.rows = append(s.rows, r)
	}
}

// comment is an entry under the last of its lines.
func (s section) comment(comment screen.Comment, digits int) {
	style := ui.Plain
	if comment.Earlier {
		style = ui.Dim
	}
	s.owner, s.margin = comment.Heading, s.margin+strings.Repeat(" ", digits+1)+ui.Yellow.Text("┃ ")
	s.say(s.row(titlePart, 0, s.speaker(comment.Author, ui.Green), style), comment.Title())
	s.remark(ui.Dim, comment.Where)
	s.margin += indent
	s.blocks(comment.Document, comment.Quote)
}
