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
	labelWidth = len(review.Closing) + 1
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

func label(heading review.Heading) string {
	switch {
	case heading.IsQuestion():
		return padLabel(stateStyle(heading.State()), string(heading.State()))
	case heading.IsUnread():
		return padLabel(ui.Cyan.With(ui.Bold), "FACT")
	}
	return padLabel(ui.Dim, "fact")
}

func padLabel(style ui.Style, word string) string { return ui.Fit(style.Text(word), labelWidth) }

func stateStyle(state review.State) ui.Style {
	switch state {
	case review.Refine:
		return ui.Yellow.With(ui.Bold)
	case review.Closing:
		return ui.Green.With(ui.Bold)
	case review.Todo:
		return ui.Blue
	case review.Working:
		return ui.Magenta
	case review.Maybe:
		return ui.Cyan.With(ui.Dim)
	default:
		return ui.Dim
	}
}

// notes gives a heading's standing and its place, as fully as the room allows.
// Who holds it is said even if that cuts the title.
func notes(heading review.Heading, room int) string {
	marks, holder := strings.Join(view.Marks(heading), separator), string(heading.HeldBy().Writer)
	long, short := whereabouts(heading.Outline().Places)
	style := ui.Dim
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
	if long = places[0].String(); len(places) > 1 {
		long += fmt.Sprintf(" +%d", len(places)-1)
	}
	return long, path.Base(long)
}
