package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

// switched says that starting or stopping a writer has come to an end.
type switched struct {
	writer  review.WriterName
	receipt action.Receipt
	err     error
}

// resume starts the writer that is plainly meant, and otherwise lets the user pick.
func (m *model) resume() error {
	listed, err := m.state.Writers()
	if err != nil {
		return err
	}
	for _, isMeant := range []func(writers.WriterInfo) bool{
		func(writer writers.WriterInfo) bool { return writer.Name == m.missed },
		writers.WriterInfo.IsStuck,
		func(writers.WriterInfo) bool { return m.state.Running() == 0 },
	} {
		meant := slices.DeleteFunc(slices.Clone(listed), func(writer writers.WriterInfo) bool {
			return writer.Activity != writers.Gone || !writer.Runnable || !isMeant(writer)
		})
		if len(meant) == 1 {
			m.switchWriter(action.Request{Name: action.Start, Writer: meant[0].Name})
			return nil
		}
	}
	m.visit(panel.Writers())
	return nil
}

// switchWriter starts or stops a writer in the background, since an agent may take seconds to end.
func (m *model) switchWriter(request action.Request) {
	ws, name := m.state.Workspace, request.Writer
	if m.switching[name] != "" {
		return // The footer says what is under way.
	}
	m.switching[name] = request.Progress()
	m.take(ui.Load(func() tea.Msg {
		receipt, err := action.Execute(ws, request)
		return switched{name, receipt, err}
	}))
}

func (m *model) finishSwitch(result switched) {
	delete(m.switching, result.writer)
	m.refresh()
	m.say(result.receipt.Said)
	m.reportStuck(func(writer writers.WriterStatus) bool { return writer.Name == result.writer })
	m.report(result.err)
}

// reportStuck gives in full the cause that holds up a writer, of which the header has room for a few words.
func (m *model) reportStuck(isNews func(writers.WriterStatus) bool) {
	for _, writer := range m.state.Status.Writers {
		if writer.Trouble == "" || !isNews(writer) {
			continue
		}
		var way string
		switch {
		case m.active().Scope() == keys.Writers: // The keys there are for the writer under the cursor.
		case writer.Activity == writers.Gone:
			m.missed, way = writer.Name, " ("+m.state.Keys.Key(keys.Start)+" starts it again)"
		default:
			way = " (" + m.state.Keys.Key(keys.Writer) + " shows its output)"
		}
		m.warn(fmt.Sprintf("%s is stuck%s: %s", writer.Name, way, writer.Trouble))
	}
}

// showPermission opens the request that waits here, or else goes to a workspace in which one does.
func (m *model) showPermission() error {
	switch {
	case len(m.state.Status.Asking()) > 0:
		m.visit(panel.Permission(""))
	case len(m.elsewhere) == 0:
		m.say("No permission request waits.")
	default:
		if err := m.switchTo(m.elsewhere[0]); err != nil {
			return err
		}
		if len(m.state.Status.Asking()) == 0 { // It is in a terminal of its own, as the panel says.
			m.visit(panel.Writers())
			return nil
		}
		m.visit(panel.Permission(""))
	}
	return nil
}
