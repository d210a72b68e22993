// Package page is the HTML of a workspace, in fragments, for the export and
// the web page. The fragments hold no script and no inline style.
//
// The style sheet also lays out the page around them:
//
//	<header class="masthead"><h1>NAME</h1><p class="goal">…</p><p class="tally">…</p></header>
//	<main>
//	  <h2 class="section">…</h2>
//	  <details class="heading" id="ID"><summary>ROW</summary>HEADING</details>
//	</main>
package page

import (
	_ "embed"
	"html/template"
	"io"
	"sync"

	"git-ws/org/render"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

var (
	//go:embed style.css
	style string
	//go:embed page.html
	fragments string
)

// Style is the style sheet of the fragments.
func Style() []byte { return []byte(style) }

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"json":   JSON,
		"inline": Inline,
		"safe":   view.Safe,
		"count":  review.Count,
		"isWeb":  render.IsWeb,
		"next":   func(i int) int { return i + 1 },
	}).Parse(fragments))
})

// Inline renders one line of stored text with its markup.
func Inline(text string) template.HTML { return template.HTML(render.HTML(view.Safe(text))) }

// Renderer writes the fragments. Every field may be left out.
type Renderer struct {
	// Picture gives the source of a place's picture, which is not escaped, or "" if there is none to show.
	Picture func(review.Place) (src string, err error)
	// Selectable gives each file and excerpt a data-source, and each line a data-drawn: the parts of a [code.Selection].
	Selectable bool
	// Deciding gives each file of an undecided proposal a checkbox, whose value is its path.
	Deciding bool
	// Window, unless it is zero, is the part of each diff or proposal to draw.
	Window view.Window
	// Plan is the view of a plan that the user has turned to, if any.
	Plan PlanView
}

// Row writes a heading's one line, as content for a summary or a link.
func (r Renderer) Row(w io.Writer, heading review.Heading) error {
	return r.ListedRow(w, screen.RowOf(heading))
}

// ListedRow is [Renderer.Row] for a row that has been made already.
func (r Renderer) ListedRow(w io.Writer, row screen.Row) error {
	return templates().ExecuteTemplate(w, "row", row)
}

// Diff writes files that are in no change, such as the work that was done for a question.
func (r Renderer) Diff(w io.Writer, files []view.DiffFile) error {
	for _, file := range r.cut(files, func(file view.DiffFile) code.Source { return code.SourceOfFile(file, review.Change{}) }) {
		if file.Elsewhere {
			continue
		}
		if err := templates().ExecuteTemplate(w, "file", file); err != nil {
			return err
		}
	}
	return nil
}
