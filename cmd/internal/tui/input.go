package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/writers"
)

// interruptKey is in no table, so that no setting can take away the way out.
const interruptKey = "ctrl+c"

// question is a yes or no that the user is being asked.
type question struct {
	ui.Confirm
	sight sight
}

func (m *model) press(key tea.KeyPressMsg) {
	m.notice = notice{}
	name := key.String()
	switch {
	case m.prompt != nil:
		m.typeKey(key)
	case m.question != nil:
		asked := m.question
		m.question = nil
		if m.state.Keys.Action(name, keys.Heading) == keys.Yes {
			m.report(m.fulfil(asked.Then, asked.sight))
		}
	case name == interruptKey:
		m.run(ui.Load(tea.Quit))
	default:
		action := m.state.Keys.Action(name, m.active().Scope(), keys.Heading, keys.Everywhere)
		if action != "" && !m.offer(m.active(), ui.Input{Action: action}) {
			m.report(m.perform(action, name))
		}
	}
}

// offer gives a view an input, and reports whether it took it.
func (m *model) offer(view ui.View, input ui.Input) bool {
	cmd, handled := view.Handle(&m.state, input)
	m.run(cmd)
	return handled
}

// perform does what a key means wherever no view has a use for it.
func (m *model) perform(action keys.Action, key string) error {
	switch action {
	case keys.Quit:
		m.pop()
	case keys.Back:
		m.urgency = writers.InTurn
		m.back()
	case keys.Suspend:
		m.run(ui.Load(tea.Suspend))
	case keys.Help:
		m.visit(panel.Help())
	case keys.Pick:
		m.visit(panel.Picker())
	default:
		if m.state.Workspace == nil {
			return errNoWorkspace
		}
		return m.performInWorkspace(action, key)
	}
	return nil
}

func (m *model) performInWorkspace(action keys.Action, key string) error {
	switch action {
	case keys.Yes, keys.No, keys.What, keys.Answer, keys.Option, keys.Tick, keys.Note, keys.Revert:
		return m.answer(action, 1+slices.Index(m.state.Keys.Binding(keys.Option).Keys, key))
	case keys.Now:
		m.urgency = !m.urgency
	case keys.Raise:
		return m.askForSubject()
	case keys.Open:
		return m.openCode()
	case keys.Undo:
		return m.undo()
	case keys.Goal:
		m.askForGoal()
	case keys.Remind:
		return m.remind()
	case keys.Accept:
		m.visit(panel.Waiting())
	case keys.Steering:
		m.visit(panel.Rules(review.SteerRule))
	case keys.Denying:
		m.visit(panel.Rules(review.DenyRule))
	case keys.Allowing:
		m.visit(panel.Rules(review.AllowRule))
	case keys.Writer:
		m.visit(panel.Writers())
	case keys.Start:
		return m.resume()
	case keys.ShowRequest:
		if len(m.state.Asking()) == 0 {
			m.say("No permission request waits.")
		} else {
			m.visit(panel.Permission(""))
		}
	case keys.CodePane:
		m.togglePane()
	default:
	}
	return nil
}

func (m *model) focus() ui.Focus { return m.active().Focus(&m.state) }

func (m *model) click(mouse tea.MouseClickMsg) {
	if mouse.Button != tea.MouseLeft || m.prompt != nil || m.question != nil {
		return
	}
	if area, found := m.areaAt(mouse.X, mouse.Y); found {
		m.notice, m.inPane = notice{}, area.isPane
		m.offer(area.view, ui.Input{Click: &ui.Point{X: mouse.X - area.left, Y: mouse.Y - headerHeight}})
	}
}

func (m *model) scroll(mouse tea.MouseWheelMsg) {
	const rowsPerNotch = 3
	action, isVertical := map[tea.MouseButton]keys.Action{tea.MouseWheelUp: keys.Up, tea.MouseWheelDown: keys.Down}[mouse.Button]
	if area, found := m.areaAt(mouse.X, mouse.Y); found && isVertical {
		for range rowsPerNotch {
			m.offer(area.view, ui.Input{Action: action})
		}
	}
}
