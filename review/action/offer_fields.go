package action

import (
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

// OfferToRemoveField removes a declaration. If headings have values in it, that needs a yes.
func OfferToRemoveField(ws *review.Workspace, field review.Field) Offer {
	offer := Offer{Label: "Remove", Request: Request{Name: RemoveField, Field: field.Name}}
	if users := ws.UsersOf(field); len(users) > 0 {
		offer.Request.Force = true
		offer.Confirm = fmt.Sprintf("%s is in use on %s. Remove the field, and leave its values in the file?", field.Name, review.Count(len(users), "heading"))
	}
	return offer
}

// OfferToRegroup returns the request that moves a heading to another group, or says why there is none.
func OfferToRegroup(h review.Heading, by review.FieldName, to view.Group) (Offer, error) {
	if h.FromTeammate() {
		return Offer{}, review.BadInputf("That is from a teammate. Open it and read it first.")
	}
	if by == review.ByState {
		return offerToEnter(h, to.State)
	}
	field, declared := h.Fields().Get(by)
	switch {
	case !declared:
		return Offer{}, review.BadInputf("This %s has no field %s.", view.KindName(h), by)
	case to.Unfit:
		return Offer{}, review.BadInputf("That group is for values that %s does not take. Move the card to one of its options.", by)
	case to.Value == "" && field.Default != "":
		return Offer{}, review.BadInputf("A heading with no %s of its own has the default, %s.", by, field.Default)
	}
	return Offer{Label: to.Label, Request: Request{Name: Set, ID: h.ID(), Seen: Seen{h.Version()}, Fields: review.TypedValues{by: to.Value}}}, nil
}

// StateChange is an offer that puts a heading in another state, and needs no words.
type StateChange struct {
	To review.State
	Offer
}

// StateChanges returns those among the offers on a heading.
func StateChanges(h review.Heading) (changes []StateChange) {
	for _, offer := range OffersOn(h, nil) {
		var to review.State
		switch name, undo := offer.Request.Name, offer.Request.Undo; {
		case name == Settle && !undo:
			to = review.Done
			if h.AwaitsDecision() {
				offer.Confirm = "Settling " + view.Quote(h.Title(), longestQuote) + " rejects what it proposes. Settle it?"
			}
		case name == Settle && h.IsNote():
			to = review.Noted
		case name == Settle:
			to = review.Closing
		case name == Later && !undo:
			to = review.Maybe
		case name == Later, name == Assign && h.State() == review.Noted:
			to = review.Todo
		default:
			continue
		}
		changes = append(changes, StateChange{to, offer})
	}
	return changes
}

func offerToEnter(h review.Heading, state review.State) (Offer, error) {
	var open []string
	for _, change := range StateChanges(h) {
		if change.To == state {
			return change.Offer, nil
		}
		open = append(open, change.To.Label())
	}
	message := fmt.Sprintf("This %s cannot be moved to %s", view.KindName(h), state.Label())
	switch {
	case h.IsUsersToSend() && state == review.Todo:
		message += ": it goes there when you send what you hold back"
	case !h.IsQuestion():
	case state == review.Todo:
		message += ": it goes there when you answer it"
	case state == review.Refine || state == review.Working || state == review.Closing:
		message += ": that is the writer's move"
	}
	if len(open) == 0 {
		return Offer{}, review.BadInputf("%s.", message)
	}
	return Offer{}, review.BadInputf("%s. It can go to %s.", message, strings.Join(open, " or "))
}
