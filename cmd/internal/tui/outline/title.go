package outline

import (
	"path"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
)

const (
	labelWidth = review.LabelWidth + 1
	separator  = " · "
	// widestText keeps lines short enough to read, and a place near its title.
	widestText = 116
)

// titleRow is a heading on one line: state, priority, title, and what else there is room for.
func titleRow(heading review.Heading, width int) row {
	r := row{key: rowKey{owner: heading.ID(), part: titlePart}, owner: heading, lead: ui.Fit(ui.Label(heading), labelWidth), said: heading.Title()}
	if priority := heading.Priority(); priority != "" {
		r.lead += ui.Red.Text("[#" + string(priority) + "] ")
	}
	listed := screen.RowOf(heading)
	if listed.IsQuiet() {
		r.style = ui.Dim
	}
	r.text = ui.Clean(heading.Title())
	r.to = len(r.text)
	r.tail = notes(listed, min(width, widestText)-ui.Width(r.lead+r.text)-2)
	return r
}

// notes gives a heading's marks and its place, as fully as the room allows. Its holder is named even if that cuts the title.
func notes(listed screen.Row, room int) string {
	marks, holder, long, style := strings.Join(listed.Marks, separator), listed.Holder, listed.Where(), ui.Dim
	_, short := path.Split(long)
	if holder != "" {
		style = ui.Magenta
	}
	for _, choice := range [][2]string{{marks, long}, {marks, short}, {holder, short}, {marks, ""}} {
		standing, where := choice[0], choice[1]
		if standing != "" && where != "" {
			where = separator + where
		}
		if drawn := style.Text(standing) + ui.Dim.Text(where); drawn != "" && ui.Width(drawn) <= room {
			return drawn
		}
	}
	return style.Text(holder)
}
