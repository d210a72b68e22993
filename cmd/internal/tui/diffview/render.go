package diffview

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
)

const (
	// roomForTwo is the width from which the sides are put side by side.
	roomForTwo = 124
	// roomForList is the width from which the list of files stays in sight.
	roomForList = 110
	listWidth   = 32
)

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	listed := v.listWidth(width)
	layout := oneColumn
	if (width-listed >= roomForTwo) != v.flipped {
		layout = sideBySide
	}
	if layout != v.layout && listed < width {
		v.rearrange(v.doc, layout)
	}
	header, footer := v.header(state, width), v.footer(state)
	v.body, v.middle = ui.Point{X: listed, Y: len(header)}, (listed+width)/2
	v.cramped = len(header)+len(footer) >= height
	room := max(height-len(header)-len(footer), 1)

	body, list := v.drawRows(state, width-listed, room), v.drawList(listed, room)
	lines := header
	for y := range room {
		lines = append(lines, list[y]+body[y])
	}
	lines = append(lines, footer...)
	lines = lines[:max(0, min(len(lines), height))]
	for y, line := range lines {
		lines[y] = ansi.Truncate(line, max(width, 0), "…")
	}
	return lines
}

// listWidth is the room that the list of files takes: none, a column, or all of it.
func (v *View) listWidth(width int) int {
	switch {
	case len(v.rows()) == 0:
		return 0
	case width >= roomForList && (v.inList || len(v.doc.files) > 1):
		return listWidth
	case v.inList:
		return width
	}
	return 0
}

// drawRows returns exactly height lines.
func (v *View) drawRows(state *ui.State, width, height int) []string {
	lines, rows := make([]string, height), v.rows()
	if len(rows) == 0 {
		copy(lines, v.drawNothing(width))
		return lines
	}
	first, end := v.cursor.Window(len(rows), height)
	from, to := v.picked()
	column := v.pickedColumn()
	v.widest = 0
	for i := first; i < end && width > 0; i++ {
		lines[i-first] = v.drawRow(state, rows[i], width, i >= from && i <= to || i == v.cursor.Row, column)
	}
	return lines
}

// drawNothing says why there are no rows.
func (v *View) drawNothing(width int) []string {
	style, text := ui.Dim, "Reading the diff…"
	if v.doc != nil {
		text = v.doc.WhyEmpty()
		if v.doc.Err != nil {
			style = ui.Red
		}
	}
	lines := []string{""}
	for _, line := range ui.Wrap(style, text, width-2) {
		lines = append(lines, " "+line)
	}
	return lines
}

func (v *View) drawRow(state *ui.State, r row, width int, picked bool, column review.Side) string {
	cursor := ui.Plain
	if picked {
		cursor = ui.Reverse
	}
	switch r.kind {
	case fileRow:
		title := pointer(v.markOn(r) != "") + v.proposalReview.Box(r.file.Path) + ui.Bold.With(cursor).Text(" "+r.file.Name()+" ") + v.fileNote(r.file) + " "
		return title + ui.Dim.Text(strings.Repeat("─", max(width-ui.Width(title), 0)))
	case noteRow:
		return " " + ui.Dim.With(cursor).Text(" "+r.file.WhyNoLines()+" ")
	case hunkRow:
		return " " + ui.Dim.With(cursor).Text(" "+r.hunk.Header+" ")
	case blankRow:
		return " " + cursor.Text(" ")
	default:
		return v.drawCode(state, r, width, picked, column)
	}
}

func (v *View) drawCode(state *ui.State, r row, width int, picked bool, column review.Side) string {
	isPaired := v.layout == sideBySide && !r.file.oneSided()
	draw := func(side review.Side, both bool, width int) string {
		layout := code.Layout{Digits: r.file.digits(), Side: side, Both: both, Signs: true, Scroll: v.scroll, Search: v.search.Search}
		line := code.Row{CodeLine: r.on(side), Picked: picked && (!isPaired || side == column)}
		if i := r.index(side); i == view.None {
			line.Mark = view.Kept
		} else {
			line.Tokens, line.Anchored = v.colours.of(r.file, r.hunk, i), v.marks.OnLine(r.file.Path, line.CodeLine) != nil
		}
		line.Drafted = state.HasDraftAt(r.file.Path, line.CodeLine)
		v.widest = max(v.widest, len(line.Text)+len(line.Label())+strings.Count(line.Text, "\t")*len(ui.Clean("\t")))
		return layout.Draw(line, width)
	}
	if isPaired {
		return ui.Fit(draw(review.OldSide, false, width/2), width/2) + draw(review.NewSide, false, width-width/2)
	}
	side := review.NewSide
	if r.pair.New == view.None {
		side = review.OldSide
	}
	return draw(side, !r.file.oneSided(), width)
}

func pointer(marked bool) string {
	if marked {
		return code.Pointer()
	}
	return " "
}

func (v *View) fileNote(f *file) string {
	var note string
	if f.Status != view.FileModified {
		note = " " + ui.Dim.Text(string(f.Status))
	}
	if mode := f.ModeChange(); mode != "" {
		note += " " + ui.Yellow.Text(mode)
	}
	note += counts(f.Added, f.Removed)
	if mark := view.LeftOut(v.decided, f.Path); mark != "" {
		note += " " + ui.Red.Text(mark)
	}
	return note
}

// counts draws the numbers of lines added and removed, each after a space.
func counts(added, removed int) (drawn string) {
	if added > 0 {
		drawn += ui.Green.Text(fmt.Sprintf(" +%d", added))
	}
	if removed > 0 {
		drawn += ui.Red.Text(fmt.Sprintf(" -%d", removed))
	}
	return drawn
}
