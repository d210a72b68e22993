// Package pane is the code pane: a read-only look at what is uncommitted, at the
// files, and at what the writer does.
package pane

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/output"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/code"
)

// barHeight is the number of lines that the tabs' names take.
const barHeight = 1

// View is the pane. Only the tab in sight loads anything.
type View struct {
	tabs  []tab
	shown int
	// watch is on while the tab in sight follows the working tree.
	watch ui.Watch
}

type tab struct {
	ui.View
	name string
	// live means that it shows the working tree.
	live, started bool
}

// New returns the pane, on its first tab. Close it when it goes out of sight.
func New() *View {
	return &View{tabs: []tab{
		{name: "Changes", View: diffview.Of(code.Query{Uncommitted: true}), live: true},
		{name: "Files", View: &files{dir: "."}, live: true},
		{name: "Output", View: &output.View{}},
	}}
}

// Close stops following the working tree. Init takes it up again.
func (v *View) Close() error { return v.watch.Stop() }

// Scope implements [ui.View].
func (*View) Scope() keys.Scope { return keys.Pane }

// Init brings the tab in sight up to date, and keeps it so.
func (v *View) Init(state *ui.State) ui.Request {
	shown := &v.tabs[v.shown]
	if !shown.live {
		if err := v.Close(); err != nil {
			return ui.Fail{Err: err}
		}
		return shown.Init(state)
	}
	return ui.Batch(v.load(state), v.watch.Start(state.Repo))
}

func (v *View) load(state *ui.State) ui.Request {
	shown := &v.tabs[v.shown]
	if shown.started {
		return shown.Update(state, ui.TreeChanged{})
	}
	shown.started = true
	return shown.Init(state)
}

// Update implements [ui.View].
func (v *View) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Watched:
		if next, isOwn := v.watch.Take(msg); isOwn {
			return ui.Batch(v.load(state), next)
		}
		return nil
	case ui.Changed:
		return v.tabs[v.shown].Update(state, msg)
	}
	// A load may end after its tab has gone out of sight.
	var cmds []ui.Request
	for _, tab := range v.tabs {
		cmds = append(cmds, tab.Update(state, msg))
	}
	return ui.Batch(cmds...)
}

// Handle implements [ui.View].
func (v *View) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch {
	case input.Action == keys.NextTab:
		v.shown = (v.shown + 1) % len(v.tabs)
	case input.Action == keys.PrevTab:
		v.shown = (v.shown + len(v.tabs) - 1) % len(v.tabs)
	case input.Click != nil && input.Click.Y < barHeight:
		v.shown = v.tabAt(input.Click.X)
	default:
		return v.tabs[v.shown].Handle(state, input.Below(barHeight))
	}
	return v.Init(state), true
}

func (v *View) tabAt(x int) int {
	for i := range v.tabs {
		x -= ui.Width(v.label(i))
		if x < 0 {
			return i
		}
	}
	return v.shown
}

func (v *View) label(i int) string {
	if i == v.shown {
		return ui.Reverse.With(ui.Bold).Text(" " + v.tabs[i].name + " ")
	}
	return ui.Dim.Text(" " + v.tabs[i].name + " ")
}

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	var bar, warning string
	for i := range v.tabs {
		bar += v.label(i)
	}
	if v.watch.Partial {
		warning = ui.Yellow.Text("only partly live")
	}
	lines := []string{ui.Spread(bar, warning, width)}
	if height <= barHeight {
		return lines[:max(height, 0)]
	}
	return append(lines, v.tabs[v.shown].Render(state, width, height-barHeight)...)
}

// Focus implements [ui.View].
func (v *View) Focus(state *ui.State) ui.Focus { return v.tabs[v.shown].Focus(state) }

// Word implements [ui.Worder].
func (v *View) Word(state *ui.State, key keys.Action) string {
	if worder, hasWords := v.tabs[v.shown].View.(ui.Worder); hasWords {
		return worder.Word(state, key)
	}
	return ""
}

// Hints implements [ui.View].
func (v *View) Hints(state *ui.State) []keys.Action {
	// The key for the diff's list of files goes to the next tab here.
	own := slices.DeleteFunc(v.tabs[v.shown].Hints(state), func(action keys.Action) bool { return action == keys.FileList })
	return append([]keys.Action{keys.NextTab}, own...)
}
