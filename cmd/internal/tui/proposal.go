package tui

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// decide applies the ticked files of a proposal, or rejects it, once the user can have seen its diff.
func (m *model) decide(id review.ID, ballot *ui.Ballot, apply bool) error {
	if !ui.HasSunkIn(ballot.Shown) {
		why := "its diff had not been shown yet"
		if ballot.Replaced {
			why = "the writer has replaced it"
		}
		return fmt.Errorf("the proposal is neither applied nor rejected: %s. Read it here or with %s, then decide", why, m.state.Keys.Key(keys.ShowDiff))
	}
	act := review.Decide{ID: id, Patch: ballot.Patch, Decision: review.Rejected, Note: ballot.Note}
	ticked := ballot.Ticked()
	if !apply || len(ticked) == 0 {
		return m.do(act, m.sight())
	}
	act.Decision = review.Applied
	return m.write(act, func(ws *workspace.Workspace) (workspace.Result, error) {
		return ws.Apply(workspace.Choice{ID: id, Patch: ballot.Patch, Only: ticked, Note: ballot.Note}, m.urgency)
	})
}

// fillIn ticks the file under the cursor, or asks for the note.
func (m *model) fillIn(heading review.Heading, action keys.Action, file string) error {
	switch ballot := m.state.Ballot(heading); {
	case ballot == nil:
		return errors.New("there is no proposal to decide on here")
	case action == keys.Note:
		m.ask(ui.Ask{Label: "Note for the writer", Text: ballot.Note, Draft: "note-" + string(heading.ID()), Submit: func(text string) tea.Msg {
			ballot.Note = strings.TrimSpace(text)
			return ui.Say{Text: "The note is sent when you apply or reject."}
		}})
	case file == "":
		return errors.New("move onto one of the proposal's files first")
	default:
		ballot.Toggle(file)
	}
	return nil
}

// askToRevert asks first, since a reverted proposal cannot be applied again.
func (m *model) askToRevert(heading review.Heading) error {
	if !heading.ProposalStatus().CanRevert() {
		return errors.New("there is no applied proposal here")
	}
	m.take(ui.Confirm{Question: view.AskToRevert(heading), Then: review.Revert{ID: heading.ID()}})
	return nil
}
