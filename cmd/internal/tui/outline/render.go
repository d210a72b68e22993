package outline

import (
	"fmt"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
)

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	v.resize(state, width, height)
	if v.page == nil {
		return welcome(state, width, height)
	}
	var lines []string
	for line := v.top; line < min(v.top+height, v.length()); line++ {
		lines = append(lines, ui.Fit(v.line(line), width))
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
}

// length is the number of lines in the whole outline.
func (v *View) length() int { return len(v.list.headings) - 1 + len(v.page.rows) }

// cursor is the line of the outline that the cursor is on.
func (v *View) cursor() int { return v.page.at + v.page.row }

// locate returns the heading that a line of the outline shows, and which of its rows.
func (v *View) locate(line int) (heading, row int) {
	switch p := v.page; {
	case line < p.at:
		return line, 0
	case line < p.at+len(p.rows):
		return p.at, line - p.at
	default:
		return line - len(p.rows) + 1, 0
	}
}

func (v *View) line(line int) string {
	if line < 0 {
		return ""
	}
	p, width := v.page, v.width-gutterWidth
	at, i := v.locate(line)
	if at != p.at {
		title := titleRow(v.list.headings[at], width)
		return "  " + title.paint(v.marks(title), width)
	}
	r, gutter := p.rows[i], "  "
	p.noteShown(r)
	look := v.marks(r)
	if first, last := p.selectedRows(); i >= first && i <= last {
		gutter, look.picked = ui.Cyan.With(ui.Bold).Text("▌ "), true
	}
	if words, selected := p.selectedWords(); selected && r.key == p.current().key {
		look.spans, look.style = []span{words}, ui.Reverse
	}
	return gutter + r.paint(look, width)
}

// marks makes the matches of the search stand out.
func (v *View) marks(r row) look {
	if !v.marking {
		return look{}
	}
	return look{spans: v.matches(r), style: ui.Yellow.With(ui.Reverse), sought: v.words}
}

// welcome says what to do with an empty workspace.
func welcome(state *ui.State, width, height int) []string {
	if state.Workspace == nil {
		return nil
	}
	key := func(action keys.Action) string { return ui.Fit(ui.Bold.Text(state.Keys.Key(action)), 8) }
	writer := fmt.Sprintf(`Start a writer, or tell your own agent: "use workspace %s". Its questions will show as it asks them.`, state.Workspace.Name())
	writerKey, writerWords := keys.Start, "start a writer"
	if state.Running() > 0 {
		writer = "Questions from " + string(state.Status.Writers[0].Name) + " will show as it asks them."
		writerKey, writerWords = keys.Writer, "see what it is doing"
	}
	var lines []string
	for _, item := range []struct {
		lead, text string
		style      ui.Style
	}{
		{},
		{text: "Nothing here yet.", style: ui.Bold},
		{text: writer},
		{},
		{lead: key(keys.Raise), text: "raise a subject for the writer"},
		{lead: key(writerKey), text: writerWords},
		{lead: key(keys.Goal), text: "set the goal"},
		{lead: key(keys.Help), text: "see every key"},
	} {
		for _, r := range (row{lead: indent + item.lead, style: item.style}).wrap(item.text, min(width, 72)) {
			lines = append(lines, ui.Fit(r.paint(look{}, width), width))
		}
	}
	return lines[:min(len(lines), max(height, 0))]
}
