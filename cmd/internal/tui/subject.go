package tui

import (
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
	return err
}

func (m *model) writerNames() (names []review.WriterName, _ error) {
	writers, err := m.state.Writers()
	for _, writer := range writers {
		names = append(names, writer.Name)
	}
	return names, err
}

// nextRecipient makes a subject one for each writer in turn, then a note for people, and then one for any writer again.
func (m *model) nextRecipient(p *prompt) error {
	writers, err := m.writerNames()
	if err != nil {
		return err
	}
	all, err := action.Recipients(m.state.Workspace, writers)
	p.request = p.request.For(all[(slices.Index(all, action.RecipientOf(p.request))+1)%len(all)])
	return err
}
