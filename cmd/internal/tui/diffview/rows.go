package diffview

import (
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/viewed"
)

// drawRow returns a row's lines. Only wrapped code has more than one.
func (v *View) drawRow(state *ui.State, at spot, picked bool) []string {
	f := v.files[at.file]
	if f == nil {
		return []string{"  " + ui.Dim.Text(v.list[at.file].Name()+" …")}
	}
	r, bar := v.rows(at.file)[at.row], " "
	if picked {
		bar = ui.Cyan.With(ui.Bold).Text("▌")
	}
	switch r.kind {
	case codeRow:
		lines := v.drawCode(state, f, r, picked)
		for y, line := range lines {
			if rest, isFree := strings.CutPrefix(line, " "); isFree {
				lines[y] = bar + rest
			}
		}
		return lines
	case fileRow:
		return []string{bar + v.drawTitle(f, picked)}
	case noteRow:
		if f.err != nil {
			return []string{bar + " " + ui.Red.Text(f.err.Error())}
		}
		return []string{bar + " " + ui.Dim.Text(f.WhyNoLines())}
	case hunkRow:
		return []string{bar + " " + ui.Dim.Text(f.Hunks[r.hunk].Header)}
	case threadRow:
		edge, draft := ui.Dim.Text("│ "), " "
		if v.answered(state) == r.thread.Heading {
			edge = ui.Yellow.Text("┃ ")
		}
		if r.number == 0 && state.HasDraft(r.thread.Heading) {
			draft = ui.Green.Text(ui.DraftMark)
		}
		return []string{bar + draft + strings.Repeat(" ", threadIndent-4) + edge + r.drawn}
	case messageRow, stopRow:
		return []string{bar + " " + r.drawn}
	default:
		return []string{bar}
	}
}

// drawTitle names a file, and says what its lines do not.
func (v *View) drawTitle(f *file, picked bool) string {
	style, remarks := ui.Bold, ""
	remark := func(applies bool, style ui.Style, text string) {
		if applies && text != "" {
			remarks += " " + style.Text(text)
		}
	}
	remark(f.Status != view.FileModified, ui.Dim, string(f.Status))
	remark(true, ui.Yellow, f.ModeChange())
	remarks += counts(f.Added, f.Removed)
	remark(true, ui.Red, view.LeftOut(v.decided, f.Path))
	remark(f.Outside, ui.Yellow, screen.NotInTour)
	remark(f.Generated, ui.Dim, "generated")
	remark(f.Large, ui.Dim, "large")
	remark(f.Viewed == viewed.Yes, ui.Green, "✓ viewed")
	remark(f.OnlyNew, ui.Yellow, "only what is new since you viewed it")
	remark(f.Viewed == viewed.Changed && !f.OnlyNew, ui.Yellow, "changed since you viewed it")
	remark(f.Folded && f.Viewed != viewed.Yes, ui.Dim, "folded")
	if f.Folded && !picked {
		style = ui.Dim
	}
	box := v.proposalReview.Box(f.Path)
	name := tail(f.Name(), max(v.width-ui.Width(box+remarks)-4, v.width/2))
	title := " " + box + style.Text(name) + " " + remarks + " "
	return title + ui.Dim.Text(strings.Repeat("─", max(v.width-1-ui.Width(title), 0)))
}

func (v *View) drawCode(state *ui.State, f *file, r row, picked bool) []string {
	isPaired := v.sideBySide && !f.oneSided()
	draw := func(side review.Side, both bool, width int) []string {
		layout := code.Layout{Digits: f.digits, Side: side, Both: both, Signs: true, Scroll: v.scroll, Search: v.search.Search}
		line := code.Row{CodeLine: f.on(r, side), Picked: picked && (!isPaired || side == v.pickedColumn())}
		if i := r.index(side); i == view.None {
			line.Mark = view.Kept
		} else {
			if !v.uncoloured {
				line.Tokens = v.colours.of(f, r.hunk, i)
			}
			line.Anchored = slices.ContainsFunc(f.threads, func(t *thread) bool { return t.pointsAt(line.CodeLine) })
		}
		line.Drafted = state.HasDraftAt(f.Path, line.CodeLine)
		v.widest = max(v.widest, len(line.Text)+len(line.Label())+strings.Count(line.Text, "\t")*len(ui.Clean("\t")))
		if v.wraps {
			return layout.Wrap(line, width, max(v.height-1, 1))
		}
		return []string{layout.Draw(line, width)}
	}
	if !isPaired {
		side := review.NewSide
		if r.pair.New == view.None {
			side = review.OldSide
		}
		const roomForBoth = 70
		return draw(side, !f.oneSided() && v.width >= roomForBoth, v.width)
	}
	half := v.width / 2
	left, right := draw(review.OldSide, false, half), draw(review.NewSide, false, v.width-half)
	lines := make([]string, max(len(left), len(right)))
	copy(lines, left)
	for y := range lines {
		if lines[y] = ui.Fit(lines[y], half); y < len(right) {
			lines[y] += right[y]
		}
	}
	return lines
}

func pointer(marked bool) string {
	if marked {
		return code.Pointer()
	}
	return " "
}

// counts draws the numbers of lines added and removed, each after a space.
func counts(added, removed int) (drawn string) {
	if added > 0 {
		drawn += " " + ui.Green.Text(fmt.Sprint("+", added))
	}
	if removed > 0 {
		drawn += " " + ui.Red.Text(fmt.Sprint("-", removed))
	}
	return drawn
}
