package panel

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
	"git-ws/review/view"
)

// Waiting shows the pulled changes that have no heading to show them: a goal, rules, a drop.
func Waiting() Panel { return &waiting{plain: plain{"waiting"}} }

type waiting struct {
	plain
	// lines are as they were when the panel opened or last accepted, so a later pull is not accepted unseen.
	lines  []waitingLine
	cursor ui.Cursor
}

type waitingLine struct {
	accept action.Request
	style  ui.Style
	text   string
}

func (w *waiting) Init(state *ui.State) ui.Request {
	w.lines = nil
	state.HoldKeys() // The key that opens the panel also accepts.
	for _, item := range view.WaitingBesideHeadings(state.Snapshot.Workspace) {
		accept := action.OfferToAccept(state.Snapshot.Workspace, item).Request
		w.lines = append(w.lines, waitingLine{accept, ui.Bold, item.Title})
		for _, detail := range item.Details {
			w.lines = append(w.lines, waitingLine{accept, code.MarkStyle(view.Mark(detail[0])), detail})
		}
	}
	return nil
}

func (w *waiting) Update(state *ui.State, msg tea.Msg) ui.Request {
	if _, done := msg.(ui.Done); done {
		return w.Init(state)
	}
	return nil
}

func (w *waiting) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Action == keys.Accept && len(w.lines) > 0 {
		return onceSeen(state, ui.Do(ui.Under(w.cursor, w.lines).accept)), true
	}
	return nil, w.cursor.Handle(input.Below(titleHeight), len(w.lines))
}

// Render wraps the line under the cursor, since the end of a long rule may be the part that matters.
func (w *waiting) Render(_ *ui.State, width, height int) []string {
	return titled("From teammates", "Your writer goes by none of this until you accept it.", width, height, func(height int) []string {
		if len(w.lines) == 0 {
			return ui.Note(ui.Dim, "No pulled goal or rules wait. Pulled questions are in the outline.", width, height)
		}
		var whole []string
		if line := ui.Under(w.cursor, w.lines); ui.Width(ui.Clean(line.text))+2 > width {
			whole = append([]string{""}, ui.Note(line.style, line.text, width, height/2)...)
		}
		return append(w.cursor.Draw(len(w.lines), width, height-len(whole), func(i, _ int) string {
			return w.lines[i].style.Text(w.lines[i].text)
		}), whole...)
	})
}

func (w *waiting) Hints(*ui.State) []keys.Action {
	if len(w.lines) == 0 {
		return []keys.Action{keys.Back}
	}
	return []keys.Action{keys.Accept, keys.Back}
}
