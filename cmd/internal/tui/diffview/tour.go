package diffview

import (
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/screen"
)

// stopRows are what the tour says of a file, under its name.
func stopRows(stops []screen.TourStop, width int) (rows []row) {
	p := &paragraphs{width: width - 2}
	for _, stop := range stops {
		title := stop.Title()
		if stop.At.Line > 0 {
			title += separator + stop.At.WithSide()
		}
		p.add("", ui.Cyan.With(ui.Bold), title)
		if stop.Risk != "" {
			p.add("   ", ui.Red, stop.Warning())
		}
	}
	for _, line := range p.lines {
		rows = append(rows, row{kind: stopRow, hunk: screen.AtFile, words: line})
	}
	return rows
}

// tourLabels draws what the tour has above one row of the list.
func tourLabels(list screen.FileList, i, width int) (lines []string) {
	add := func(style ui.Style, text string) {
		const mostLines = 3
		for _, line := range ui.Note(style, text, width+1, mostLines) {
			lines = append(lines, strings.TrimPrefix(line, " "))
		}
	}
	if list.StartsTheRest(i) {
		add(ui.Yellow.With(ui.Bold), screen.NotInTour)
	}
	for _, stop := range list[i].Stops {
		if add(ui.Cyan.With(ui.Bold), stop.Title()); stop.Risk != "" {
			add(ui.Red, stop.Warning())
		}
	}
	return lines
}
