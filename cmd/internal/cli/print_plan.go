package cli

import (
	"fmt"
	"strconv"
	"strings"

	"git-ws/review/screen"
	"git-ws/review/view"
)

// plan prints a plan's lines as they were written, numbered for raise --at, each with its comments.
// A new version marks what has changed.
func (p *printer) plan(plan *screen.Plan, margin string) {
	before, title := plan.Text, plan.Title()
	if plan.OpensOnChanges() {
		before, title = plan.Before, title+"; + and - mark what has changed"
	}
	p.line()
	p.flow(len(margin), dim.of(margin+title))
	digits := len(strconv.Itoa(len(plan.Text)))
	for _, line := range view.PlanLines(before, plan.Text) {
		number, text := "", expandTabs(line.Text)
		if line.New > 0 {
			number = strconv.Itoa(line.New)
		}
		if plan.OpensOnChanges() {
			text = string(line.Mark) + text
		}
		p.line(dim.of(fmt.Sprintf("%s  %*s │", margin, digits, number)), markStyle(line.Mark).of(strings.TrimRight(" "+text, " ")))
		for _, comment := range plan.CommentsUnder(line.New, line.New) {
			indent := margin + strings.Repeat(" ", digits+5)
			p.flow(len(indent)+2, green.of(indent+comment.Author+": "), plain.of(comment.Title()), dim.of(noted(comment.Where, string(comment.ID()))))
			p.blocks(comment.Document, indent+"  ")
		}
	}
}
