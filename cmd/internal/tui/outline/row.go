package outline

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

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
}

func (r row) isCode() bool {
	return r.key.part == codePart || r.key.part == sincePart || r.key.part == proposedPart
}

// wrap spreads a row's text over as many rows as it needs, under one another.
func (r row) wrap(text string, width int) []row {
	const narrowest = 8
	r.text, r.to = ui.Clean(text), 0
	hang := strings.Repeat(" ", ui.Width(r.lead))
	var rows []row
	for piece := range strings.SplitSeq(ansi.Wrap(r.text, max(width-len(hang), narrowest), ""), "\n") {
		r.from = r.to + max(0, strings.Index(r.text[r.to:], piece))
		r.to = min(r.from+len(piece), len(r.text))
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

func (r row) paint(look look, width int) string {
	if r.draw != nil {
		return r.lead + r.draw(width-ui.Width(r.lead), look)
	}
	var line strings.Builder
	line.WriteString(r.lead)
	at := r.from
	for _, span := range look.spans {
		if from, to := max(span.from, at), min(span.to, r.to); from < to {
			line.WriteString(r.style.Text(r.text[at:from]) + look.style.Text(r.text[from:to]))
			at = to
		}
	}
	line.WriteString(r.style.Text(r.text[at:r.to]) + r.remark)
	if r.tail == "" {
		return line.String()
	}
	return ui.Spread(line.String(), r.tail, min(width, widestText))
}
