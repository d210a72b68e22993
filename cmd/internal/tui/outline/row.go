package outline

import (
	"strings"

	"git-ws/cmd/internal/tui/prose"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// part says what a row shows.
type part int

const (
	gapPart part = iota
	titlePart
	textPart
	valuesPart
	optionPart
	notePart
	linkPart
	addressPart
	earlierPart
	placePart
	codePart
	picturePart
	filePart
	sincePart
	proposalPart
	proposedPart
	planPart
	// planSwitchPart turns a plan from its changes to the whole, and back.
	planSwitchPart
)

// rowKey names an item of a page, whatever comes or goes around it. Wrapped rows share one.
type rowKey struct {
	owner      review.ID
	part       part
	item, line int
}

// row is one line of the screen.
type row struct {
	key rowKey
	// owner is the heading, or the entry of it, that the row belongs to.
	owner review.Heading

	// Drawn in turn: lead, text[from:to] in the style, remark, and at the far right tail.
	lead, remark, tail string
	text               string
	from, to           int
	style              ui.Style
	// margin is the start of the lead, which wrapped rows repeat.
	margin string
	// runs stand in for the style in a row of a plan.
	runs prose.Runs
	// draw stands in for the text in a row of code.
	draw func(width int, look look) string

	// said is the stored line that an answer given here is said on.
	said string
	// What the row leads to, if anything.
	link  review.ID
	url   string
	place *review.Place
	// source is set on a row that shows a file or a line of one, and line on the latter.
	source *code.Source
	line   view.CodeLine
	// proposed is the file of a proposal that the row belongs to.
	proposed string
	// planLine is the line of a plan that a comment made here is on.
	planLine int
}

func (r row) isCode() bool {
	return r.key.part == codePart || r.key.part == sincePart || r.key.part == proposedPart
}

func (r row) isPlan() bool { return r.key.part == planPart }

// isLine reports whether a selection here is of lines, and not of words.
func (r row) isLine() bool { return r.isCode() || r.isPlan() }

// wrap spreads a row's text over as many rows as it needs, under one another.
func (r row) wrap(text string, width int) []row {
	const narrowest = 8
	r.text = ui.Clean(text)
	hang := r.margin + strings.Repeat(" ", max(ui.Width(r.lead)-ui.Width(r.margin), 0))
	var rows []row
	for r.from, r.to = range ui.Breaks(r.text, max(width-ui.Width(hang), narrowest)) {
		rows = append(rows, r)
		r.lead = hang
	}
	return rows
}

// span is a range of bytes in a row's whole text.
type span struct{ from, to int }

// look is what stands out in a row.
type look struct {
	// spans of its text, in order, are drawn in the style.
	spans []span
	style ui.Style
	// Code marks its own matches, and whether it is under the cursor.
	sought screen.Search
	picked bool
}

func (r row) styled(from, to int) string {
	if r.runs != nil {
		return r.runs.Draw(r.text, from, to)
	}
	return r.style.Text(r.text[from:to])
}

func (r row) paint(look look, width int) string {
	if r.draw != nil {
		return r.lead + r.draw(width-ui.Width(r.lead), look)
	}
	var line strings.Builder
	line.WriteString(r.lead)
	at := r.from
	for _, span := range look.spans {
		if from, to := max(span.from, at), min(span.to, r.to); from < to {
			line.WriteString(r.styled(at, from) + look.style.Text(r.text[from:to]))
			at = to
		}
	}
	line.WriteString(r.styled(at, r.to) + r.remark)
	if r.tail == "" {
		return line.String()
	}
	return ui.Spread(line.String(), r.tail, min(width, widestText))
}
