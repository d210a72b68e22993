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

// compareApprovals reads the change aside from the keys, since it can be large. One reading runs at a time.
func (m *model) compareApprovals() {
	switch repo, snapshot, name := m.state.Repo, m.state.Snapshot, m.state.Status.Name; {
	case m.comparing:
		m.compareAgain = true
	case m.state.Status.Counts.Approvals == 0:
		m.approvals = approvals{}
	default:
		m.comparing = true
		m.take(ui.Load(func() tea.Msg { return approvals{name, code.Approvals(repo, snapshot)} }))
	}
}

func (m *model) takeApprovals(compared approvals) {
	again := m.compareAgain
	if m.approvals, m.comparing, m.compareAgain = compared, false, false; again {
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
