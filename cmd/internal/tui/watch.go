package tui

import (
	"slices"

	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/ui"
)

// watchTree follows the working tree for as long as a diff is open, or a check could go stale. It starts once that has been read, so as not to hold it up.
func (m *model) watchTree() {
	isOpen := len(m.state.Checks) > 0 || slices.ContainsFunc(m.stack, func(view ui.View) bool {
		diff, isDiff := view.(*diffview.View)
		return isDiff && diff.IsLoaded()
	})
	switch {
	case isOpen == m.watching:
	case isOpen:
		m.take(m.watch.Start(m.state.Repo))
	default:
		m.report(m.watch.Stop())
	}
	m.watching = isOpen
}

// takeWatched tells the views of a change to the working tree, if it is the program's own watch that reports it.
func (m *model) takeWatched(msg ui.Watched) {
	wasPartial := m.watch.Partial
	next, isOwn := m.watch.Take(msg)
	if !isOwn {
		m.broadcast(msg)
		return
	}
	if m.watch.Partial && !wasPartial {
		m.say("The working tree has too many directories to watch, so some edits show only when the terminal regains focus.")
	}
	m.treeChanged()
	m.take(next)
}

func (m *model) treeChanged() {
	for _, view := range slices.Clone(m.stack) {
		m.take(view.Update(&m.state, ui.TreeChanged{}))
	}
	m.compareApprovals()
	if m.state.Workspace != nil {
		m.judgeChecks()
	}
}
