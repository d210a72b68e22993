package tui

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/checks"
	"git-ws/review/workspace"
)

// judgedChecks are a workspace's checks, as they were last compared with the code.
type judgedChecks struct {
	of      workspace.Name
	results []checks.Result
	err     error
}

// judgeChecks reads the working tree in the background.
func (m *model) judgeChecks() {
	ws, snapshot := m.state.Workspace, m.state.Snapshot
	if m.checksOf != ws.Name() {
		m.state.Checks, m.checksOf = nil, ws.Name()
	}
	if (m.judging.isRunning || len(m.state.Checks) > 0 || checks.Any(ws, snapshot)) && m.judging.start() {
		m.take(ui.Load(func() tea.Msg {
			results, err := checks.Results(ws, snapshot)
			return judgedChecks{ws.Name(), results, err}
		}))
	}
}

func (m *model) takeChecks(judged judgedChecks) {
	if judged.of == m.checksOf {
		m.state.Checks = judged.results
		m.report(judged.err)
		m.broadcast(ui.ChecksChanged{})
	}
	if m.judging.finish() {
		m.judgeChecks()
	}
}
