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
	"git-ws/review/quoted"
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
		"inline": Inline,
		"safe":   view.Safe,
		"isWeb":  render.IsWeb,
		"next":   func(i int) int { return i + 1 },
	}).Parse(fragments))
})

// Inline renders one line of stored text with its markup.
func Inline(text string) template.HTML { return template.HTML(render.HTML(view.Safe(text))) }

// Renderer writes the fragments. Every field may be left out.
type Renderer struct {
	// Email is the reader's, whose answers are from "me".
	Email string
	// Picture gives the source of a place's picture, which is trusted as it is.
	Picture func(review.Place) (src string, ok bool)
	// Locate finds what has become of a place.
	Locate view.Locator
	// Index gives a link the title that its heading has now. See [review.Workspace.Index].
	Index map[review.ID]review.Heading
	// Proposed reads a proposal's files from its patch.
	Proposed func(*review.Proposal) ([]code.ProposedFile, error)
	// Redactor takes lines out of places, and out of what answers were given on.
	Redactor quoted.Redactor
	// Deciding gives each file of an undecided proposal a checkbox, whose value is its path.
	Deciding bool
	// Window, unless it is zero, is the part of each diff or proposal to draw.
	Window view.Window
	// SideBySide puts the two sides of a diff in two columns.
	SideBySide bool
}

// Row writes a heading's one line, as content for a summary or a link.
func (r Renderer) Row(w io.Writer, heading review.Heading) error {
	return templates().ExecuteTemplate(w, "row", newRow(heading))
}

// Heading writes what is under a heading's row: its body, its proposal, and its thread.
// Each entry has its id, and each option that can still be picked a data-option, from 1.
func (r Renderer) Heading(w io.Writer, heading review.Heading) error {
	under, err := r.under(heading)
	if err != nil {
		return err
	}
	return templates().ExecuteTemplate(w, "heading", under)
}

// Diff writes the files of a diff. Marked, unless nil, names the headings that point at a line.
// Here and under a place, a line has data-path, data-line, and a data-side of "old" or "new".
func (r Renderer) Diff(w io.Writer, files []view.DiffFile, marked func(path string, line view.CodeLine) []review.ID) error {
	for _, file := range r.cut(files) {
		if file.Elsewhere {
			continue
		}
		file.marked = marked
		if err := templates().ExecuteTemplate(w, "file", file); err != nil {
			return err
		}
	}
	return nil
}
