package action

import (
	"git-ws/review"
	"git-ws/review/view"
)

// OfferToComment takes a comment on some lines of a plan, as it is now.
func OfferToComment(plan review.Heading, lines review.Lines) Offer {
	request := Request{Name: Comment, ID: plan.ID(), Seen: Seen{plan.Version()}, Line: lines.First, EndLine: lines.Last}
	return Offer{Key: "answer", Label: "Comment", Rank: Usual, Request: request, Ask: "Comment on " + view.LinesName(lines)}
}
