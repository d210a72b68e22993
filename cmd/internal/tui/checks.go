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

// judging says that the checks are being compared with the code, and that something has happened since that began.
type judging struct {
	runs, again bool
	// last is the workspace whose checks the state has.
	last workspace.Name
}

// judgeChecks reads the working tree aside from the keys. One reading runs at a time.
func (m *model) judgeChecks() {
	ws, snapshot := m.state.Workspace, m.state.Snapshot
	if m.judging.last != ws.Name() {
		m.state.Checks, m.judging.last = nil, ws.Name()
	}
	if m.judging.runs {
		m.judging.again = true
	} else if len(m.state.Checks) > 0 || checks.Any(ws, snapshot) {
		m.judging.runs = true
		m.take(ui.Load(func() tea.Msg {
			results, err := checks.Results(ws, snapshot)
			return judgedChecks{ws.Name(), results, err}
		}))
	}
}

func (m *model) takeChecks(judged judgedChecks) {
	if judged.of == m.judging.last {
		m.state.Checks = judged.results
		m.report(judged.err)
		m.broadcast(ui.ChecksChanged{})
	}
	again := m.judging.again
	if m.judging.runs, m.judging.again = false, false; again {
		m.judgeChecks()
	}
}
