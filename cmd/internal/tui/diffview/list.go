package diffview

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/ui"
)

// drawList returns exactly height lines of the list of files, each as wide as width.
func (v *View) drawList(width, height int) []string {
	lines := make([]string, height)
	current, ok := v.current()
	if width == 0 || !ok {
		return lines
	}
	v.list.Row = current.file.index
	first, end := v.list.Window(len(v.doc.files), height)
	edge := ""
	if width == listWidth {
		edge = " " + ui.Dim.Text("│")
	}
	width -= ui.Width(edge)
	for y := range lines {
		if first+y < end {
			lines[y] = v.drawListed(v.doc.files[first+y], width)
		}
		lines[y] = ui.Fit(lines[y], width) + edge
	}
	return lines
}

func (v *View) drawListed(f *file, width int) string {
	style := ui.Plain
	if f.index == v.list.Row {
		style = ui.Bold
		if v.inList {
			style = ui.Reverse
		}
	}
	left := pointer(v.marks.InFile(f.Path)) + v.proposalReview.Box(f.Path) + ui.Dim.Text(strings.ToUpper(string(f.Status[:1]))) + " "
	right := counts(f.Added, f.Removed)
	return ui.Spread(left+style.Text(tail(f.Path, width-ui.Width(left+right)-1)), right, width)
}

// tail cuts a path from the left, since its end says most. It leaves no half of a directory's name.
func tail(path string, width int) string {
	path = ui.Clean(path)
	over := ui.Width(path) - width
	if over <= 0 {
		return path
	}
	kept := ansi.TruncateLeft(path, over+1, "")
	return "…" + kept[max(strings.IndexByte(kept, '/'), 0):]
}
