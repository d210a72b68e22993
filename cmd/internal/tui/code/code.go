// Package code draws lines of code and pictures for the views of the terminal UI.
package code

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/syntax"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// Row is a numbered line, ready to draw.
type Row struct {
	view.CodeLine
	// Tokens may be nil, for a line without syntax colour.
	Tokens syntax.Line
	// Picked means that it is under the cursor or selected.
	Picked bool
	// Drafted means that an unsent subject is on it.
	Drafted bool
}

// Layout is what the rows of one piece of code share.
type Layout struct {
	// Digits is the width of a line number.
	Digits int
	// Side is the side whose numbers are shown, unless Both are.
	Side review.Side
	Both bool
	// Signs adds the column of + and -.
	Signs bool
	// Scroll is the number of cells of text that are out of sight on the left.
	Scroll int
	// Search has its words stand out.
	Search screen.Search
}

// Rows highlights a short run of lines, and marks the words that a diff changed in them.
func Rows(language string, lines []view.CodeLine) []Row {
	rows := make([]Row, len(lines))
	for i, tokens := range syntax.Diff(language, lines) {
		rows[i] = Row{CodeLine: lines[i], Tokens: tokens}
	}
	return rows
}

// Excerpt returns the code under a place, and the layout to draw it with.
func Excerpt(place review.Place) ([]Row, Layout) {
	rows := Rows(cmp.Or(place.Path, view.Code(place).Language), view.CodeLines(place))
	return rows, LayoutOf(rows, place.Side, place.Excerpt.Kind == review.HunkExcerpt)
}

// LayoutOf returns a layout with room for the rows' numbers on one side.
func LayoutOf(rows []Row, side review.Side, signs bool) Layout {
	layout := Layout{Side: side, Signs: signs}
	for _, row := range rows {
		layout.Digits = max(layout.Digits, Digits(row.Number(side)))
	}
	return layout
}

// Digits is the width of a line number.
func Digits(number int) int { return len(strconv.Itoa(number)) }

// Draw returns a row, no wider than width.
func (l Layout) Draw(row Row, width int) string {
	gutter := l.gutter(row)
	return ansi.Truncate(gutter+l.text(row, width-ui.Width(gutter)), max(width, 0), "…")
}

// Wrap returns a row on as many lines as it needs, up to a limit. The last is cut if that is too few.
func (l Layout) Wrap(row Row, width, most int) (lines []string) {
	gutter := l.gutter(row)
	room := max(width-ui.Width(gutter), 2)
	row.EditedAt = 0 // It is in sight without scrolling.
	rest := l.text(row, room*most)
	for len(lines) < most-1 && ui.Width(rest) > room {
		piece := ansi.Truncate(rest, room, "")
		lines, rest = append(lines, gutter+piece), ansi.TruncateLeft(rest, ui.Width(piece), "")
		gutter = l.gutter(Row{CodeLine: view.CodeLine{Mark: view.Kept}, Picked: row.Picked})
	}
	return append(lines, gutter+ansi.Truncate(rest, room, "…"))
}

// Pointer is the mark on a line that a heading points at.
func Pointer() string { return ui.Yellow.With(ui.Bold).Text(">") }

func (l Layout) gutter(row Row) string {
	pointer, style := " ", cmp.Or(MarkStyle(row.Mark), ui.Dim)
	if row.Anchored {
		pointer, style = Pointer(), MarkStyle(row.Mark).With(ui.Bold)
	}
	if row.Drafted {
		pointer = ui.Green.Text(ui.DraftMark)
	}
	if row.Picked {
		style = MarkStyle(row.Mark).With(ui.Reverse)
	}
	numbers := l.number(row.Number(l.Side))
	if l.Both {
		numbers = l.number(row.Old) + l.number(row.New)
	}
	gutter := pointer + style.Text(numbers+" ") + ui.Dim.Text("│")
	if l.Signs {
		gutter += MarkStyle(row.Mark).With(ui.Bold).Text(string(row.Mark))
	}
	return gutter + " "
}

func (l Layout) number(number int) string {
	if number == 0 {
		return strings.Repeat(" ", l.Digits+1)
	}
	return fmt.Sprintf(" %*d", l.Digits, number)
}

// text draws the part of a row's text that is in sight, and enough more to show that it goes on.
func (l Layout) text(row Row, width int) string {
	// Bounds the work on a line of megabytes, and is more than any script needs.
	const bytesPerCell = 16
	if l.Scroll == 0 {
		l.Scroll = scrollToEdit(row.CodeLine, width)
	}
	budget := (l.Scroll + max(width, 0) + 1) * bytesPerCell
	tokens := row.Tokens
	if tokens == nil {
		tokens = syntax.Line{{Text: row.Text}}
	}
	matches := l.Search.Spans(row.Text[:min(len(row.Text), budget)])
	var drawn strings.Builder
	for token, found := range tokens.Cut(matches) {
		style := TokenStyle(token, row.Mark)
		if found {
			style = ui.Yellow.With(ui.Reverse).With(ui.Underline)
		}
		drawn.WriteString(style.Text(token.Text[:min(len(token.Text), budget)]))
		budget -= len(token.Text)
		if budget <= 0 {
			break
		}
	}
	drawn.WriteString(ui.Yellow.Text(row.Label()))
	if l.Scroll == 0 || row.Text == "" {
		return drawn.String()
	}
	return ui.Dim.Text("…") + ansi.TruncateLeft(drawn.String(), l.Scroll+1, "")
}

// scrollToEdit is how far a line must be moved left for its edit to be in sight.
func scrollToEdit(line view.CodeLine, width int) int {
	const roomAfter = 12
	if column := ui.Width(ui.Clean(line.Text[:line.EditedAt])); line.EditedAt > 0 && column+roomAfter > width {
		return max(column-width/2, 0)
	}
	return 0
}

// MarkStyle is the colour of an added or a removed line.
func MarkStyle(mark view.Mark) ui.Style {
	switch mark {
	case view.Added:
		return ui.Green
	case view.Removed:
		return ui.Red
	default:
		return ui.Plain
	}
}

// TokenStyle keeps red and green for the diff. The palette has no pale
// backgrounds, so it is the text itself that says what became of a line: all of
// a removed one is red, and an added one is green under its syntax colours.
func TokenStyle(token syntax.Token, mark view.Mark) ui.Style {
	base := MarkStyle(mark)
	switch {
	case token.Changed:
		return base.With(ui.Reverse)
	case mark == view.Removed:
		return base
	}
	switch token.Class {
	case syntax.Keyword:
		return ui.Magenta
	case syntax.Name:
		return ui.Blue
	case syntax.String, syntax.Number:
		return ui.Cyan
	case syntax.Comment:
		return cmp.Or(base, ui.Dim).With(ui.Italic)
	default:
		return base
	}
}
