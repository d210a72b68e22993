package outline

import (
	"fmt"
	"slices"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

func (s section) place(item int, block *screen.Place) {
	at := &block.Place
	detail, known := s.page.details.places[keyOf(s.owner, *at)]
	if !known { // The colours follow in a moment.
		for _, line := range view.CodeLines(*at) {
			detail.rows = append(detail.rows, code.Row{CodeLine: line})
		}
	}
	layout := code.LayoutOf(detail.rows, at.Side, at.Excerpt.Kind == review.HunkExcerpt)
	s.gap()
	r := s.row(placePart, item, "", ui.Cyan)
	r.place, r.said = at, at.Caption
	if !block.IsPicture() {
		r.source = new(reviewcode.SourceOfPlace(s.owner, *at))
	}
	s.stop(r, block.Stop)
	s.add(r, captioned(at.String(), at.Caption))
	if block.Now = detail.now; detail.err != nil {
		s.remark(ui.Red, detail.err.Error())
	} else {
		s.remark(toneStyles[block.Drift().Tone], block.Drift().Text)
	}

	picture := detail.wide
	if s.width-len(s.margin) < widePicture {
		picture = detail.narrow
	}
	for line, drawn := range picture {
		r.key.part, r.key.line = picturePart, line
		r.draw = func(int, look) string { return drawn }
		s.rows = append(s.rows, r)
	}
	for line, shown := range detail.rows {
		r.key.part, r.key.line = codePart, line
		s.code(r, shown, layout)
	}
}

// stop adds what a tour says of a place, if anything, in rows like that of the place.
func (s section) stop(r row, stop review.Stop) {
	if stop.Number == 0 {
		return
	}
	r.key.line, r.style, r.said = -2, ui.Bold, stop.Label
	s.add(r, stop.Title())
	if stop.Risk != "" {
		r.key.line, r.style, r.said = -1, ui.Red, stop.Warning()
		s.add(r, stop.Warning())
	}
}

// remark adds a few words to the last row, or under it if they do not fit.
func (s section) remark(style ui.Style, words string) {
	last := &s.rows[len(s.rows)-1]
	switch words := "(" + words + ")"; {
	case words == "()":
	case ui.Width(last.lead+last.text[last.from:last.to]+" "+ui.Clean(words)) <= s.width:
		last.remark = " " + style.Text(words)
	default:
		r := *last
		r.key.line, r.style = 1, style
		s.add(r, words)
	}
}

var toneStyles = [...]ui.Style{screen.Quiet: ui.Dim, screen.Notice: ui.Yellow, screen.Warning: ui.Red}

func (s section) code(r row, line code.Row, layout code.Layout) {
	r.said, r.text, r.line = line.Text, line.Text, line.CodeLine
	r.to = len(r.text)
	r.draw = func(width int, look look) string {
		line.Picked, layout.Search = look.picked, look.sought
		return layout.Draw(line, width)
	}
	s.rows = append(s.rows, r)
}

// since shows what the writer has done to the files of a finished question.
func (s section) since() {
	since := s.page.details.since
	if since == nil {
		return
	}
	s.gap()
	switch {
	case since.err != nil:
		s.add(s.row(filePart, -1, "", ui.Dim), "What has changed cannot be shown: "+since.err.Error())
	case since.note != "":
		s.add(s.row(filePart, -1, "", ui.Yellow), since.note)
	case len(since.files) == 0:
		s.add(s.row(filePart, -1, "", ui.Dim), "Its files have not changed since it was asked.")
	}
	for i, file := range since.files {
		s.changedFile(i, file)
	}
	s.omitted(filePart, since.omitted)
	if len(since.files) > 0 && len(s.owner.Outline().Places) > 0 {
		s.gap()
		s.add(s.row(filePart, -2, "", ui.Dim), "As it was asked:")
	}
}

func (s section) omitted(part part, lines int) {
	if lines > 0 {
		s.add(s.row(part, -3, "", ui.Dim), fmt.Sprintf("… and %s, which %s shows", review.Count(lines, "more line"), s.state.Keys.Key(keys.ShowDiff)))
	}
}

func (s section) changedFile(item int, file changedFile) {
	s.gap()
	r := s.row(filePart, item, "", ui.Cyan)
	r.source = new(reviewcode.SourceOfFile(file.DiffFile, review.Change{}))
	s.add(r, file.Path)
	when := " since it was asked: "
	if s.page.details.since.isWork {
		when = " for this question: "
	}
	s.remark(ui.Plain, string(file.Status)+when+file.Tally())
	s.remark(ui.Yellow, file.ModeChange())
	r.key.part = sincePart
	s.hunks(r, file)
}

// hunks adds a file's diff, in rows like r.
func (s section) hunks(r row, file changedFile) {
	layout := code.LayoutOf(slices.Concat(file.hunks...), review.NewSide, true)
	for i, hunk := range file.hunks {
		if i > 0 {
			s.gap()
		}
		for _, line := range hunk {
			r.key.line++
			s.code(r, line, layout)
		}
	}
}
