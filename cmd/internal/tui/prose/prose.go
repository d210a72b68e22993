// Package prose lays lines of Markdown out for a terminal.
package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/markdown"
	"git-ws/cmd/internal/syntax"
	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/view"
)

const (
	narrowest = 8
	between   = " │ "
)

// Piece is one row of the screen: a drawn lead, and then Text[From:To].
type Piece struct {
	Lead string
	Styled
	From, To int
}

// Styled is a clean text with its styles.
type Styled struct {
	Text string
	Runs Runs
}

// Runs give each byte of a text its style, in order.
type Runs []run

type run struct {
	end   int
	style ui.Style
}

// Draw returns a part of the text that the runs are for.
func (runs Runs) Draw(text string, from, to int) string {
	var drawn strings.Builder
	first, _ := slices.BinarySearchFunc(runs, from+1, func(r run, end int) int { return r.end - end })
	for i := first; i < len(runs) && from < to; i++ {
		end := min(runs[i].end, to)
		drawn.WriteString(runs[i].style.Text(text[from:end]))
		from = end
	}
	return drawn.String()
}

func (s *Styled) add(text string, style ui.Style) {
	s.Text += ui.Clean(text)
	s.Runs = append(s.Runs, run{len(s.Text), style})
}

// addPiece adds the part of another text that is on one row.
func (s *Styled) addPiece(piece Piece) {
	from := piece.From
	for _, r := range piece.Runs {
		if end := min(r.end, piece.To); from < end {
			s.add(piece.Text[from:end], r.style)
			from = end
		}
	}
}

// Wrap spreads a line over as many rows as it needs, and at least one. A colour that is given is used for all of it.
func Wrap(line markdown.Line, width int, colour ui.Style) (pieces []Piece) {
	lead, hang := margin(line.Margin, width/2, true), margin(line.Margin, width/2, false)
	if line.Kind == markdown.Code {
		lead, hang = lead+"  ", hang+"  "
	}
	room := max(width-ui.Width(lead), narrowest)
	switch base := baseStyle(line); {
	case line.Kind == markdown.Rule:
		pieces = wrap(plain(strings.Repeat("─", room), ui.Dim), room)
	case line.Columns != nil:
		pieces = tableRow(line, room, base, colour)
	default:
		pieces = wrap(styled(line.Spans, base, colour), room)
	}
	for i := range pieces {
		pieces[i].Lead, lead = lead, hang
	}
	return pieces
}

// margin draws quotes and items. One that is too wide loses its outer end.
func margin(indents []markdown.Indent, most int, isFirst bool) (drawn string) {
	for _, indent := range indents {
		switch {
		case indent.Quote:
			drawn += ui.Dim.Text("▎ ")
		case indent.Opens && isFirst:
			drawn += ui.Cyan.Text(indent.Marker) + " "
		default:
			drawn += strings.Repeat(" ", ui.Width(indent.Marker)+1)
		}
	}
	return ansi.TruncateLeft(drawn, ui.Width(drawn)-most, "")
}

func baseStyle(line markdown.Line) ui.Style {
	switch {
	case line.Level == 1:
		return ui.Bold.With(ui.Underline)
	case line.Level == 2:
		return ui.Bold.With(ui.Blue)
	case line.Kind == markdown.Heading, line.Kind == markdown.TableHead:
		return ui.Bold
	case line.Kind == markdown.Fence:
		return ui.Dim
	}
	return ui.Plain
}

func plain(text string, style ui.Style) (s Styled) {
	s.add(text, style)
	return s
}

func styled(spans []markdown.Span, base, colour ui.Style) (s Styled) {
	for _, span := range spans {
		style := base
		add := func(applies bool, look ui.Style) {
			if applies {
				style = style.With(look)
			}
		}
		add(span.Style.Has(markdown.Bold), ui.Bold)
		add(span.Style.Has(markdown.Italic), ui.Italic)
		add(span.Style.Has(markdown.Struck), ui.Struck)
		add(span.Style.Has(markdown.Literal|markdown.Box), ui.Cyan)
		add(span.IsLink, ui.Underline)
		s.add(span.Text, style.With(cmp.Or(colour, code.TokenStyle(syntax.Token{Class: span.Class}, view.Kept))))
	}
	return s
}

func wrap(s Styled, width int) (pieces []Piece) {
	for from, to := range ui.Breaks(s.Text, width) {
		pieces = append(pieces, Piece{Styled: s, From: from, To: to})
	}
	return pieces
}

// tableRow wraps each cell in its column. Where the columns do not fit, the cells follow one another as words do.
func tableRow(line markdown.Line, room int, base, colour ui.Style) (pieces []Piece) {
	widths := fit(line.Columns, room)
	if line.Kind == markdown.TableRule {
		var rules []string
		for _, width := range widths {
			rules = append(rules, strings.Repeat("─", width))
		}
		return wrap(plain(cmp.Or(strings.Join(rules, "─┼─"), strings.Repeat("─", room)), ui.Dim), room)
	}
	if widths == nil {
		var spans []markdown.Span
		for _, cell := range line.Cells {
			spans = append(append(spans, markdown.Span{Text: between}), cell...)
		}
		return wrap(styled(spans[1:], base, colour), room)
	}
	cells, height := make([][]Piece, len(line.Cells)), 1
	for i, cell := range line.Cells {
		cells[i] = wrap(styled(cell, base, colour), widths[i])
		height = max(height, len(cells[i]))
	}
	for y := range height {
		var row Styled
		for x, cell := range cells {
			var piece Piece
			if y < len(cell) {
				piece = cell[y]
			}
			if x > 0 {
				row.add(between, ui.Dim)
			}
			spare := max(widths[x]-ui.Width(piece.Text[piece.From:piece.To]), 0)
			before := map[markdown.Align]int{markdown.Center: spare / 2, markdown.Right: spare}[line.Columns[x].Align]
			row.add(strings.Repeat(" ", before), ui.Plain)
			row.addPiece(piece)
			row.add(strings.Repeat(" ", spare-before), ui.Plain)
		}
		pieces = append(pieces, Piece{Styled: row, To: len(row.Text)})
	}
	return pieces
}

// fit narrows the widest columns until all have room. It returns nil if they would be too narrow to read.
func fit(columns []markdown.Column, room int) []int {
	for most := room; most >= narrowest; most-- {
		total := (len(columns) - 1) * ui.Width(between)
		if total > room {
			break
		}
		widths := make([]int, len(columns))
		for i, column := range columns {
			widths[i] = max(min(column.Width, most), 2)
			total += widths[i]
		}
		if total <= room {
			return widths
		}
	}
	return nil
}
