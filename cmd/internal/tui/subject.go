package tui

import (
	"errors"
	"slices"

	"git-ws/review"
	"git-ws/review/action"
)

const subjectLabel = "New subject"

// askForSubject opens a prompt for a subject, on the code under the cursor if there is any.
// With no code and no draft of its own, it goes on with a draft whose heading is gone.
func (m *model) askForSubject() error {
	request := action.Request{Name: action.Raise, Code: m.focus().Code}
	err := m.askFor(action.Offer{Ask: subjectLabel, Request: request})
	p := m.prompt
	if orphan := slices.IndexFunc(m.state.Drafts, m.isOrphan); orphan >= 0 && p.field.text() == "" && request.Code == nil {
		m.goOnWith(p, m.state.Drafts[orphan])
	}
	var writersErr error
	p.writers, writersErr = m.writerNames()
	return errors.Join(err, writersErr)
}

func (m *model) writerNames() (names []review.WriterName, _ error) {
	writers, err := m.state.Writers()
	for _, writer := range writers {
		names = append(names, writer.Name)
	}
	return names, err
}

// nextWriter makes a subject one for each writer in turn, and then for any again.
func (p *prompt) nextWriter() {
	all := append([]review.WriterName{""}, p.writers...)
	p.request.Writer = all[(slices.Index(all, p.request.Writer)+1)%len(all)]
}
