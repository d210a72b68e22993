package action

import (
	"git-ws/review"
	"git-ws/review/view"
)

// apply takes the patch from the version of the question that was checked, so that no other can be applied.
func apply(c *call) error {
	if c.Only != nil && len(c.Only) == 0 {
		return reject(c)
	}
	question, err := c.snapshot.Find(c.ID)
	if err != nil {
		return err
	}
	choice := Choice{ID: c.ID, Only: c.Only, Note: c.Text}
	if carried := question.Top().Proposal(); carried != nil {
		choice.Patch = carried.Patch
	}
	return c.record(DoApply(c.ws, choice, c.urgency()))
}

func reject(c *call) error {
	return c.commit(review.Decide{ID: c.ID, Decision: review.Rejected, Note: c.Text})
}

func revert(c *call) error {
	result, err := DoRevert(c.ws, c.ID, c.urgency())
	result.Changed = result.Changed || err == nil // The files did, even if its question is gone.
	return c.record(result, err)
}

func offerApply(h review.Heading) []Offer {
	return offerIf(h.AsksToApply(), Offer{Key: "yes", Label: "Apply", Rank: Primary, TakesText: true})
}

func offerReject(h review.Heading) []Offer {
	return offerIf(h.AsksToApply(), Offer{Key: "no", Label: "Reject", Rank: Usual, TakesText: true})
}

func offerRevert(h review.Heading) []Offer {
	return offerIf(h.ProposalStatus().CanRevert(), Offer{Label: "Revert", Rank: Usual, Confirm: view.AskToRevert(h)})
}
