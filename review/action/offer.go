package action

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"git-ws/review"
	"git-ws/review/view"
)

// Key names the row of the key table that picks an offer. It is the request's name, unless the offer says otherwise.
type Key string

// Rank says how much room a screen gives an offer.
type Rank int

// The ranks. A footer has room for the first two, and a page puts the last in a menu.
const (
	Primary Rank = iota + 1
	Usual
	Other
	Rare
)

// Offer is a request that can be made now, as a screen puts it to the user.
type Offer struct {
	Key   Key    `json:"key"`
	Label string `json:"label"`
	Rank  Rank   `json:"rank"`
	// Request is ready to send. It names the version of the heading that the offer was made on.
	Request Request `json:"request"`
	// Ask, if set, labels a field for the request's text, which starts as the request has it. Choices are texts to pick from.
	Ask     string   `json:"ask,omitempty"`
	Choices []string `json:"choices,omitempty"`
	// TakesText means that whatever the user has typed on the heading goes with the request.
	TakesText bool `json:"takes_text,omitempty"`
	// Confirm, if set, is a question that needs a yes first.
	Confirm string `json:"confirm,omitempty"`
}

// Offers are the requests that can be made, in the order in which to show them.
type Offers []Offer

// offering has the rows of the table that are offered on a heading.
var offering = sync.OnceValue(func() []Entry {
	return slices.DeleteFunc(Table(), func(entry Entry) bool { return entry.offers == nil })
})

// OffersOn returns what a heading or an entry allows. Writers are those that a question could be assigned to.
func OffersOn(heading review.Heading, writers []review.WriterName) Offers {
	return slices.Collect(EachOfferOn(heading, heading.Version(), writers))
}

// EachOfferOn is [OffersOn] for a heading whose version is known. An offer is large, and a list asks for those of thousands of headings.
func EachOfferOn(heading review.Heading, version review.Digest, writers []review.WriterName) iter.Seq[Offer] {
	return func(yield func(Offer) bool) {
		id, seen := heading.ID(), Seen{version}
		for _, entry := range offering() {
			for _, offer := range entry.offers(heading) {
				offer.Request.Name, offer.Request.ID, offer.Request.Seen = cmp.Or(offer.Request.Name, entry.Name), id, seen
				offer.Key, offer.Rank = cmp.Or(offer.Key, Key(entry.Name)), cmp.Or(offer.Rank, Other)
				if entry.Name == Assign && offer.Ask != "" {
					for _, writer := range slices.Backward(writers) {
						offer.Choices = slices.Insert(offer.Choices, 0, string(writer))
					}
				}
				if !yield(offer) {
					return
				}
			}
		}
	}
}

// OffersIn returns the requests that are on no heading, and that a key or a button stands for.
func OffersIn(ws *review.Workspace) Offers {
	return Offers{
		{Key: "raise", Label: "New subject", Rank: Usual, Request: Request{Name: Raise}, Ask: "New subject"},
		{Key: "undo", Label: "Undo", Rank: Usual, Request: Request{Name: Undo}},
		{Key: "goal", Label: "Goal", Rank: Other, Request: Request{Name: SetGoal, Text: ws.Goal()}.SeenAs(ws.VersionOf), Ask: "Goal"},
		OfferToShare(review.Shared{}),
		{Key: "remind", Label: "Remind", Rank: Rare, Request: Request{Name: Nudge}},
	}
}

// OfferToClean returns a clean of just what there is to take now, and reports whether there is anything.
func OfferToClean(ws *review.Workspace, factsOnly bool) (Offer, bool) {
	sweep := ws.Sweep(factsOnly)
	return Offer{Label: "Clean", Request: Request{Name: Clean, Facts: factsOnly, Agreed: sweep.IDs()}, Confirm: "Drop " + sweep.String() + "?"}, !sweep.IsEmpty()
}

// OfferToAccept accepts one pulled change as it is now.
func OfferToAccept(ws *review.Workspace, waiting view.Waiting) Offer {
	request := Request{Name: Accept, ID: waiting.ID, Goal: waiting.Kind == view.WaitingGoal, Rules: waiting.Kind == view.WaitingRules}
	return Offer{Key: "accept", Label: "Accept", Rank: Primary, Request: request.SeenAs(ws.VersionOf)}
}

// For returns the offers that a key picks. Only a question's options are more than one.
func (o Offers) For(key Key) Offers {
	return slices.DeleteFunc(slices.Clone(o), func(offer Offer) bool { return offer.Key != key })
}

// ByRank sorts the offers, the likeliest first.
func (o Offers) ByRank() Offers {
	slices.SortStableFunc(o, func(a, b Offer) int { return cmp.Compare(a.Rank, b.Rank) })
	return o
}

func offerIf(allowed bool, offers ...Offer) []Offer {
	if !allowed {
		return nil
	}
	return slices.Clone(offers) // Then the ones that are not allowed take no memory.
}

// toggle offers an act, or to take it back if it stands.
func toggle(stands bool, do, undo string) Offer {
	if stands {
		return Offer{Label: undo, Request: Request{Undo: true}}
	}
	return Offer{Label: do}
}

// ranked gives an offer a rank while a condition holds.
func (o Offer) ranked(rank Rank, while bool) Offer {
	if while {
		o.Rank = rank
	}
	return o
}

// OfferToComment takes a comment on some lines of a plan, as it is now.
func OfferToComment(plan review.Heading, lines review.Lines) Offer {
	request := Request{Name: Comment, ID: plan.ID(), Seen: Seen{plan.Version()}, Line: lines.First, EndLine: lines.Last}
	return Offer{Key: "answer", Label: "Comment", Rank: Usual, Request: request, Ask: "Comment on " + view.LinesName(lines)}
}
