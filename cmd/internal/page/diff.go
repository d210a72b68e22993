package page

import (
	"fmt"
	"html"
	"html/template"
	"strconv"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// File is one file of a diff, with those of its hunks that are drawn.
// Its parts are written by hand, since a template takes several times as long for a large change.
type File struct {
	view.DiffFile
	// Elsewhere means that none of it is in the window.
	Elsewhere bool
	// SideBySide puts its two sides in two columns, if it has two.
	SideBySide bool
	// Tickable gives a proposal's file a checkbox, and Instructs warns that agents take instructions from it.
	Tickable, Instructs bool
	// LeftOut marks a file that was not applied with the others.
	LeftOut string
	// Source says where its lines are from, if they can be selected.
	Source *code.Source
	// Widenable makes a button of each hunk's header.
	Widenable bool
	// Anchored are the lines that headings point at, and Under is what goes under some lines.
	Anchored map[LineIndex]bool
	Under    map[LineIndex]template.HTML
}

// LineIndex is a line of a file, by the index of its hunk and its index in that.
type LineIndex struct{ Hunk, Line int }

// cut returns every file, with what the window takes in of it.
func (r Renderer) cut(files []view.DiffFile, sourceOf func(view.DiffFile) code.Source) []File {
	cut, window := make([]File, len(files)), r.Window
	for i, file := range files {
		cut[i] = File{DiffFile: file}
		if r.Selectable {
			cut[i].Source = new(sourceOf(file))
		}
		switch {
		case r.Window == view.Window{}:
		case len(file.Hunks) == 0:
			cut[i].Elsewhere = window.From > 0 || window.To < 0
		default:
			cut[i].Hunks = window.Take(file)
			cut[i].Elsewhere = len(cut[i].Hunks) == 0
		}
	}
	return cut
}

// Text escapes stored text, and makes its control characters visible.
func Text(text string) string { return html.EscapeString(view.Safe(text)) }

// Caption is the file's name, with its checkbox, its remarks and its counts.
func (f File) Caption() template.HTML {
	var out strings.Builder
	if f.Tickable {
		fmt.Fprintf(&out, `<input type="checkbox" class="tick" value="%s" aria-label="Apply %s" checked> `, attribute(f.Path), Text(f.Path))
	}
	fmt.Fprintf(&out, `<span class="where">%s</span>`, Text(f.Name()))
	mark := func(applies bool, class, words string) {
		if applies && words != "" {
			fmt.Fprintf(&out, ` <span class="%s">%s</span>`, class, Text(words))
		}
	}
	mark(f.Status != view.FileModified, "mark", string(f.Status))
	mark(true, "mark", f.ModeChange())
	mark(true, "mark warning", f.LeftOut)
	mark(f.Instructs, "mark warning", code.InstructsAgents)
	return template.HTML(out.String()) + "\n" + Sizes(f.DiffFile)
}

// Sizes counts a file's changed lines.
func Sizes(file view.DiffFile) template.HTML {
	var added, removed string
	if file.Added > 0 {
		added = fmt.Sprintf("<ins>+%d</ins>", file.Added)
	}
	if file.Removed > 0 {
		removed = fmt.Sprintf("<del>−%d</del>", file.Removed)
	}
	return template.HTML(`<span class="sizes">` + added + " " + removed + "</span>")
}

func (f File) isPaired() bool {
	return f.SideBySide && f.Status != view.FileAdded && f.Status != view.FileDeleted
}

// Code is the file's hunks, coloured. A line that can be selected has its [LineIndex] as data-at.
func (f File) Code() (template.HTML, error) {
	var out strings.Builder
	for h, hunk := range f.Hunks {
		class, header := "code both", Text(hunk.Header)
		if f.isPaired() {
			class += " paired"
		}
		if f.Widenable {
			header = `<button title="Show more lines around this hunk">` + header + "</button>"
		}
		fmt.Fprintf(&out, "<div class=\"%s\">\n<div class=\"hunk\">%s</div>\n", class, header)
		lines := codeLines(f.Path, review.NewSide, hunk.Lines, f.Source != nil)
		for _, row := range f.rows(hunk) {
			for _, i := range row {
				if i == view.None {
					out.WriteString(`<div class="gap"></div>`)
				} else if err := f.writeLine(&out, LineIndex{h, i}, lines[i]); err != nil {
					return "", err
				}
			}
			for _, i := range row {
				out.WriteString(string(f.Under[LineIndex{h, i}]))
			}
		}
		out.WriteString("</div>\n")
	}
	return template.HTML(out.String()), nil
}

// rows has the indexes of the lines that stand beside each other. An unchanged line is one cell across both columns.
func (f File) rows(hunk view.Hunk) (rows [][]int) {
	if !f.isPaired() {
		for i := range hunk.Lines {
			rows = append(rows, []int{i})
		}
		return rows
	}
	for pair := range view.Pairs(hunk.Lines) {
		row := []int{pair.Old}
		if pair.Old != pair.New {
			row = append(row, pair.New)
		}
		rows = append(rows, row)
	}
	return rows
}

func (f File) writeLine(out *strings.Builder, at LineIndex, line codeLine) error {
	if f.Anchored[at] {
		line.Class += " anchored"
	}
	if err := line.open(out, fmt.Sprintf(` data-at="%d %d"`, at.Hunk, at.Line)); err != nil {
		return err
	}
	text := "<code>" + string(line.Tokens) + "</code>"
	if !f.isPaired() {
		out.WriteString(gutter(line.Old) + gutter(line.New) + text)
	}
	for _, number := range []int{line.Old, line.New} {
		if f.isPaired() && number > 0 {
			out.WriteString(gutter(number) + text)
		}
	}
	out.WriteString("</div>\n")
	return nil
}

func gutter(number int) string {
	if number == 0 {
		return `<span class="gutter"></span>`
	}
	return `<span class="gutter">` + strconv.Itoa(number) + "</span>"
}
