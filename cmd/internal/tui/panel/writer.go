package panel

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/output"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/workspace"
)

// Writer shows what each writer is doing, how to get one going again, and their output.
// The adapters know how each client's writer is resumed.
func Writer(adapters []hooks.Adapter) ui.View { return &writers{adapters: adapters} }

type writers struct {
	plain
	adapters []hooks.Adapter
	// advice says what to do about a writer that will not hear the user. With no writers it is under "".
	advice map[review.WriterName]string
	log    output.View
	// logTop is the line at which the log was last drawn.
	logTop int
}

func (w *writers) Init(state *ui.State) tea.Cmd {
	if state.Workspace == nil {
		return nil
	}
	names := []review.WriterName{""}
	for _, writer := range state.Status.Writers {
		names = append(names, writer.Name)
	}
	w.advice = map[review.WriterName]string{}
	for _, name := range names {
		deliveries, err := state.Workspace.Deliveries(name)
		if err != nil {
			return ui.Send(ui.Fail{Err: err})
		}
		switch delivery := deliveries[0]; delivery.Status {
		case workspace.NotRunning:
			w.advice[name] = hooks.Describe(delivery, state.Status.Name, w.adapters)
		case workspace.Asleep:
			w.advice[name] = "It cannot be woken from here. Type to it in its own terminal."
		case workspace.Limited:
			w.advice[name] = "Once the limit has passed, send it on with `git ws nudge`."
		default:
		}
	}
	return w.log.Init(state)
}

func (w *writers) Update(state *ui.State, msg tea.Msg) tea.Cmd {
	if _, changed := msg.(ui.Changed); changed {
		return w.Init(state)
	}
	return w.log.Update(state, msg)
}

func (w *writers) Handle(state *ui.State, input ui.Input) (tea.Cmd, bool) {
	if input.Action == keys.Writer {
		return ui.Send(ui.Pop{}), true
	}
	return w.log.Handle(state, input.Below(w.logTop))
}

func (w *writers) Render(state *ui.State, width, height int) []string {
	return titled("Writers", "", width, height, func(height int) []string {
		var lines []string
		if len(state.Status.Writers) == 0 {
			lines = ui.Note(ui.Plain, w.advice[""], width, height)
		}
		for _, writer := range state.Status.Writers {
			lines = append(lines, w.describe(state.Status, writer, width, height)...)
		}
		lines = append(lines, "", ui.Fit("  "+ui.Bold.Text("Output"), width))
		if w.logTop = titleHeight + len(lines); len(lines) >= height {
			return lines[:height]
		}
		return append(lines, w.log.Render(state, width, height-len(lines))...)
	})
}

func (w *writers) describe(status workspace.Status, writer workspace.WriterStatus, width, height int) []string {
	doing := ui.Plain
	if writer.IsStuck() {
		doing = ui.Red
	}
	line := "  " + ui.Magenta.Text(string(writer.Name)) + "  " + doing.Text(writer.Doing())
	if writer.Holds != "" {
		line += ", on " + ui.Yellow.Text(string(writer.Holds)) + "  " + ui.Plain.Text(writer.Title)
	}
	advice := w.advice[writer.Name]
	switch {
	case writer.Activity == workspace.NeedsPermission:
		advice = "Answer it in its own terminal."
	case advice == "" && !writer.Steered:
		advice = "Its hooks have not been heard from, so no rule steers it. `git ws doctor` says why."
	}
	lines := []string{ui.Fit(line, width)}
	if advice != "" {
		for _, line := range ui.Note(ui.Dim, advice, width-2, height) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func (*writers) Hints(*ui.State) []keys.Action { return []keys.Action{keys.Remind, keys.Back} }
