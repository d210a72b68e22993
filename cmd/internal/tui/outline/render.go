package outline

import (
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
)

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	banner := v.banner(state, width)
	banner = banner[:min(len(banner), max(height-1, 0))]
	return append(banner, v.draw(state, width, height-len(banner))...)
}

func (v *View) draw(state *ui.State, width, height int) []string {
	v.resize(state, width, height)
	if len(v.list.headings)+len(v.list.hidden) == 0 {
		return welcome(state, width, height)
	} else if v.page == nil {
		return v.drawAllDone(state)
	}
	v.noteDrawn(state)
	var lines []string
	for line := v.top; line < min(v.top+height, v.length()); line++ {
		lines = append(lines, ui.Fit(v.line(state, line), width))
	}
	return lines
}

// resize moves nothing unless it must: a prompt that opens below takes lines from the outline.
func (v *View) resize(state *ui.State, width, height int) {
	first, rewrap := v.height == 0, width != v.width
	v.width, v.height = width, height
	if v.page == nil {
		return
	}
	if rewrap {
		v.holdStill(func() { v.layOut(state) })
		v.keepInSight()
	}
	if first {
		v.top = 0
		v.reveal()
	}
	v.top = min(max(v.top, v.cursor()-height+1), v.cursor())
	if slack := height - v.length(); slack >= 0 { // An outline that fits shows whole.
		v.top = max(min(v.top, 0), -slack)
	}
}

// length is the number of lines in the whole outline.
func (v *View) length() int { return v.list.length() - 1 + len(v.page.rows) }

// start is the line of the outline that the open heading starts on.
func (v *View) start() int { return v.list.lineOf(v.page.at) }

// cursor is the line of the outline that the cursor is on.
func (v *View) cursor() int { return v.start() + v.page.row }

// inList returns the line of the list that a line of the outline belongs to, and which of its rows it is.
func (v *View) inList(line int) (listed, row int) {
	switch start, rows := v.start(), len(v.page.rows); {
	case line < start:
		return line, 0
	case line < start+rows:
		return start, line - start
	default:
		return line - rows + 1, 0
	}
}

// locate returns the heading that a line of the outline shows or stands above, and which of its rows.
func (v *View) locate(line int) (heading, row int) {
	listed, row := v.inList(line)
	heading, _ = v.list.atLine(listed)
	return heading, row
}

func (v *View) line(state *ui.State, line int) string {
	if line < 0 {
		return ""
	}
	p, width := v.page, v.width-gutterWidth
	listed, i := v.inList(line)
	if listed != v.start() {
		return v.listLine(state, listed)
	}
	r, bar := p.rows[i], " "
	p.noteShown(r)
	look := v.marks(r)
	if first, last := p.selectedRows(); i >= first && i <= last {
		bar, look.picked = ui.Cyan.With(ui.Bold).Text("▌"), true
	}
	if words, selected := p.selectedWords(); selected && r.key == p.current().key {
		look.spans, look.style = []span{words}, ui.Reverse
	}
	return bar + draftMark(state, r) + r.paint(look, width)
}

// titleLine draws a heading that is not open.
func (v *View) titleLine(state *ui.State, at int) string {
	width := v.width - gutterWidth
	title := titleRow(screen.RowOf(v.list.headings[at]), width)
	return " " + draftMark(state, title) + title.paint(v.marks(title), width)
}

// draftMark fills the gutter's second cell.
func draftMark(state *ui.State, r row) string {
	onTitle := r.key.part == titlePart && r.from == 0 && state.HasDraft(r.key.owner)
	onPlan := r.isPlan() && r.key.item > 0 && r.key.line == 0 && state.HasCommentDraft(r.key.owner, r.planLine)
	if onTitle || onPlan || r.isCode() && state.HasDraftAt(r.source.Path, r.line) {
		return ui.Green.Text(ui.DraftMark)
	}
	return " "
}

// marks makes the matches of the search stand out.
func (v *View) marks(r row) look {
	if !v.search.marks {
		return look{}
	}
	return look{spans: v.matches(r), style: ui.Yellow.With(ui.Reverse), sought: v.search.Search}
}
