// Package output shows the writers' output log as it grows, for the code pane and the writers' panel.
package output

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const maxEntries = 5000

// View is the log. It keeps to the end, unless the user has moved away from there.
type View struct {
	name    workspace.Name
	offset  writers.OutputOffset
	entries []writers.Output
	err     error
	// only is the writer whose entries are shown, or "" for all.
	only review.WriterName

	// top is the first line in sight while the user reads back. It is nil while the view keeps to the end.
	top *position
	// width and height are those that it was last drawn in.
	width, height int
}

type loaded struct {
	view       *View
	name       workspace.Name
	from, next writers.OutputOffset
	entries    []writers.Output
	err        error
}

// Narrow shows only one writer's entries, or with no name all.
func (v *View) Narrow(writer review.WriterName) {
	if writer != v.only {
		v.only, v.top = writer, nil
	}
}

// Scope implements [ui.View].
func (*View) Scope() keys.Scope { return keys.Everywhere }

// Init reads what is new in the log.
func (v *View) Init(state *ui.State) ui.Request {
	ws := state.Workspace
	if ws == nil {
		return nil
	}
	if ws.Name() != v.name {
		*v = View{name: ws.Name(), only: v.only}
	}
	result := loaded{view: v, name: v.name, from: v.offset}
	return ui.Load(func() tea.Msg {
		result.entries, result.next, result.err = writers.ReadOutput(ws, result.from)
		return result
	})
}

// Update implements [ui.View].
func (v *View) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return v.Init(state)
	case loaded:
		if msg.view != v || msg.name != v.name {
			return nil
		}
		if msg.from != v.offset { // Another read came first, and may have seen less.
			return v.Init(state)
		}
		v.offset, v.err = msg.next, msg.err
		v.take(msg.entries)
	}
	return nil
}

func (v *View) take(entries []writers.Output) {
	v.entries = writers.FoldOutput(v.entries, entries)
	excess := max(len(v.entries)-maxEntries, 0)
	v.entries = slices.Delete(v.entries, 0, excess)
	if v.top != nil {
		v.top.entry -= excess
		if v.top.entry < 0 {
			*v.top = position{}
		}
	}
}

// Handle implements [ui.View].
func (v *View) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	s := v.sheet(state)
	var top position
	switch by := input.Distance(max(s.height-1, 1), 1); {
	case by == 0:
		return nil, false
	case input.Action == keys.Top:
		top = s.move(position{}, 0)
	case input.Action == keys.Bottom:
		top = s.top(nil)
	default:
		top = s.move(s.top(v.top), by)
	}
	v.top = nil
	if top.isAbove(s.top(nil)) {
		v.top = &top
	}
	return nil, true
}

func (v *View) sheet(state *ui.State) sheet {
	return sheet{entries: v.entries, only: v.only, snapshot: state.Snapshot, width: v.width, height: v.height}
}

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	if v.err != nil {
		return ui.Note(ui.Red, v.err.Error(), width, height)
	}
	v.width, v.height = width, height
	s := v.sheet(state)
	lines := s.from(s.top(v.top))
	switch {
	case len(lines) == 0:
		return ui.Note(ui.Dim, "No output yet. A writer that is started here shows all that it says and does, and one with hooks its tool calls.", width, height)
	case v.top != nil:
		last := len(lines) - 1
		lines[last] = ui.Spread(lines[last], ui.Reverse.Text(" ↓ "+state.Keys.Key(keys.Bottom)+" follows "), width)
	}
	return lines
}

// Focus is empty: an answer must not go to a question whose words are not in sight.
func (*View) Focus(*ui.State) ui.Focus { return ui.Focus{} }

// Hints implements [ui.View].
func (*View) Hints(*ui.State) []keys.Action { return []keys.Action{keys.PageUp, keys.Writer} }
