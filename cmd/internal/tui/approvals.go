package tui

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/code"
	"git-ws/review/workspace"
)

// approvals are a workspace's, as they were last compared with the change.
type approvals struct {
	of  workspace.Name
	all []code.Approval
}

// compareApprovals reads the change in the background, since it can be large.
func (m *model) compareApprovals() {
	if repo, snapshot, name := m.state.Repo, m.state.Snapshot, m.state.Status.Name; m.state.Status.Counts.Approvals == 0 && !m.comparing.isRunning {
		m.approvals = approvals{}
	} else if m.comparing.start() {
		m.take(ui.Load(func() tea.Msg { return approvals{name, code.Approvals(repo, snapshot)} }))
	}
}

func (m *model) takeApprovals(compared approvals) {
	if m.approvals = compared; m.comparing.finish() {
		m.compareApprovals()
	}
}

// approved says in the header who has approved the change.
func (m *model) approved() (words string) {
	if m.approvals.of != m.state.Status.Name {
		return ""
	}
	for _, approval := range m.approvals.all {
		look := ui.Yellow
		if approval.IsCurrent() {
			look = ui.Green
		}
		words += look.Text(" " + approval.Brief() + " ")
	}
	return words
}
