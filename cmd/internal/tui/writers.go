package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/writers"
)

// switched says that starting or stopping a writer has come to an end.
type switched struct {
	writer review.WriterName
	// outcome is what to say if nothing has gone wrong.
	outcome string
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
			m.start(ui.Start{Writer: meant[0].Name})
			return nil
		}
	}
	m.visit(panel.Writers())
	return nil
}

func (m *model) start(request ui.Start) {
	ws, name := m.state.Workspace, request.Writer
	m.switchWriter(name, "Starting %s…", "%s is running.", func() error {
		if !request.Fresh {
			return writers.Start(ws, name)
		}
		if _, err := writers.Stop(ws, name); err != nil {
			return err
		}
		return writers.Start(ws, name, "--fresh")
	})
}

func (m *model) stop(name review.WriterName) {
	ws := m.state.Workspace
	m.switchWriter(name, "Stopping %s…", "%s has stopped.", func() error {
		_, err := writers.Stop(ws, name)
		return err
	})
}

// switchWriter starts or stops a writer in the background, since an agent may take seconds to end.
func (m *model) switchWriter(name review.WriterName, during, after string, work func() error) {
	if earlier, isBusy := m.switching[name]; isBusy {
		m.say(earlier)
		return
	}
	m.switching[name] = fmt.Sprintf(during, name)
	m.say(m.switching[name])
	m.run(ui.Load(func() tea.Msg { return switched{name, fmt.Sprintf(after, name), work()} }))
}

func (m *model) finishSwitch(result switched) {
	delete(m.switching, result.writer)
	m.refresh()
	m.say(result.outcome)
	m.tellTrouble(func(writer writers.WriterStatus) bool { return writer.Name == result.writer })
	m.report(result.err)
}

// tellTrouble gives in full the cause that holds up a writer, of which the header has room for a few words.
func (m *model) tellTrouble(isNews func(writers.WriterStatus) bool) {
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

// permit answers a request, and closes its view unless another waits.
func (m *model) permit(answer ui.Permit) error {
	writer, err := writers.Permit(m.state.Workspace, answer.Request.ID, answer.Verdict)
	m.refresh()
	if err != nil {
		return err
	}
	if len(m.state.Asking()) == 0 {
		m.pop()
	}
	const longest = 60
	m.say(fmt.Sprintf("%s %s for %s.", answer.Verdict, review.Shorten(answer.Request.Call, longest), writer))
	return nil
}
