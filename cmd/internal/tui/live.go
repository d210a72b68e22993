package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// changed says that a workspace, a writer or away may have changed.
type changed struct{}

// observe sends [changed] for as long as the context lasts. What happens while the program is busy comes as one.
func observe(ctx context.Context, repo *workspace.Repo, send func(tea.Msg)) {
	pending, failed := writers.NewSignal(), make(chan error, 1)
	go func() { failed <- writers.Observe(ctx, repo, pending.Raise) }()
	for {
		select {
		case <-pending:
			send(changed{})
		case err := <-failed:
			send(ui.Fail{Err: fmt.Errorf("changes by others will not show until you start again: %w", err)})
			return
		}
	}
}

// refresh catches up with the workspace.
func (m *model) refresh() {
	if m.state.Workspace == nil {
		if m.prompt == nil { // It would close under the user's fingers.
			m.report(m.arrive(""))
		}
		m.broadcast(ui.Changed{})
		return
	}
	listed := m.state.Status.Writers
	m.trouble = m.read(m.state.Workspace)
	if unknown, isGone := errors.AsType[*workspace.UnknownError](m.trouble); isGone {
		m.followRename(unknown.Others)
	}
	if m.trouble != nil {
		m.notice = notice{} // It would hide the trouble until the next key.
	}
	if now := m.state.Snapshot; now.Edition() != m.shown {
		m.sight.Show(now.Workspace)
		m.shown = now.Edition()
	}
	m.report(m.readDrafts())
	m.compareApprovals()
	m.judgeChecks()
	m.reportStuck(func(writer writers.WriterStatus) bool {
		return !slices.ContainsFunc(listed, func(was writers.WriterStatus) bool { return was.Name == writer.Name && was.Trouble == writer.Trouble })
	})
	m.broadcast(ui.Changed{})
	m.take(m.caller.Changed(&m.state))
}

// read makes a workspace the present one, as it is now. If that fails, the state stays as it was.
func (m *model) read(ws *workspace.Workspace) error {
	snapshot, err := ws.Read()
	if err != nil {
		return err
	}
	header, err := screen.ReadHeader(ws, snapshot, m.openedOn)
	if err == nil {
		m.state.Workspace, m.state.Snapshot, m.state.Status = ws, snapshot, header.Status
		m.away, m.standing, m.elsewhere = header.Away, header.Standing, header.Elsewhere
	}
	return err
}

// followRename goes on in whichever of the others is the workspace that has gone.
func (m *model) followRename(others []workspace.Name) {
	for _, name := range others {
		if ws := m.state.Repo.Workspace(name); hasCommit(ws, m.state.Snapshot.Commit) {
			m.trouble = m.read(ws)
			m.say("This workspace has been renamed to " + string(name) + ".")
			return
		}
	}
}

// hasCommit reports whether a commit is among a workspace's last few.
func hasCommit(ws *workspace.Workspace, commit review.Hash) bool {
	left := 20
	for moment, err := range ws.History() {
		if left--; err != nil || left < 0 {
			break
		}
		if moment.Commit == commit {
			return true
		}
	}
	return false
}
