package panel

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/writers"
)

// roomyRow is the least width at which a writer's row has its question and its turns.
const roomyRow = 70

func (w *writerList) Render(state *ui.State, width, height int) []string {
	return titled("Writers", "", width, height, func(height int) []string {
		if len(w.list) == 0 {
			return ui.Note(ui.Plain, noWriters(state), width, height)
		}
		lines := []string{ui.Fit("  "+w.row(w.chosen(), width-2), width)}
		if !w.inLog {
			lines = w.cursor.Draw(len(w.list), width, max(height/2, 1), func(i, width int) string { return w.row(w.list[i], width) })
			w.listEnd = titleHeight + len(lines)
			lines = append(lines, w.details(state, width, (height-len(lines))*2/3)...)
		}
		rule := "── " + ui.Clean(string(w.chosen().Name)) + "'s output "
		lines = append(lines, ui.Fit(ui.Dim.Text(rule+strings.Repeat("─", max(width-ui.Width(rule), 0))), width))
		w.logTop = titleHeight + len(lines)
		if len(lines) >= height {
			return lines[:height]
		}
		return append(lines, w.log.Render(state, width, height-len(lines))...)
	})
}

func noWriters(state *ui.State) string {
	known := writers.KnownAgents()
	return fmt.Sprintf("There is no agent to start: none is installed or set up. `git ws run %s` says how to get that one (known are %s). "+
		`Or start your own here, and tell it: "use workspace %s".`, known[0], review.JoinWriters(known), state.Status.Name)
}

func (w *writerList) row(writer writers.WriterInfo, width int) string {
	var nameWidth int
	for _, other := range w.list {
		nameWidth = max(nameWidth, len(other.Name))
	}
	doing, detail := ui.Doing(writer.WriterStatus)
	line := ui.Fit(ui.Magenta.Text(string(writer.Name)), min(nameWidth, width/3)) + "  " + doing + detail
	if width < roomyRow || writer.Turns == 0 {
		return line
	}
	return ui.Spread(line, ui.Dim.Text(writer.Effort().String()), width)
}

// details are what the row of the writer under the cursor has no room for, the most pressing first.
func (w *writerList) details(state *ui.State, width, height int) []string {
	writer, lines := w.chosen(), []string{""}
	add := func(style ui.Style, text string) {
		for paragraph := range strings.Lines(text) {
			lines = append(lines, ui.Note(style, strings.TrimSpace(paragraph), width, height)...)
		}
	}
	add(ui.Red, writer.Trouble)
	add(ui.Yellow, w.advice(state))
	add(ui.Plain, writer.Description)
	if width-2 < roomyRow && writer.Holds != "" {
		add(ui.Plain, "On: "+writer.Title)
	}
	if width-2 < roomyRow && writer.Turns > 0 {
		add(ui.Dim, writer.Effort().String())
	}
	return lines[:min(len(lines), height)]
}

// advice says what to do about the writer under the cursor, if it will not hear the user.
func (w *writerList) advice(state *ui.State) string {
	switch writer := w.chosen(); {
	case writer.Permission != nil:
		const longest = 200
		return "It asks to run " + review.Shorten(writer.Permission.Call, longest)
	case writer.Activity == writers.NeedsPermission:
		return "Answer it in its own terminal."
	case writer.Activity == writers.Gone && writer.Runnable && (writer.Turns > 0 || w.delivery.Conversation == ""):
		return "" // The footer has the key, and it has had no chat window to go back to.
	case writer.Activity == writers.Gone:
		return hooks.Describe(w.delivery, state.Status.Name, state.Adapters)
	case w.delivery.Status == writers.Asleep:
		return "It cannot be woken from here. Type to it in its own terminal."
	case w.delivery.Status == writers.Limited:
		return "Once the limit has passed, " + state.Keys.Key(keys.Remind) + " sends it on."
	case !writer.Steered:
		return "Its hooks have not been heard from, so no rule steers it. `git ws doctor` says why."
	}
	return ""
}
