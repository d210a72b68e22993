package tui

import (
	"errors"
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

var errNoWorkspace = errors.New("open a workspace first")

// fulfil carries out what a prompt or a question led to, as of what the user saw when it began.
func (m *model) fulfil(msg ui.Request, seen sight) error {
	switch msg := msg.(type) {
	case ui.Do:
		return m.do(msg.Act, seen)
	case ui.Raise:
		return m.write(review.Raise{}, func(ws *workspace.Workspace) (action.Result, error) {
			return action.DoRaise(ws, action.Subject(msg), m.urgency)
		})
	case ui.Revert:
		return m.write(review.Revert(msg), func(ws *workspace.Workspace) (action.Result, error) { return action.DoRevert(ws, msg.ID, m.urgency) })
	case ui.Fail:
		return msg.Err
	}
	m.take(msg)
	return nil
}

func (m *model) do(act review.Act, seen sight) error {
	return m.write(act, func(ws *workspace.Workspace) (action.Result, error) { return action.Do(ws, seen.guard(act), m.urgency) })
}

func (m *model) undo() error {
	return m.write(review.Undo{}, func(ws *workspace.Workspace) (action.Result, error) { return action.DoUndo(ws, "") })
}

// write commits an act, and tells the user and the views what came of it.
func (m *model) write(act review.Act, commit func(*workspace.Workspace) (action.Result, error)) error {
	if m.state.Workspace == nil {
		return errNoWorkspace
	}
	result, err := commit(m.state.Workspace)
	if err != nil && !result.Changed {
		m.refresh() // Whatever it was refused for is shown beside the reason.
		return err
	}
	m.urgency = writers.InTurn
	before := m.state.Snapshot
	m.refresh(slices.Concat(result.Event.IDs, result.Event.Related)...)
	m.tell(ui.Say{Text: m.receipt(result, before), Delivery: result.Delivery})
	m.report(err) // It is written, so it must not be offered for sending again.
	done := ui.Done{Act: act, Result: result}
	if _, raised := act.(review.Raise); raised {
		done.Request.Name = action.Raise
	}
	m.broadcast(done)
	return nil
}

// receipt says what happened, ahead of how the writer will hear, with as much of the title as the line has room for.
func (m *model) receipt(result action.Result, before *workspace.Snapshot) string {
	if !result.Changed {
		return view.NothingChanged
	}
	delivery, joint := m.state.Describe(result.Delivery), ""
	if delivery != "" {
		joint = separator
	}
	room := m.width - ui.Width(margin+view.Receipt(result.Event, 0)+joint+delivery+" “” ")
	return view.Receipt(result.Event, room, before.Workspace, result.Workspace) + joint
}

// remind has every running writer told the goal and what is left.
func (m *model) remind() error {
	deliveries, err := writers.Nudge(m.state.Workspace)
	sentences := make([]string, len(deliveries))
	for i, delivery := range deliveries {
		sentences[i] = m.state.Describe(delivery)
	}
	m.say(strings.Join(sentences, " "))
	return err
}
