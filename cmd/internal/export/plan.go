package export

import (
	"strings"

	md "git-ws/cmd/internal/markdown"
	"git-ws/review/screen"
)

// plan writes a plan as a quote, and then its comments. The text is written anew from what the screens show,
// so that a forge finds in it no HTML, no picture to load, and nobody to mention.
func (m *markdown) plan(plan *screen.Plan) {
	m.block("**" + literal(plan.Title()) + "**")
	m.line("")
	m.margin = "> "
	for lines := md.Parse(plan.Text); len(lines) > 0; {
		lines = lines[m.planLines(lines):]
	}
	m.margin = ""
	for _, comment := range plan.Comments {
		m.block("On " + literal(comment.Where) + ":")
		m.figure(screen.Thread{withQuote(comment.Document)})
	}
}

// withQuote has a comment quote its line, since the export has no line numbers.
func withQuote(comment screen.Document) screen.Document {
	comment.Quote = comment.QuoteAlone
	return comment
}

// planLines writes the first of some lines, or the block of code that it opens, and returns how many that took.
func (m *markdown) planLines(lines []md.Line) int {
	line := lines[0]
	lead, words := planMargin(line.Margin), planSpans(line.Spans)
	switch line.Kind {
	case md.Fence, md.Code:
		return m.planCode(lines)
	case md.Heading:
		const above, deepest = 3, 6 // The plan's own title is a heading of the third level.
		words = strings.Repeat("#", min(line.Level+above, deepest)) + " " + words
	case md.Rule:
		words = "___"
	case md.TableRule:
		words = "|"
		for _, column := range line.Columns {
			words += map[md.Align]string{"": "---|", md.Left: ":--|", md.Center: ":-:|", md.Right: "--:|"}[column.Align]
		}
	case md.TableHead, md.TableRow:
		words = "|"
		for _, cell := range line.Cells {
			words += " " + planSpans(cell) + " |"
		}
	case md.Prose:
	}
	m.line(strings.TrimRight(lead+words, " "))
	return 1
}

// planCode writes code outside any list, where no reader can take its fence for text, and so its text for markup.
func (m *markdown) planCode(lines []md.Line) (taken int) {
	var language string
	var code []string
	isFenced := lines[0].Kind == md.Fence
	if isFenced {
		language, taken = languageOf("."+md.Text(lines[0].Spans)), 1
	}
	for ; taken < len(lines) && lines[taken].Kind == md.Code; taken++ {
		code = append(code, md.Text(lines[taken].Spans))
	}
	if isFenced && taken < len(lines) && lines[taken].Kind == md.Fence && len(lines[taken].Spans) == 0 {
		taken++
	}
	for _, line := range fenced(language, code) {
		m.line(line)
	}
	return taken
}

func planMargin(indents []md.Indent) (margin string) {
	for _, indent := range indents {
		marker := strings.Replace(indent.Marker, md.Bullet, "-", 1) + " "
		switch {
		case indent.Quote:
			margin += "> "
		case indent.Opens:
			margin += marker
		default:
			margin += strings.Repeat(" ", len(marker))
		}
	}
	return margin
}

// planSpans marks code, links, boxes and emphasis, and escapes all else.
func planSpans(spans []md.Span) string {
	var out paragraph
	for i, span := range spans {
		switch isWords := span.Text == strings.TrimSpace(span.Text); {
		case span.IsLink && !strings.Contains(span.Text, "|"): // That would end a cell.
			out.addMarked(link(span.Text, span.Text))
		case span.Style.Has(md.Box):
			out.addMarked(span.Text)
		case span.Style.Has(md.Literal) && !strings.Contains(span.Text, "|"):
			if out.plain.Len() == 0 && i > 0 {
				out.addMarked(zeroWidthSpace) // The backticks of two spans must not meet.
			}
			out.addMarked(codeSpan(span.Text))
		case span.Style.Has(md.Struck) && isWords:
			out.addMarked("~~" + escape(span.Text) + "~~")
		case span.Style.Has(md.Bold) && isWords:
			out.addMarked("**" + escape(span.Text) + "**")
		case span.Style.Has(md.Italic) && isWords:
			out.addMarked("*" + escape(span.Text) + "*")
		default:
			out.plain.WriteString(span.Text)
		}
	}
	return out.String()
}
