package cli

import (
	"cmp"
	"fmt"
	"strings"

	"git-ws/review"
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
	return cmp.Or(string(state), "fact")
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
		p.row(heading, "")
	}
}

// rowsAsOfNow is rows with each first place where it is today. Finding that out reads the
// project's files, so it is for a person, who may follow the place.
func (p *printer) rowsAsOfNow(headings []review.Heading, locate view.Locator) error {
	for _, heading := range headings {
		var first string
		if places := heading.Body().Places; len(places) > 0 {
			now, err := locate(heading, places[0])
			if err != nil || p.failed() {
				return err
			}
			first = placeAsOfNow(places[0], now)
		}
		p.rowAt(heading, "", first)
	}
	return nil
}

func placeAsOfNow(place review.Place, now review.Position) string {
	if now.Status != review.Gone && place.Side != review.OldSide {
		place = view.Now(place, now)
	}
	return place.String() + unsure(now)
}

// unsure says, after a place, that its line is no longer as it was.
func unsure(now review.Position) string {
	if now.Status == review.Changed || now.Status == review.Gone {
		return " (" + string(now.Status) + ")"
	}
	return ""
}

// row prints a heading on one line, after a margin.
func (p *printer) row(heading review.Heading, margin string) { p.rowAt(heading, margin, "") }

// rowAt is row with other words for the first place, unless they are empty.
func (p *printer) rowAt(heading review.Heading, margin, first string) {
	labelWidth := len(p.stateName(review.Closing)) + 2 // The longest of either kind.
	id, label, titleStyle := string(heading.ID())+"  ", p.label(heading), plain
	if label.style == dim {
		titleStyle = dim
	}
	notes := view.Marks(heading)
	if places := heading.Outline().Places; len(places) > 1 {
		notes = append(notes, fmt.Sprintf("%s +%d", cmp.Or(first, places[0].String()), len(places)-1))
	} else if len(places) == 1 {
		notes = append(notes, cmp.Or(first, places[0].String()))
	}
	p.flow(len(margin)+len(id)+labelWidth,
		plain.of(margin), dim.of(id), label, plain.of(strings.Repeat(" ", labelWidth-len(label.text))),
		red.of(priorityMark(heading)), titleStyle.of(heading.Title()), dim.of(noted(notes...)))
}
