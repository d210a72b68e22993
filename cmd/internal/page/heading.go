package page

import (
	"html/template"
	"io"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// Heading writes what is under a heading's row. Each entry has its id, the writer's last
// say has the class "newest", and each option that can be picked has a data-option, from 1.
func (r Renderer) Heading(w io.Writer, doc screen.Document) error {
	return templates().ExecuteTemplate(w, "heading", section{doc, r})
}

// section is a heading or an entry. Its methods give the template what the blocks lack.
type section struct {
	screen.Document
	renderer Renderer
}

// Entry returns the section for an entry of the thread.
func (s section) Entry(entry screen.Document) section { return section{entry, s.renderer} }

// Plan returns the heading's plan. A template cannot call a method that needs a pointer.
func (s section) Plan() *screen.Plan { return s.Document.Plan() }

// IsExport reports whether the page stands alone, with no server that shows diffs beside it.
func (s section) IsExport() bool { return !s.renderer.Selectable }

// ByWriter reports whether an entry is a writer's.
func (s section) ByWriter() bool { return s.Kind() == review.WriterEntryKind }

// figure is a place with its picture's source, or its coloured code.
type figure struct {
	*screen.Place
	Source template.URL
	Code   []codeLine
	// Lines says where the code is from, if it can be selected.
	Lines *code.Source
}

// Excerpt is the lines of the code.
func (f figure) Excerpt() (template.HTML, error) {
	var out strings.Builder
	for _, line := range f.Code {
		if err := line.open(&out, ""); err != nil {
			return "", err
		}
		out.WriteString(gutter(line.Shown) + "<code>" + string(line.Tokens) + "</code></div>\n")
	}
	return template.HTML(out.String()), nil
}

// Figure prepares a place for the template.
func (s section) Figure(place *screen.Place) (figure, error) {
	if !place.IsPicture() {
		shown := figure{Place: place, Code: codeLines(place.Path, place.Side, view.CodeLines(place.Place), s.renderer.Selectable)}
		if s.renderer.Selectable {
			shown.Lines = new(code.SourceOfPlace(s.Heading, place.Place))
		}
		return shown, nil
	}
	if place.Withheld || s.renderer.Picture == nil {
		return figure{Place: place}, nil
	}
	source, err := s.renderer.Picture(place.Place)
	return figure{Place: place, Source: template.URL(source)}, err
}

// proposalFiles is a proposal with the part of its diff that is drawn.
type proposalFiles struct {
	// Earlier means that it went with an earlier wording. The thread says what became of it.
	Earlier  bool
	Decision string
	Files    []File
	Err      error
}

// Files prepares a proposal for the template.
func (s section) Files(proposal *screen.Proposal) proposalFiles {
	files, tickable := s.renderer.cut(proposal.DiffFiles(), code.SourceOfProposed), s.renderer.Deciding && s.AsksToApply()
	for i, file := range proposal.Diff {
		files[i].Tickable, files[i].LeftOut, files[i].Instructs = tickable, file.LeftOut, file.Instructs
	}
	return proposalFiles{s.IsEntry(), view.Decided(proposal.Status), files, proposal.Err}
}
