package tui

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
)

// interruptKey is in no table, so that no setting can take away the way out.
const interruptKey = "ctrl+c"

// press gives a key to the first that takes it: a prompt, a question, the active view, the program.
func (m *model) press(key tea.KeyPressMsg) error {
	m.notice = notice{}
	name := key.String()
	switch {
	case m.prompt != nil:
		return m.typeKey(key)
	case m.confirm != nil:
		asked := m.confirm
		m.confirm = nil
		if m.state.Keys.Action(name, keys.Heading) == keys.Yes {
			return m.carryOut(asked.Then)
		}
		return nil
	case name == interruptKey:
		return m.carryOut(ui.Load(tea.Quit))
	}
	pressed := m.actionOf(name)
	if pressed == "" {
		m.say(m.noUseFor(name))
		return nil
	}
	if request, handled := m.active().Handle(&m.state, ui.Input{Action: pressed, Option: m.optionOf(name)}); handled {
		return m.carryOut(request)
	}
	return m.perform(pressed, name)
}

// noUseFor answers a key that means nothing here, so that the screen does not seem stuck.
func (m *model) noUseFor(key string) string {
	if key == "j" {
		return "The arrows move. To move with j and k, run `git config --global ws.keys vim`."
	}
	return key + " does nothing here. " + m.state.Keys.Key(keys.Help) + " shows the keys."
}

// actionOf is what a key means in the active view.
func (m *model) actionOf(key string) keys.Action {
	return m.state.Keys.Action(key, m.active().Scope(), keys.Heading, keys.Everywhere)
}

// optionOf is the option that a key picks, from 1, or else 0.
func (m *model) optionOf(key string) int {
	return 1 + slices.Index(m.state.Keys.Binding(keys.Option).Keys, key)
}

// perform does what a key means wherever no view has a use for it.
func (m *model) perform(pressed keys.Action, key string) error {
	switch pressed {
	case keys.Quit:
		m.pop()
	case keys.Back:
		m.back()
	case keys.Suspend:
		m.take(ui.Load(tea.Suspend))
	case keys.Help:
		m.visit(panel.Help(m.active().Scope()))
	case keys.Pick:
		m.visit(panel.Picker())
	default:
		if m.state.Workspace == nil {
			return errNoWorkspace
		}
		return m.performInWorkspace(pressed, key)
	}
	return nil
}

func (m *model) performInWorkspace(pressed keys.Action, key string) error {
	switch pressed {
	case keys.Now:
		m.now = !m.now
	case keys.Open:
		return m.openCode()
	case keys.Clean, keys.CleanFacts:
		return m.clean(pressed == keys.CleanFacts)
	case keys.Hold:
		return m.takeUp(action.OfferToHold(m.state.Status.Holding))
	case keys.SendHeld:
		if offer, found := action.OfferToSend(m.state.Snapshot.Workspace); found {
			return m.takeUp(offer)
		}
		m.say("You hold nothing back.")
	case keys.Approve:
		offer, err := action.OfferToApprove(m.state.Repo, m.state.Snapshot)
		if err != nil {
			return err
		}
		if !offer.Request.Undo {
			offer.Request.Digest = cmp.Or(m.focus().Change, offer.Request.Digest)
		}
		return m.takeUp(offer)
	case keys.EditThread:
		return m.pick(keys.Reword, 0)
	case keys.DropThread:
		return m.pick(keys.Drop, 0)
	case keys.Accept:
		if heading, found := m.focused(); found && heading.IsPending() {
			return m.pick(pressed, 0)
		}
		m.visit(panel.Waiting())
	case keys.Shared:
		m.visit(panel.Shared())
	case keys.Finish:
		return m.takeUp(action.OfferToFinish(m.state.Workspace, m.state.Snapshot))
	case keys.PullPR:
		return m.exchange(action.OfferToPull().Request)
	case keys.PushPR:
		m.visit(panel.Posting())
	case keys.Why:
		selection := m.focus().Code
		if selection == nil {
			return ui.Refusal("Put the cursor on a line of code first.")
		}
		m.visit(panel.Why(*selection))
	case keys.Checks:
		m.visit(panel.Checks())
	case keys.Steering:
		m.visit(panel.Rules(review.SteerRule))
	case keys.Denying:
		m.visit(panel.Rules(review.DenyRule))
	case keys.Allowing:
		m.visit(panel.Rules(review.AllowRule))
	case keys.ShowFields:
		m.visit(panel.Fields())
	case keys.SetField:
		return m.askForField()
	case keys.Writer:
		m.visit(panel.Writers())
	case keys.Start:
		return m.resume()
	case keys.ShowRequest:
		return m.showPermission()
	case keys.CodePane:
		m.togglePane()
	default:
		return m.pick(pressed, m.optionOf(key))
	}
	return nil
}

// isAsking reports whether a prompt or a question is open.
func (m *model) isAsking() bool { return m.prompt != nil || m.confirm != nil }

func (m *model) click(mouse tea.MouseClickMsg) {
	if area, found := m.areaAt(mouse.X, mouse.Y); found && mouse.Button == tea.MouseLeft && !m.isAsking() {
		m.notice, m.inPane = notice{}, area.isPane
		request, _ := area.view.Handle(&m.state, ui.Input{Click: &ui.Point{X: mouse.X - area.left, Y: mouse.Y - headerHeight}})
		m.take(request)
	}
}

func (m *model) scroll(mouse tea.MouseWheelMsg) {
	const rowsPerNotch = 3
	step, isVertical := map[tea.MouseButton]keys.Action{tea.MouseWheelUp: keys.Up, tea.MouseWheelDown: keys.Down}[mouse.Button]
	if area, found := m.areaAt(mouse.X, mouse.Y); found && isVertical {
		for range rowsPerNotch {
			request, _ := area.view.Handle(&m.state, ui.Input{Action: step, Stay: m.isAsking()})
			m.take(request)
		}
	}
}
