package outline

import (
	"fmt"
	"path"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
)

const (
	labelWidth = review.LabelWidth + 1
	separator  = " · "
	// widestText keeps lines short enough to read, and a place near its title.
	widestText = 116
)

// titleRow is a heading on one line: state, priority, title, and what else there is room for.
func titleRow(heading review.Heading, width int) row {
	r := row{key: rowKey{owner: heading.ID(), part: titlePart}, owner: heading, lead: label(heading), said: heading.Title()}
	if priority := heading.Priority(); priority != "" {
		r.lead += ui.Red.Text("[#" + string(priority) + "] ")
	}
	if !heading.IsUnread() && heading.State().Turn() == review.NobodysTurn {
		r.style = ui.Dim
	}
	r.text = ui.Clean(heading.Title())
	r.to = len(r.text)
	r.tail = notes(heading, min(width, widestText)-ui.Width(r.lead+r.text)-2)
	return r
}

func label(heading review.Heading) string { return ui.Fit(ui.Label(heading), labelWidth) }

// notes gives a heading's standing and its place, as fully as the room allows.
// Who holds it, whom it is for, or that it is from a teammate, is said even if that cuts the title.
func notes(heading review.Heading, room int) string {
	all := view.Marks(heading)
	marks, holder := strings.Join(all, separator), string(heading.HeldBy().Writer)
	if to := heading.For(); holder == "" && to != "" && heading.State() != review.Done {
		holder = "for " + string(to)
	}
	long, short := whereabouts(heading.Outline().Places)
	style := ui.Dim
	if heading.FromTeammate() {
		holder = all[0]
	}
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

// whereabouts names the first place, with its directories and without.
func whereabouts(places []review.Place) (long, short string) {
	if len(places) == 0 {
		return "", ""
	}
	long = places[0].String()
	if len(places) > 1 {
		long += fmt.Sprintf(" +%d", len(places)-1)
	}
	return long, path.Base(long)
}
