package web

import (
	"strings"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

// writerCard is a writer, with the button that starts or stops it if there can be one.
type writerCard struct {
	writers.WriterInfo
	Button *button
}

func (v *visit) writers() ([]writers.WriterInfo, error) {
	status, err := writers.StatusOf(v.ws, v.snapshot)
	if err != nil {
		return nil, err
	}
	return writers.ListAll(v.ws, status)
}

func (v *visit) writerNames() ([]review.WriterName, error) {
	listed, err := v.writers()
	return writers.NamesOf(listed), err
}

func (v *visit) writerCards() ([]writerCard, error) {
	listed, err := v.writers()
	if err != nil {
		return nil, err
	}
	cards := make([]writerCard, len(listed))
	for i, writer := range listed {
		cards[i].WriterInfo = writer
		switch {
		case writer.Run:
			cards[i].Button = new(slowButton("Stop", action.Request{Name: action.Stop, Writer: writer.Name}))
		case writer.Runnable && writer.Activity == writers.Gone:
			deliveries, err := writers.Deliveries(v.ws, writer.Name)
			if err != nil {
				return nil, err
			}
			cards[i].Button = new(startButton(deliveries[0]))
		}
	}
	return cards, nil
}

// slowButton makes a request that waits for a writer.
func slowButton(label string, request action.Request) button {
	return button{Offer: action.Offer{Label: label, Request: request}, Progress: request.Progress()}
}

func startButton(gone writers.Delivery) button {
	start := slowButton("Start", action.Request{Name: action.Start, Writer: gone.Writer})
	if gone.Conversation != "" {
		start.Label = "Resume"
	}
	return start
}

// offersAfter returns the buttons that get a writer to hear of work which would otherwise wait.
func (v *visit) offersAfter(deliveries []writers.Delivery) (offers []button, err error) {
	for _, delivery := range deliveries {
		var names []review.WriterName
		switch {
		case delivery.Status == writers.Limited:
			offers = append(offers, button{Offer: action.Offer{Label: "Try again now", Request: action.Request{Name: action.Nudge}}})
		case delivery.Status != writers.NotRunning:
		case delivery.Runnable:
			names = append(names, delivery.Writer)
		case delivery.Writer == "":
			if names, err = writers.Startable(v.Repo); err != nil {
				return nil, err
			}
		}
		for _, delivery.Writer = range names {
			offer := startButton(delivery)
			offer.Label, offer.Rank = offer.Label+" "+string(delivery.Writer), action.Primary
			offers = append(offers, offer)
		}
	}
	return offers, nil
}

// permissionCard is a call that a writer waits to make.
type permissionCard struct {
	Writer writers.WriterStatus
	// Call and Detail are split, so that a line end shows as one.
	Call, Detail []string
	Buttons      []button
}

func permissionCards(status writers.Status) (cards []permissionCard) {
	for _, writer := range status.Asking() {
		asked := writer.Permission
		permit, deny := slowButton("Permit", action.Request{Name: action.Permit, Permission: asked.ID}), slowButton("Deny", action.Request{Name: action.Deny, Permission: asked.ID})
		permit.Rank = action.Primary
		card := permissionCard{Writer: writer, Call: strings.Split(asked.Call, "\n"), Buttons: []button{permit, deny}}
		if asked.Detail != "" {
			card.Detail = strings.Split(strings.TrimSuffix(asked.Detail, "\n"), "\n")
		}
		cards = append(cards, card)
	}
	return cards
}
