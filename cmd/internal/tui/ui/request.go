package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/review/action"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Request is what a view asks of the program. Nil asks for nothing.
// Every request but a [Load] is carried out before the next key.
type Request interface{ isRequest() }

// Load asks for work in the background. If it returns a [Request], that is carried out. Any other message goes to every view.
type Load func() tea.Msg

// Several are requests to carry out in order.
type Several []Request

// Batch joins requests, any of which may be nil.
func Batch(requests ...Request) Request {
	return Several(slices.DeleteFunc(requests, func(request Request) bool { return request == nil }))
}

// Push asks for a view on top of the present one.
type Push struct{ View View }

// Pop asks for the top view to be closed.
type Pop struct{}

// Switch asks for another workspace.
type Switch struct{ Name workspace.Name }

// Do asks for a request to be executed. A refusal is shown to the user.
type Do action.Request

// Offer asks for whatever an offer still needs, such as a text, and then for its request to be executed.
type Offer action.Offer

// Ask asks for a prompt.
type Ask struct {
	Label, Text string
	// Choices complete what is typed.
	Choices []string
	// Submit takes what was typed. If it returns a [Do] that is refused, the prompt stays with its text.
	Submit func(text string) Request
}

// Confirm asks for a yes, and then carries out Then.
type Confirm struct {
	Question string
	Then     Request
}

// Confirmed asks for the request of an offer that needs no text, after a yes if it needs one.
func Confirmed(offer action.Offer) Request {
	if offer.Confirm == "" {
		return Do(offer.Request)
	}
	return Confirm{Question: offer.Confirm, Then: Do(offer.Request)}
}

// Say asks for a line in the footer.
type Say struct {
	Text string
	// Delivery, if set, is described after it.
	Delivery writers.Delivery
}

// Fail asks for an error in the footer.
type Fail struct{ Err error }

func (Load) isRequest()    {}
func (Several) isRequest() {}
func (Push) isRequest()    {}
func (Pop) isRequest()     {}
func (Switch) isRequest()  {}
func (Do) isRequest()      {}
func (Offer) isRequest()   {}
func (Ask) isRequest()     {}
func (Confirm) isRequest() {}
func (Say) isRequest()     {}
func (Fail) isRequest()    {}

// Refusal tells the user, in whole sentences, why a key did nothing.
type Refusal string //nolint:errname // Refusal is the product's word.

func (r Refusal) Error() string { return string(r) }
