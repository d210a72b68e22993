package page

import (
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// diffFile is a file with those of its hunks that are drawn.
type diffFile struct {
	view.DiffFile
	// Elsewhere means that none of it is in the window, and Paired that it has two columns.
	Elsewhere, Paired bool
	// Tickable gives a proposal's file a checkbox, and Warning is what its reader must be told.
	Tickable bool
	Warning  string
	// LeftOut marks a file that was not applied with the others.
	LeftOut string
	// Lines says where its lines are from, if they can be selected.
	Lines *code.Source
	marks code.Marks
}

// cut returns every file, with what the window takes in of it.
func (r Renderer) cut(files []view.DiffFile, sourceOf func(view.DiffFile) code.Source) []diffFile {
	cut, window := make([]diffFile, len(files)), r.Window
	for i, file := range files {
		cut[i] = diffFile{DiffFile: file, Paired: r.SideBySide && file.Status != view.FileAdded && file.Status != view.FileDeleted}
		if r.Selectable {
			cut[i].Lines = new(sourceOf(file))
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

// Away says why no key answers the open heading from this file, or is "".
func (f diffFile) Away() string {
	if f.marks.IsAway(f.Path) {
		return code.OutOfSight
	}
	return ""
}

// Code colours one hunk when the template comes to it, so that only one is held at a time.
func (f diffFile) Code(hunk view.Hunk) []codeLine {
	lines := codeLines(f.Path, review.NewSide, hunk.Lines, f.Lines != nil)
	for i := range lines {
		lines[i].Headings = f.marks.OnLine(f.Path, lines[i].CodeLine)
	}
	if !f.Paired {
		return lines
	}
	at := func(i int) codeLine {
		if i == view.None {
			return codeLine{Gap: true}
		}
		return lines[i]
	}
	var cells []codeLine // An unchanged line is one cell across both columns.
	for pair := range view.Pairs(hunk.Lines) {
		cells = append(cells, at(pair.Old))
		if pair.Old != pair.New {
			cells = append(cells, at(pair.New))
		}
	}
	return cells
}
