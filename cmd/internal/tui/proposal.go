package tui

import (
	"errors"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
)

// checkProposalShown refuses a decision until the user can have seen the diff, and scrolls to one that is out of sight.
func (m *model) checkProposalShown(heading review.Heading) error {
	proposal := m.state.ProposalReview(heading)
	if m.state.Clock.VisibleLongEnough(proposal.Shown) {
		return nil
	}
	if proposal.Shown.IsZero() && m.active().Scope() != keys.Diff || m.inPane {
		m.reveal(ui.Reveal{ID: heading.ID(), Proposal: true})
	}
	return ui.Refusal("Nothing was applied or rejected: read the change first.")
}

// tick leaves a file of a proposal out, or puts it back. The ticks are kept with the heading's draft.
func (m *model) tick(heading review.Heading, file string) error {
	proposal := m.state.ProposalReview(heading)
	switch {
	case proposal == nil:
		return ui.Refusal("There is no proposal to decide on here.")
	case file == "" || proposal.Shown.IsZero():
		return ui.Refusal("Move onto one of the proposal's files first.")
	}
	proposal.Toggle(file)
	request := action.Request{Name: action.Apply, ID: heading.ID(), Seen: action.Seen{heading.Version()}}
	draft, err := m.drafts().For(request)
	if err != nil {
		return err
	}
	if draft.Request.Text == "" {
		draft.Request = request
	}
	draft.Request.Name, draft.Request.Only = action.Apply, proposal.Only
	_, err = m.drafts().Keep(draft, draft.Request.Text)
	return errors.Join(err, m.readDrafts())
}

// askForNote opens the heading's draft, which Enter then keeps for the decision and does not send.
func (m *model) askForNote(heading review.Heading) error {
	request := action.Request{Name: action.Answer, ID: heading.ID()}.SeenAs(m.sight.Versions())
	err := m.askFor(action.Offer{Ask: "Note", Request: request})
	m.prompt.isNote = true
	return err
}
