package web

import (
	"errors"

	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/action"
	reviewcode "git-ws/review/code"
	"git-ws/review/view"
)

// decisionButtons take the place of yes and no. The page adds the ticked files and the note to their requests.
func decisionButtons(question review.Heading) []button {
	return []button{
		on(question, "Apply", keys.Yes, request{Act: "apply"}).primary(true),
		on(question, "Reject", keys.No, request{Act: "reject"}),
	}
}

func revertButton(question review.Heading) button {
	revert := on(question, "Revert", keys.Revert, request{Act: "revert"})
	revert.Confirm = view.AskToRevert(question)
	return revert
}

// apply takes the patch from the version of the question that was shown, so no other can be applied.
func (v *visit) apply(req request) (action.Result, error) {
	if len(req.Ticked) == 0 { // To a Choice, no files would mean all of them.
		req.Act = "reject"
		return v.commit(req)
	}
	question, err := v.snapshot.GetAsSeen(req.ID, req.Version)
	if err != nil {
		return action.Result{}, err
	}
	carried := question.Proposal()
	if carried == nil {
		return action.Result{}, badRequestError{errors.New("that heading proposes no change")}
	}
	return action.DoApply(v.ws, action.Choice{ID: req.ID, Patch: carried.Patch, Only: req.Ticked, Note: req.Text}, req.Now)
}

func (v *visit) revert(req request) (action.Result, error) {
	if _, err := v.snapshot.GetAsSeen(req.ID, req.Version); err != nil {
		return action.Result{}, err
	}
	return action.DoRevert(v.ws, req.ID, req.Now)
}

func (v *visit) proposed(carried *review.Proposal) ([]reviewcode.ProposedFile, error) {
	return reviewcode.Proposed(v.Repo, carried)
}
