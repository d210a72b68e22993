package tui

import (
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const errNoWorkspace = ui.Refusal("Open a workspace first.")

// execute carries out a request, and tells the user and the views what came of it.
func (m *model) execute(request action.Request) error {
	if m.state.Workspace == nil {
		return errNoWorkspace
	}
	request.Now = m.now
	receipt, err := action.Execute(m.state.Workspace, request)
	if err != nil {
		m.refresh() // Whatever it was refused for is shown beside the reason.
		return err
	}
	if receipt.Changed {
		m.now = m.now && len(receipt.Deliveries) == 0
		m.sight.Show(receipt.After, slices.Concat(receipt.Event.IDs, receipt.Event.Related)...)
		m.shown = (&workspace.Snapshot{Workspace: receipt.After, Commit: receipt.Commit}).Edition()
	}
	m.refresh()
	m.tellReceipt(receipt)
	m.state.ReleaseKeys()
	m.broadcast(ui.Done{Request: request, Receipt: receipt})
	return nil
}

// tellReceipt says what happened and how the writers will hear, with as much of the title as the line has room for.
func (m *model) tellReceipt(receipt action.Receipt) {
	rest := receipt.WhoHears()
	if len(receipt.Deliveries) > 0 {
		rest = m.describe(receipt.Deliveries...)
	}
	if rest != "" && receipt.Happened(0) != "" {
		rest = separator + rest
	}
	room := m.width - ui.Width(margin+receipt.Happened(0)+rest+" “” ")
	m.say(strings.Join(append([]string{receipt.Happened(room) + rest}, receipt.Warnings...), "\n"))
	failed := func(delivery writers.Delivery) bool { return delivery.Failure != "" }
	if len(receipt.Warnings) > 0 || slices.ContainsFunc(receipt.Deliveries, failed) {
		m.warn(m.notice.text)
	}
}

// describe says how writers will hear, and remembers one that is not running for the key that starts it.
func (m *model) describe(deliveries ...writers.Delivery) string {
	sentences := make([]string, len(deliveries))
	for i, delivery := range deliveries {
		if sentences[i] = m.state.Describe(delivery); delivery.Status == writers.NotRunning {
			m.missed = delivery.Writer
		}
	}
	return strings.Join(sentences, " ")
}
