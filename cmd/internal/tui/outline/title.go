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
func titleRow(listed screen.Row, width int) row {
	heading := listed.Heading
	r := row{key: rowKey{owner: heading.ID(), part: titlePart}, owner: heading, lead: ui.Fit(ui.Label(heading), labelWidth), said: heading.Title()}
	if priority := heading.Priority(); priority != "" {
		r.lead += ui.Red.Text("[#" + string(priority) + "] ")
	}
	if listed.IsQuiet() {
		r.style = ui.Dim
	}
	r.text = ui.Clean(heading.Title())
	r.to = len(r.text)
	r.tail = notesAndValues(listed, min(width, widestText)-ui.Width(r.lead+r.text)-2)
	return r
}

// notesAndValues puts a heading's own values before its notes: with their fields' names if there
// is room, or else without. A value that does not fit its field is told of even if that cuts the title.
func notesAndValues(listed screen.Row, room int) string {
	var named, bare, unfit []string
	for _, value := range listed.Values {
		switch look := ui.ValueLook(value); {
		case value.Unfit:
			unfit = []string{look.Text(string(value.Field.Name) + " does not fit")}
			named, bare = append(named, look.Text(value.String())), append(bare, unfit...)
		case !value.IsDefault:
			named, bare = append(named, look.Text(value.String())), append(bare, look.Text(shortValue(value)))
		}
	}
	joined := func(values []string) string {
		drawn := strings.Join(values, " ")
		if rest := notes(listed, room-ui.Width(drawn+separator)); rest != "" {
			return drawn + ui.Dim.Text(separator) + rest
		}
		return drawn
	}
	for _, values := range [][]string{named, bare} {
		if len(values) > 0 && ui.Width(joined(values)) <= room {
			return joined(values)
		}
	}
	if len(unfit) > 0 {
		return joined(unfit)
	}
	return notes(listed, room)
}

// shortValue leaves out the field's name, unless the value would say nothing without it.
func shortValue(value review.FieldValue) string {
	if value.Field.Type == review.CheckboxField || value.Field.Type == review.NumberField {
		return value.String()
	}
	return value.Text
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
