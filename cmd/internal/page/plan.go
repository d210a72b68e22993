package page

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"strings"

	"git-ws/cmd/internal/markdown"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// planFigure is a plan with the rows that are drawn.
type planFigure struct {
	*screen.Plan
	ShowsChanges bool
	// Switch is the view that its button turns to, if it has one.
	Switch PlanView
	Rows   []planRow
}

// PlanView names a way to show one version of a plan, so that the next opens afresh.
type PlanView string

func planView(plan *screen.Plan, changes bool) PlanView {
	if changes {
		return PlanView(fmt.Sprint("changes-", plan.Revision))
	}
	return PlanView(fmt.Sprint("whole-", plan.Revision))
}

type planRow struct {
	markdown.Row
	// Drawn is set if it can be selected.
	Drawn *code.Line
}

// PlanFigure prepares a plan for the template. An export has all of it.
func (s section) PlanFigure(plan *screen.Plan) planFigure {
	figure := planFigure{Plan: plan}
	if !s.IsExport() && plan.Before != nil {
		figure.ShowsChanges = plan.OpensOnChanges() != (s.renderer.Plan == planView(plan, !plan.OpensOnChanges()))
		figure.Switch = planView(plan, !figure.ShowsChanges)
	}
	for _, row := range (markdown.Plans{}).Rows(plan, figure.ShowsChanges) {
		drawn := planRow{Row: row}
		if s.renderer.Selectable {
			drawn.Drawn = &code.Line{New: row.Source.New, Text: row.Source.Text}
		}
		figure.Rows = append(figure.Rows, drawn)
	}
	return figure
}

// CommentRequest is what a script sends for a comment, once it has added the lines and the text.
func (f planFigure) CommentRequest() (string, error) {
	return JSON(f.OfferToComment(review.Lines{}).Request)
}

// Class names the row's kind, and what has been done to it.
func (r planRow) Class() string {
	class := string(r.Kind) + map[view.Mark]string{view.Added: " added", view.Removed: " removed"}[r.Source.Mark]
	if r.Commented {
		class += " anchored"
	}
	return class
}

// HTML is the row's margin and its words. It is written by hand, as [tokensHTML] is.
func (r planRow) HTML() template.HTML {
	var out strings.Builder
	for _, indent := range r.Margin {
		switch {
		case indent.Quote:
			out.WriteString(`<span class="quoted"></span>`)
		case indent.Opens:
			out.WriteString(`<span class="item">` + html.EscapeString(indent.Marker) + "</span>")
		default:
			out.WriteString(`<span class="item"></span>`)
		}
	}
	if r.Kind == markdown.Heading {
		fmt.Fprintf(&out, `<span class="words" role="heading" aria-level="%d">`, r.Level+2)
	} else {
		out.WriteString(`<span class="words">`)
	}
	writeSpans(&out, r.Spans)
	for i, cell := range r.Cells {
		const lettersPerShare, mostShares = 8, 6
		column := r.Columns[i]
		fmt.Fprintf(&out, `<span class="cell %s" data-shares="%d">`, cmp.Or(column.Align, markdown.Left), min(column.Width/lettersPerShare+1, mostShares))
		writeSpans(&out, cell)
		out.WriteString("</span>")
	}
	return template.HTML(out.String() + "</span>")
}

var styleTags = []struct {
	style markdown.Style
	tag   string
}{{markdown.Literal | markdown.Box, "code"}, {markdown.Bold, "strong"}, {markdown.Italic, "em"}, {markdown.Struck, "s"}}

func writeSpans(out *strings.Builder, spans []markdown.Span) {
	for _, span := range spans {
		text := html.EscapeString(span.Text)
		if span.IsLink {
			text = `<a href="` + text + `" rel="noreferrer">` + text + "</a>"
		}
		for _, each := range styleTags {
			if span.Style.Has(each.style) {
				text = "<" + each.tag + ">" + text + "</" + each.tag + ">"
			}
		}
		if class := tokenClasses[span.Class]; class != "" {
			text = `<span class="` + class + `">` + text + "</span>"
		}
		out.WriteString(text)
	}
}
