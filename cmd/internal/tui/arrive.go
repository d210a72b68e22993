package tui

import (
	"errors"

	"git-ws/cmd/internal/tui/outline"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// arrive shows the workspace that is meant, or else a way to one.
func (m *model) arrive(name string) error {
	ws, err := m.state.Repo.Select(name)
	_, unchosen := errors.AsType[*workspace.UnchosenError](err)
	switch {
	case err == nil:
		return m.enter(ws)
	case len(m.stack) > 0 && (unchosen || errors.Is(err, workspace.ErrNoWorkspace)):
		// The user has been asked already.
	case unchosen:
		m.reset(panel.Picker())
	case errors.Is(err, workspace.ErrNoWorkspace):
		m.reset(panel.Welcome(err))
	default:
		return err
	}
	return nil
}

// switchTo enters a workspace, and makes it the one that commands in this worktree mean.
func (m *model) switchTo(name workspace.Name) error {
	ws, err := m.state.Repo.Select(string(name))
	if err != nil {
		return err
	}
	if err := m.enter(ws); err != nil {
		return err
	}
	m.state.HoldKeys()
	return ws.Choose()
}

func (m *model) enter(ws *workspace.Workspace) (err error) {
	if m.openedOn, err = m.state.Repo.Git().WorkBranch(); err != nil {
		return err
	}
	if err := m.read(ws); err != nil {
		return err
	}
	m.trouble, m.prompt, m.confirm, m.missed = nil, nil, nil, ""
	m.sight, m.shown = screen.Sight{Clock: m.state.Clock}, m.state.Snapshot.Edition()
	m.sight.Show(m.state.Snapshot.Workspace)
	m.state.Forget()
	m.report(m.readDrafts())
	m.reset(outline.New())
	m.take(m.caller.Changed(&m.state))
	m.reportStuck(func(writers.WriterStatus) bool { return true })
	m.recallDraft()
	return nil
}
