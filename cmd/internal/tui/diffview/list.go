package diffview

import (
	"fmt"
	"path"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/viewed"
)

// noFile stands for a line of the list that names a directory.
const noFile = -1

// handleList moves through the files, and the diff follows.
func (v *View) handleList(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch by := input.Distance(max(v.height/2, 1), len(v.kept)); {
	case input.Action == keys.Search:
		return ui.Ask{Label: "Files with", Submit: func(text string) ui.Request { return v.setFilter(state, text) }}, true
	case input.Action == keys.Open || input.Action == keys.Back || input.Action == keys.FileList:
		v.inList = false
	case by != 0:
		i, isKept := v.keptIndex(v.at.file)
		if !isKept && by > 0 {
			by--
		}
		if len(v.kept) > 0 {
			v.goToFile(state, ui.Under(ui.Cursor{Row: i + by}, v.kept).Index)
		}
	default:
		return nil, false
	}
	return nil, true
}

// setFilter leaves in the list, and in the diff, only the files with some words in their names.
func (v *View) setFilter(state *ui.State, text string) ui.Request {
	filter := screen.NewSearch(text)
	kept := v.list.Filter(filter)
	if len(kept) == 0 {
		return ui.Say{Text: screen.NoMatch}
	}
	v.filter, v.kept = filter, kept
	if _, isKept := v.keptIndex(v.at.file); !isKept {
		v.goToFile(state, kept[0].Index)
	}
	return v.prefetch(state)
}

// drawList returns exactly height lines, each as wide as width. The files stand under their directories.
func (v *View) drawList(width, height int, edge string) []string {
	lines := make([]string, height)
	if v.listLines = nil; width == 0 {
		return lines
	}
	type entry struct {
		row   *screen.FileRow
		isDir bool
		// label is one of the tour's lines above the row, as it is drawn.
		label string
	}
	var entries []entry
	dir, at := ".", 0
	for i := range v.kept {
		row := &v.kept[i]
		for _, label := range tourLabels(v.kept, i, width-ui.Width(edge)) {
			entries, dir = append(entries, entry{row: row, label: label}), "."
		}
		if its := path.Dir(row.Path); its != dir {
			entries, dir = append(entries, entry{row: row, isDir: true}), its
		}
		if row.Index <= v.at.file {
			at = len(entries)
		}
		entries = append(entries, entry{row: row})
	}
	// What comes next matters most, so a third of the list is kept below the cursor.
	v.listTop = max(min(v.listTop, at-2), at+height/3-height+1)
	v.listTop = max(min(v.listTop, len(entries)-height), 0)
	first, end := v.listTop, min(v.listTop+height, len(entries))
	width -= ui.Width(edge)
	for y, e := range entries[first:end] {
		switch {
		case e.label != "":
			lines[y] = e.label
			v.listLines = append(v.listLines, e.row.Index)
		case e.isDir || y == 0 && first > 0 && first != at: // The first line always says where the files below it are.
			lines[y] = " " + ui.Blue.Text(tail(path.Dir(e.row.Path)+"/", width-1))
			v.listLines = append(v.listLines, noFile)
		default:
			lines[y] = v.drawListed(e.row, width)
			v.listLines = append(v.listLines, e.row.Index)
		}
	}
	for y := range lines {
		lines[y] = ui.Fit(lines[y], width) + edge
	}
	return lines
}

func (v *View) drawListed(row *screen.FileRow, width int) string {
	bar, style, right := " ", ui.Plain, counts(row.Added, row.Removed)
	if row.Viewed == viewed.Yes || row.IsFolded() {
		style, right = ui.Dim, ui.Dim.Text(ansi.Strip(right))
	}
	if row.Index == v.at.file {
		if bar, style = ui.Cyan.Text("▸"), ui.Bold; v.inList {
			style = ui.Reverse
		}
	}
	var threads string
	if row.Threads > 0 {
		threads = " " + ui.Yellow.Text(fmt.Sprint("●", row.Threads))
	}
	left := bar + viewedMark(row.Viewed) + " " + v.proposalReview.Box(row.Path) + statusLetter(row.Status) + " " + style.Text(path.Base(row.Path))
	if ui.Width(left+threads+right) > width { // The name matters more.
		right = ""
	}
	return ui.Spread(left, strings.TrimPrefix(threads+right, " "), width)
}

func viewedMark(state viewed.State) string {
	switch state {
	case viewed.Yes:
		return ui.Green.Text("✓")
	case viewed.Changed:
		return ui.Yellow.With(ui.Bold).Text("~")
	default:
		return " "
	}
}

func statusLetter(status view.FileStatus) string {
	style := map[view.FileStatus]ui.Style{view.FileAdded: ui.Green, view.FileDeleted: ui.Red, view.FileRenamed: ui.Magenta, view.FileModified: ui.Dim}[status]
	return style.Text(strings.ToUpper(string(status[:1])))
}

// tail cuts a path from the left, since its end says most. It leaves no half of a directory's name.
func tail(path string, width int) string {
	path = ui.Clean(path)
	over := ui.Width(path) - width
	if over <= 0 {
		return path
	}
	kept := ansi.TruncateLeft(path, over+1, "")
	return "…" + kept[max(strings.IndexByte(strings.TrimSuffix(kept, "/"), '/'), 0):]
}
