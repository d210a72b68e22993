package action

import (
	"fmt"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/workspace"
)

// approve records the user's approval of the change under review, unless that is no longer the one that they saw.
func approve(c *call) error {
	if c.Undo {
		return c.commit(review.Unapprove{})
	}
	if c.Digest == "" {
		return review.BadInputf("%s needs the digest of the change that you saw, or %q.", c.Name, review.AnyVersion)
	}
	live, content, err := toApprove(c.ws.Repo(), c.snapshot)
	if err != nil {
		return err
	}
	if c.Digest != AnyChange && c.Digest != content.Digest {
		return &review.Refusal{Reason: review.Unseen, Message: "The change has moved on since you saw it, so nothing was approved. Read it again."}
	}
	change, err := live.ToApprove(c.ws.Repo(), content)
	if err != nil {
		return err
	}
	if live.Note != "" {
		c.warn(live.Note)
	}
	return c.commit(review.Approve{Change: change, Digest: content.Digest, Text: c.Text})
}

// AnyChange stands in for the digest of a change that was never shown, as in a script.
const AnyChange = review.ChangeDigest(review.AnyVersion)

func toApprove(repo *workspace.Repo, snapshot *workspace.Snapshot) (live code.Live, content code.Content, err error) {
	if live, err = code.ReviewIn(repo, snapshot); err != nil {
		return live, content, err
	}
	if content, err = code.ContentOf(repo, live.Change); err == nil && content.Files == 0 {
		err = review.BadInputf("The change under review, %s, is empty, so there is nothing to approve. Choose another with `git ws review REVSPEC`.", live.Label())
	}
	return live, content, err
}

// OfferToApprove approves the change under review as it is now, or withdraws the user's approval if that is of the same.
// A screen that has drawn the change puts the digest of what it drew in the request.
func OfferToApprove(repo *workspace.Repo, snapshot *workspace.Snapshot) (Offer, error) {
	if code.HasApproved(snapshot.User(), code.Approvals(repo, snapshot)) {
		return Offer{Key: "approve", Label: "Withdraw approval", Request: Request{Name: Approve, Undo: true}, Confirm: "Withdraw your approval of the change?"}, nil
	}
	live, content, err := toApprove(repo, snapshot)
	confirm := fmt.Sprintf("Approve the change %s (%s) as it stands?", live.Label(), review.Count(content.Files, "file"))
	return Offer{Key: "approve", Label: "Approve", Request: Request{Name: Approve, Digest: content.Digest}, Confirm: confirm}, err
}
