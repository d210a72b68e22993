package tui

import (
	"errors"
	"fmt"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// decide applies the ticked files of a proposal, or rejects it, once the user can have seen its diff.
func (m *model) decide(id review.ID, proposalReview *ui.ProposalReview, apply bool) error {
	if !ui.VisibleLongEnough(proposalReview.Shown) {
		why := "its diff had not been shown yet"
		if proposalReview.Replaced {
			why = "the writer has replaced it"
		}
		return fmt.Errorf("the proposal is neither applied nor rejected: %s. Read it here or with %s, then decide", why, m.state.Keys.Key(keys.ShowDiff))
	}
	act := review.Decide{ID: id, Patch: proposalReview.Patch, Decision: review.Rejected, Note: proposalReview.Note}
	ticked := proposalReview.Ticked()
	if !apply || len(ticked) == 0 {
		return m.do(act, m.sight())
	}
	act.Decision = review.Applied
	return m.write(act, func(ws *workspace.Workspace) (action.Result, error) {
		return action.DoApply(ws, action.Choice{ID: id, Patch: proposalReview.Patch, Only: ticked, Note: proposalReview.Note}, m.urgency)
	})
}

// fillIn ticks the file under the cursor, or asks for the note.
func (m *model) fillIn(heading review.Heading, action keys.Action, file string) error {
	switch proposalReview := m.state.ProposalReview(heading); {
	case proposalReview == nil:
		return errors.New("there is no proposal to decide on here")
	case action == keys.Note:
		m.ask(ui.Ask{Label: "Note for the writer", Text: proposalReview.Note, Draft: "note-" + string(heading.ID()), Submit: func(text string) ui.Request {
			proposalReview.Note = strings.TrimSpace(text)
			return ui.Say{Text: "The note is sent when you apply or reject."}
		}})
	case file == "":
		return errors.New("move onto one of the proposal's files first")
	default:
		proposalReview.Toggle(file)
	}
	return nil
}

// askToRevert asks first, since a reverted proposal cannot be applied again.
func (m *model) askToRevert(heading review.Heading) error {
	if !heading.ProposalStatus().CanRevert() {
		return errors.New("there is no applied proposal here")
	}
	m.take(ui.Confirm{Question: view.AskToRevert(heading), Then: ui.Revert{ID: heading.ID()}})
	return nil
}
