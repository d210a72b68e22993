package action

import (
	"cmp"
	"context"
	"fmt"

	"git-ws/review"
	"git-ws/review/team/forge"
	"git-ws/review/team/pulls"
	"git-ws/review/workspace"
)

// PushPR posts what [PreviewPush] showed, and waits for the forge. PickPR chooses words for it.
const (
	PushPR Name = "pr-push"
	PickPR Name = "pr-pick"
)

// Posting is what a push would do.
type Posting struct {
	URL string `json:"url"`
	// As is the account that it would be posted by, and Commit the pull request's head.
	As     string              `json:"as"`
	Commit review.Hash         `json:"commit"`
	Digest review.ChangeDigest `json:"digest"`
	Parts  []pulls.Part        `json:"parts"`
	// Warnings say what is left out, and why.
	Warnings []string `json:"warnings"`
	// Offers post just that: with no verdict, if there is anything to post, and with each that the user can give.
	Offers Offers `json:"offers"`

	draft pulls.Draft
}

// PreviewPush reads the pull request, and says what it lacks.
func PreviewPush(ctx context.Context, ws *workspace.Workspace) (Posting, error) {
	draft, err := pulls.Preview(ctx, ws, pulls.Connect)
	if err != nil {
		return Posting{}, err
	}
	posting := Posting{
		URL: draft.Pull.URL, As: draft.Pull.Viewer.Login, Commit: review.Hash(draft.Pull.Head.Commit), Digest: draft.Digest(),
		Parts: append([]pulls.Part{}, draft.Parts...), Warnings: append([]string{}, draft.Warnings...), Offers: Offers{}, draft: draft,
	}
	for _, verdict := range []forge.Verdict{forge.Commented, forge.Approved, forge.ChangesRequested} {
		if offer, isAnything, refused := posting.Offer(verdict); isAnything && refused == nil {
			posting.Offers = append(posting.Offers, offer)
		}
	}
	return posting, nil
}

// Offer posts the preview with a verdict, and reports whether that would do anything. It refuses one that the user cannot give.
func (p Posting) Offer(verdict forge.Verdict) (_ Offer, isAnything bool, _ error) {
	label := map[forge.Verdict]string{forge.Commented: "Post", forge.Approved: "Post and approve", forge.ChangesRequested: "Post and request changes"}[verdict]
	if len(p.Parts) == 0 && verdict != forge.Commented {
		label = map[forge.Verdict]string{forge.Approved: "Approve", forge.ChangesRequested: "Request changes"}[verdict]
	}
	offer := Offer{
		Key: Key(PushPR), Label: label, Rank: Usual, Request: Request{Name: PushPR, Digest: p.Digest, Verdict: verdict},
		Confirm: fmt.Sprintf("%s on #%d as %s?", label, p.draft.Pull.Number, p.As),
	}
	return offer, len(p.Parts) > 0 || verdict != forge.Commented && !p.draft.HasVerdict(verdict), p.draft.CheckVerdict(verdict)
}

func pushPR(c *call) error {
	if c.Digest == "" {
		return review.BadInputf("%s needs the digest of the preview that you saw, or %q.", c.Name, review.AnyVersion)
	}
	pushed, err := pulls.Push(context.Background(), c.ws, pulls.Connect, c.Digest, cmp.Or(c.Verdict, forge.Commented))
	if err != nil {
		return err
	}
	c.receipt.Said, c.receipt.Warnings = pushed.String(), pushed.Warnings
	return nil
}

func offerPick(heading review.Heading) []Offer {
	if !heading.CanBePicked() {
		return nil
	}
	return []Offer{toggle(heading.IsToPost(), "Pick to post", "Keep private").ranked(Usual, true)}
}
