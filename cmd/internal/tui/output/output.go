// Package output shows the writers' output log as it grows, for the code pane and the writer's panel.
package output

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/workspace"
)

const (
	maxRows = 5000
	// lookBack is how many rows up an update looks for its call.
	lookBack = 50
	// scrollStep is the number of cells that a key scrolls sideways.
	scrollStep = 16
)

// View is the log. It keeps to the end, unless the user has moved away from there.
type View struct {
	name   workspace.Name
	offset workspace.OutputOffset
	rows   []row
	cursor ui.Cursor
	scroll int
	err    error
}

// row is an entry or, above a run of them, the writer and the question that they share.
type row struct {
	workspace.Output
	isTitle bool
}

type loaded struct {
	view       *View
	name       workspace.Name
	from, next workspace.OutputOffset
	entries    []workspace.Output
	err        error
}

// Scope implements [ui.View].
func (*View) Scope() keys.Scope { return keys.Everywhere }

// Init reads what is new in the log.
func (v *View) Init(state *ui.State) tea.Cmd {
	ws := state.Workspace
	if ws == nil {
		return nil
	}
	if ws.Name() != v.name {
		*v = View{name: ws.Name()}
	}
	result := loaded{view: v, name: v.name, from: v.offset}
	return func() tea.Msg {
		result.entries, result.next, result.err = ws.Output(result.from)
		return result
	}
}

// Update implements [ui.View].
func (v *View) Update(state *ui.State, msg tea.Msg) tea.Cmd {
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

func (v *View) take(entries []workspace.Output) {
	atEnd := v.cursor.Row >= len(v.rows)-1
	for _, entry := range entries {
		v.add(entry)
	}
	excess := max(len(v.rows)-maxRows, 0)
	v.rows = slices.Delete(v.rows, 0, excess)
	v.cursor.Shift(-excess)
	if atEnd {
		v.cursor.Row = len(v.rows) - 1
	}
}

func (v *View) add(entry workspace.Output) {
	if entry.Kind == workspace.ToolUpdated {
		for i := len(v.rows) - 1; i >= max(len(v.rows)-lookBack, 0); i-- {
			if call := &v.rows[i]; !call.isTitle && call.Writer == entry.Writer && call.Text == entry.Text {
				call.Outcome = entry.Outcome
				return
			}
		}
	}
	if last := len(v.rows) - 1; last < 0 || v.rows[last].Writer != entry.Writer || v.rows[last].Held != entry.Held {
		v.rows = append(v.rows, row{Output: entry, isTitle: true})
	}
	v.rows = append(v.rows, row{Output: entry})
}

// Handle implements [ui.View].
func (v *View) Handle(_ *ui.State, input ui.Input) (tea.Cmd, bool) {
	switch input.Action {
	case keys.Left:
		v.scroll = max(v.scroll-scrollStep, 0)
	case keys.Right:
		v.scroll += scrollStep
	default:
		return nil, v.cursor.Handle(input, len(v.rows))
	}
	return nil, true
}

// Render implements [ui.View].
func (v *View) Render(state *ui.State, width, height int) []string {
	switch {
	case v.err != nil:
		return ui.Note(ui.Red, v.err.Error(), width, height)
	case len(v.rows) == 0:
		return ui.Note(ui.Dim, "No tool calls yet. They show here once a writer with hooks is at work; `git ws setup` installs them.", width, height)
	}
	return v.cursor.Draw(len(v.rows), width, height, func(i, width int) string {
		if v.rows[i].isTitle {
			return title(state, v.rows[i].Writer, v.rows[i].Held)
		}
		return v.call(v.rows[i].Output, width)
	})
}

func title(state *ui.State, writer review.WriterName, held review.ID) string {
	line := ui.Magenta.Text(string(writer))
	if held == "" {
		return line
	}
	line += " on " + ui.Yellow.Text(string(held))
	if question, found := state.Snapshot.Get(held); found {
		line += "  " + ui.Bold.Text(question.Title())
	}
	return line
}

func (v *View) call(entry workspace.Output, width int) string {
	tool, argument, _ := strings.Cut(strings.ReplaceAll(entry.Text, "\n", " ↵ "), "(")
	text := ui.Cyan.Text(tool) + " " + ui.Plain.Text(strings.TrimSuffix(argument, ")"))
	left := ui.Dim.Text(entry.At.Local().Format(time.TimeOnly)) + " " + ansi.TruncateLeft(text, v.scroll, "…")
	return ui.Spread(left, outcomeStyle(entry.Outcome).Text(string(entry.Outcome)), width)
}

func outcomeStyle(outcome workspace.OutputOutcome) ui.Style {
	switch outcome {
	case workspace.CallAllowed:
		return ui.Green
	case workspace.CallPrompted:
		return ui.Yellow
	default:
		return ui.Red
	}
}

// Focus is empty: an answer must not go to a question whose words are not in sight.
func (*View) Focus(*ui.State) ui.Focus { return ui.Focus{} }

// Hints implements [ui.View].
func (*View) Hints(*ui.State) []keys.Action { return []keys.Action{keys.Bottom, keys.Right} }
