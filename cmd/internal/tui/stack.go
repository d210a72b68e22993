package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/pane"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
)

func (m *model) top() ui.View { return m.stack[len(m.stack)-1] }

// active is the view that takes the keys.
func (m *model) active() ui.View {
	if m.inPane {
		return m.pane
	}
	return m.top()
}

// reset makes a view the only one.
func (m *model) reset(view ui.View) {
	m.report(m.closePane())
	m.report(m.closeFrom(0))
	m.push(view)
}

func (m *model) push(view ui.View) {
	m.stack, m.inPane = append(m.stack, view), false
	m.take(view.Init(&m.state))
}

// visit shows a panel in place of any like it, so that the way back does not grow with each look.
func (m *model) visit(shown panel.Panel) {
	isLike := func(view ui.View) bool {
		other, isPanel := view.(panel.Panel)
		return isPanel && other.Kind() == shown.Kind()
	}
	if like := slices.IndexFunc(m.stack, isLike); like >= 0 {
		m.report(m.closeFrom(like))
	}
	m.push(shown)
}

// pop closes the active view. Closing the last one quits.
func (m *model) pop() {
	switch last := len(m.stack) - 1; {
	case m.inPane:
		m.report(m.closePane())
	case last == 0:
		m.take(ui.Load(tea.Quit))
	default:
		m.report(m.closeFrom(last))
	}
}

// closeFrom closes a view of the stack, and all above it.
func (m *model) closeFrom(first int) (err error) {
	for _, view := range m.stack[first:] {
		if diff, isDiff := view.(*diffview.View); isDiff {
			err = errors.Join(err, diff.Leave())
		}
	}
	m.stack = slices.Delete(m.stack, first, len(m.stack))
	return err
}

// back is pop, except that it leaves the pane open where there is room, and never quits.
func (m *model) back() {
	switch {
	case m.inPane && m.isSplit():
		m.inPane = false
	case m.inPane || len(m.stack) > 1:
		m.pop()
	}
}

// togglePane goes to the code pane, and from within it closes it.
func (m *model) togglePane() {
	switch {
	case m.inPane:
		m.pop()
	case m.pane == nil:
		m.pane, m.inPane = pane.New(), true
		m.take(m.pane.Init(&m.state))
	default:
		m.inPane = true
	}
}

func (m *model) closePane() error {
	open := m.pane
	if open == nil {
		return nil
	}
	m.pane, m.inPane = nil, false
	return open.Close()
}
