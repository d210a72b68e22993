package cli

import (
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// title prints a workspace's name and goal, after a mark.
func (p *printer) title(mark string, name workspace.Name, goal string) {
	spans := []span{green.of(mark), bold.of(string(name))}
	if goal != "" {
		spans = append(spans, plain.of("  "+goal))
	}
	p.flow(4, spans...)
}

// stateName is a person's word for a state on a terminal, and its keyword for a program.
func (p *printer) stateName(state review.State) string {
	if p.watched {
		return state.Label()
	}
	if state != review.Other && slices.Contains(review.PseudoStates(), state) {
		return strings.ToLower(state.Label())
	}
	return string(state)
}

// label is a question's state, or says that a heading is a fact.
func (p *printer) label(heading review.Heading) span {
	style := stateStyle(heading.State())
	if heading.IsUnread() {
		style = cyan.bold()
	}
	return style.of(p.stateName(heading.State()))
}

func priorityMark(heading review.Heading) string {
	if priority := heading.Priority(); priority != "" {
		return "[#" + string(priority) + "] "
	}
	return ""
}

const separator = " · "

// rows prints one line for each heading.
func (p *printer) rows(headings []review.Heading) {
	for _, heading := range headings {
		p.row(screen.RowOf(heading), "")
	}
}

// rowsAsOfNow is rows with each first place where it is today. Finding that out reads the
// project's files, so it is for a person, who may follow the place.
func (p *printer) rowsAsOfNow(headings []review.Heading, locate view.Locator) error {
	for _, heading := range headings {
		row := screen.RowOf(heading)
		if err := row.Follow(locate); err != nil || p.failed() {
			return err
		}
		p.row(row, "")
	}
	return nil
}

// row prints a heading on one line, after a margin.
func (p *printer) row(row screen.Row, margin string) {
	id, label, titleStyle := string(row.ID())+"  ", p.label(row.Heading), plain
	labelWidth := max(len(p.stateName(review.Closing)), len(label.text)) + 2 // The longest name, and the longest keyword.
	if row.IsQuiet() {
		titleStyle = dim
	}
	p.flow(len(margin)+len(id)+labelWidth,
		plain.of(margin), dim.of(id), label, plain.of(strings.Repeat(" ", labelWidth-len(label.text))),
		red.of(priorityMark(row.Heading)), titleStyle.of(row.Title()), dim.of(noted(slices.Concat(row.Marks, row.OwnValues(), []string{row.Where()})...)))
}
