package web

import (
	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// longestLabel is how much of an option its button has room for.
const longestLabel = 32

// button is an offer, and what the script needs to put it to the user.
type button struct {
	action.Offer
	// Draft names the draft that its field edits, or whose text it takes along.
	Draft screen.DraftKey `json:"draft,omitempty"`
	// Into is the path in the request's JSON that the field's text goes to, if that is not "text".
	Into string `json:"into,omitempty"`
	// Progress is said while a slow request is on its way. Other requests do not wait for it.
	Progress string `json:"progress,omitempty"`
	// Menu, if set, has the buttons that this one opens.
	Menu []button `json:"-"`
}

// IsPrimary reports whether the button should stand out.
func (b button) IsPrimary() bool { return b.Rank == action.Primary }

func buttonFor(offer action.Offer) button {
	b := button{Offer: offer}
	b.Label = review.Shorten(offer.Label, longestLabel)
	if len(offer.Choices) > 0 {
		b.Menu = choicesOf(offer)
	} else if offer.Ask != "" || offer.TakesText {
		b.Draft = screen.KeyFor(offer.Request)
	}
	return b
}

// choicesOf returns a button for each of an offer's choices. The one that holds now stands out.
func choicesOf(offer action.Offer) (menu []button) {
	for _, choice := range offer.Choices {
		item := action.Offer{Label: choice, Request: offer.Request}
		if item.Request.Text = choice; choice == offer.Request.Text {
			item.Rank = action.Primary
		}
		menu = append(menu, button{Offer: item})
	}
	if other := offer.Request; other.Name == action.Assign { // The writer may be one that is yet to come.
		other.Text = ""
		menu = append(menu, button{Offer: action.Offer{Label: "Another…", Ask: offer.Ask, Request: other}})
	}
	return menu
}

// keyless is for an offer that is not on the open heading, so that no key presses it.
func keyless(offer action.Offer) button {
	offer.Key = ""
	return buttonFor(offer)
}

// toolbar is a row of buttons, with the rare ones in a menu at its end.
type toolbar struct {
	Buttons, More []button
	// SetsFields adds the button that opens the form of a heading's values.
	SetsFields bool
}

func toolbarOf(offers action.Offers) (bar toolbar) {
	for _, offer := range offers {
		if offer.Rank == action.Rare {
			bar.More = append(bar.More, buttonFor(offer))
		} else {
			bar.Buttons = append(bar.Buttons, buttonFor(offer))
		}
	}
	return bar
}

// workspaceButtons returns the button that stands beside the goal, and the others that are on no heading.
func workspaceButtons(ws *review.Workspace) (goal button, tools toolbar) {
	var others action.Offers
	for _, offer := range action.OffersIn(ws) {
		if offer.Key == action.Key(keys.Goal) {
			goal = buttonFor(offer)
		} else {
			others = append(others, offer)
		}
	}
	return goal, toolbarOf(others)
}

// entryButtons returns the buttons that go beside each of the user's answers, and beside a writer's words that can be posted.
func entryButtons(heading review.Heading) map[review.ID][]button {
	all := map[review.ID][]button{}
	for _, entry := range heading.Entries() {
		for _, offer := range action.OffersOn(entry, nil) {
			if entry.Kind() == review.AnswerKind || offer.Request.Name == action.PickPR {
				all[entry.ID()] = append(all[entry.ID()], keyless(offer))
			}
		}
	}
	return all
}
