package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/writers"
)

// mention is a writer in the header: what must be whole, and what may be cut.
type mention struct{ lead, rest string }

// shortestRest is the least of a title that is worth showing.
const shortestRest = 8

// writers says as much of every writer as a width allows.
func (m *model) writers(width int) string {
	listed, offer := m.state.Status.Writers, ""
	if m.state.Running() == 0 {
		offer = ui.Dim.Text(separator) + m.drawHint(hint{key: keys.Start})
	}
	if len(listed) == 0 {
		return ui.Dim.Text("no writer is running") + offer
	}
	for _, say := range []func(writers.WriterStatus) mention{inFull, inBrief, byName} {
		mentions := make([]mention, len(listed))
		for i, writer := range listed {
			mentions[i] = say(writer)
		}
		if line, fits := share(mentions, width-ui.Width(offer)); fits {
			return line + offer
		}
	}
	return tally(listed) + offer
}

func inFull(writer writers.WriterStatus) mention {
	state, detail := ui.Doing(writer)
	return mention{ui.Magenta.Text(string(writer.Name)) + " " + state, detail}
}

func inBrief(writer writers.WriterStatus) mention {
	brief := byName(writer)
	if writer.Holds != "" {
		return mention{brief.lead + ui.Dim.Text(": "), ui.Plain.Text(writer.Title)}
	}
	return brief
}

func byName(writer writers.WriterStatus) mention {
	switch name := string(writer.Name); standingOf(writer) {
	case stuck:
		return mention{lead: ui.Red.With(ui.Bold).Text(name + "!")}
	case working:
		return mention{lead: ui.Magenta.Text(name)}
	default:
		return mention{lead: ui.Dim.Text("(" + name + ")")}
	}
}

// share puts mentions on one line. What a short one leaves of its part goes to the longer ones.
func share(mentions []mention, width int) (line string, fits bool) {
	room, order := width-ui.Width(separator)*(len(mentions)-1), make([]int, len(mentions))
	for i, each := range mentions {
		room, order[i] = room-ui.Width(each.lead), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ui.Width(mentions[a].rest), ui.Width(mentions[b].rest)) })
	parts := make([]string, len(mentions))
	for done, i := range order {
		wanted := ui.Width(mentions[i].rest)
		given := min(wanted, room/(len(order)-done))
		if room < 0 || given < min(wanted, shortestRest) {
			return "", false
		}
		parts[i], room = mentions[i].lead+ansi.Truncate(mentions[i].rest, given, "…"), room-given
	}
	return strings.Join(parts, ui.Dim.Text(separator)), true
}

// standing is what a writer is doing, in one word.
type standing string

const (
	stuck   standing = "stuck"
	working standing = "working"
	resting standing = "idle"
)

func standingOf(writer writers.WriterStatus) standing {
	switch {
	case writer.IsStuck():
		return stuck
	case writer.Activity == writers.Busy || writer.Activity == writers.Starting:
		return working
	}
	return resting
}

// tally counts the writers, where there is no room to name them.
func tally(writers []writers.WriterStatus) string {
	counts := map[standing]int{}
	for _, writer := range writers {
		counts[standingOf(writer)]++
	}
	styles := map[standing]ui.Style{stuck: ui.Red.With(ui.Bold), working: ui.Magenta, resting: ui.Dim}
	var parts []string
	for _, each := range []standing{stuck, working, resting} {
		if counts[each] > 0 {
			parts = append(parts, styles[each].Text(fmt.Sprintf("%d %s", counts[each], each)))
		}
	}
	return ui.Dim.Text("writers: ") + strings.Join(parts, ui.Dim.Text(", "))
}
