package action

import (
	"cmp"
	"fmt"

	"git-ws/review"
	"git-ws/review/view"
)

// This file says what a heading allows, and in which words.

// longestQuote leaves room on a line for the question around a title.
const longestQuote = 40

func offerAccept(h review.Heading) []Offer {
	return offerIf(!h.IsEntry() && h.IsPending(), Offer{Label: "Accept"}.ranked(Primary, h.AwaitsAcceptance()))
}

func takesYesOrNo(h review.Heading) bool {
	return (h.IsQuestion() || h.IsFact() || h.IsNote()) && !h.AsksToApply()
}

func asksYesOrNo(h review.Heading) bool {
	return h.State() == review.Refine && len(h.Options()) == 0
}

// onFact asks first. A fact asks nothing, so a yes or a no there is as likely one key too many.
func onFact(label, text string) Offer {
	return Offer{Label: label, Request: Request{Name: Answer, Text: text}, Ask: "Raise a subject on this fact"}
}

func offerYes(h review.Heading) []Offer {
	offer := Offer{Label: "Yes", TakesText: true}.ranked(Primary, asksYesOrNo(h))
	switch {
	case h.IsFact():
		offer = onFact("Yes", "yes")
	case h.State() == review.Closing:
		offer.Label, offer.Rank = "Yes, it is done", Primary
	case h.AwaitsApproval():
		offer.Label = "Approve"
	}
	return offerIf(takesYesOrNo(h), offer)
}

func offerNo(h review.Heading) []Offer {
	offer := Offer{Label: "No", TakesText: true}.ranked(Usual, asksYesOrNo(h))
	switch {
	case h.IsFact():
		offer = onFact("No", "no")
	case h.State() == review.Closing:
		offer = Offer{Label: "Not done", Rank: Usual, Request: Request{Name: Answer}, Ask: "What is missing?"}
	case h.CanBeSentBack():
		offer.Label = "Send back"
	}
	return offerIf(takesYesOrNo(h), offer)
}

func offerAnswers(h review.Heading) (offers []Offer) {
	for i, option := range h.Options() {
		offer := Offer{Key: "option", Label: option, Request: Request{Option: i + 1}, TakesText: true}
		offers = append(offers, offer.ranked(Primary, h.State() == review.Refine))
	}
	return offerIf(!h.IsEntry(), append(offers, Offer{Label: "Reply", Rank: Usual, Ask: "Answer"})...)
}

func offerWhat(h review.Heading) []Offer {
	return offerIf(!h.IsEntry(), Offer{Label: "What?"}.ranked(Usual, h.State() == review.Refine || h.IsFact()))
}

func offerSettle(h review.Heading) []Offer {
	offer := toggle(h.State() == review.Done, "Settle", "Unsettle")
	offer.TakesText = !offer.Request.Undo
	if h.IsUnread() { // The key marks it read first.
		offer.Key = "settle-note"
	}
	return offerIf(h.IsQuestion() || h.IsNote(), offer.ranked(Usual, h.State() == review.Noted))
}

func offerLater(h review.Heading) []Offer {
	isUsual := h.State() == review.Refine || h.State() == review.Maybe || h.AwaitsAcceptance()
	return offerIf(h.IsQuestion(), toggle(h.State() == review.Maybe, "Later", "Take back").ranked(Usual, isUsual))
}

func offerRead(h review.Heading) []Offer {
	offer := toggle(h.IsRead(), "Mark read", "Mark unread").ranked(Primary, h.IsUnread())
	if h.IsForReading() || h.IsUnread() {
		offer.Key = "settle"
	}
	return offerIf(h.IsForReading() || h.State() == review.Noted, offer)
}

func offerPin(h review.Heading) []Offer {
	return offerIf(h.IsFact(), toggle(h.IsPinned(), "Pin", "Unpin").ranked(Usual, true))
}

func isWritersTurn(h review.Heading) bool { return h.State().Turn() == review.WritersTurn }

func offerPriority(h review.Heading) []Offer {
	offer := Offer{Label: "Priority", Ask: "Priority", Request: Request{Text: cmp.Or(string(h.Priority()), None)}}
	for _, priority := range h.Priorities().All() {
		offer.Choices = append(offer.Choices, string(priority))
	}
	offer.Choices = append(offer.Choices, None)
	return offerIf(h.IsQuestion() || h.State() == review.Unsent, offer.ranked(Usual, isWritersTurn(h)))
}

func offerAssign(h review.Heading) []Offer {
	offer := Offer{Label: "Assign", Ask: "Assign to", Choices: []string{None}, Request: Request{Text: cmp.Or(string(h.For()), None)}}
	if h.State() == review.Noted && h.IsFromForge() { // One key, since a pull brings many. The same key then picks a writer.
		return []Offer{{Label: "Turn into work", Rank: Primary, Request: Request{Text: None}}}
	} else if h.IsNote() {
		offer.Label, offer.Ask = "Turn into work", "Turn into work for"
	}
	return offerIf(h.IsQuestion() || h.IsNote() || h.State() == review.Unsent, offer.ranked(Usual, isWritersTurn(h) || h.State() == review.Noted))
}

func offerReword(h review.Heading) []Offer {
	return []Offer{Offer{Label: "Reword", Rank: Rare, Ask: "Reword", Request: Request{Text: view.Wording(h)}}.ranked(Usual, h.IsUsersToSend())}
}

func offerDrop(h review.Heading) []Offer {
	confirm := fmt.Sprintf("Drop the %s %s", view.KindName(h), view.Quote(h.Title(), longestQuote))
	if writer := h.HeldBy().Writer; writer != "" {
		confirm += " and stop " + string(writer)
	}
	return []Offer{Offer{Label: "Drop", Rank: Rare, Confirm: confirm + "?"}.ranked(Usual, h.IsUsersToSend())}
}

func offerMoves(h review.Heading) []Offer {
	return offerIf(!h.IsEntry(),
		Offer{Key: "move-up", Label: "Move up", Rank: Rare, Request: Request{Text: string(review.Up)}},
		Offer{Key: "move-down", Label: "Move down", Rank: Rare, Request: Request{Text: string(review.Down)}})
}

func offerApply(h review.Heading) []Offer {
	return offerIf(h.AsksToApply(), Offer{Key: "yes", Label: "Apply", Rank: Primary, TakesText: true})
}

func offerReject(h review.Heading) []Offer {
	return offerIf(h.AsksToApply(), Offer{Key: "no", Label: "Reject", Rank: Usual, TakesText: true})
}

// offerRevert asks first, since a proposal cannot be applied again afterwards.
func offerRevert(h review.Heading) []Offer {
	confirm := "Put the files back as they were before " + view.Quote(h.Title(), longestQuote) + "?"
	return offerIf(h.ProposalStatus().CanRevert(), Offer{Label: "Revert", Rank: Usual, Confirm: confirm})
}
