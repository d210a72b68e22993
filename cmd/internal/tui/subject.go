package tui

import (
	"slices"

	"git-ws/review/action"
	"git-ws/review/writers"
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

// nextRecipient makes a subject one for each writer in turn, then a note for people, and then one for any writer again.
func (m *model) nextRecipient(p *prompt) error {
	listed, err := m.state.Writers()
	if err != nil {
		return err
	}
	all, err := action.Recipients(m.state.Workspace, writers.NamesOf(listed))
	p.request = p.request.For(all[(slices.Index(all, action.RecipientOf(p.request))+1)%len(all)])
	return err
}
