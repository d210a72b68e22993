package web

import (
	"html/template"
	"slices"
	"strings"

	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/writers"
)

// receipt is the answer to an act that was taken.
type receipt struct {
	Said string `json:"said"`
	// Warns means that what is said needs the user's attention.
	Warns bool `json:"warns,omitempty"`
	// DealtWith and Gone name the headings that the cursor should go on from.
	DealtWith []review.ID `json:"dealtWith,omitempty"`
	Gone      []review.ID `json:"gone,omitempty"`
	// Offers has the buttons that start a writer, when none will hear of the act.
	Offers template.HTML `json:"offers,omitempty"`
}

func (v *visit) receipt(result action.Result) receipt {
	if !result.Changed {
		return receipt{Said: view.NothingChanged}
	}
	const longestTitle = 60
	event := result.Event
	taken := receipt{Said: view.Receipt(event, longestTitle, v.snapshot.Workspace, result.Workspace), DealtWith: view.DealtWith(event)}
	if delivery := v.describe(result.Delivery); delivery != "" {
		taken.Said += " · " + delivery
	}
	if slices.Contains([]review.Verb{review.Dropped, review.Cleaned, review.Undid}, event.Verb) {
		left := result.Workspace.Index()
		taken.Gone = idsOf(v.snapshot.Where(func(heading review.Heading) bool {
			_, stays := left[heading.ID()]
			return !stays
		}))
	}
	return taken
}

func (v *visit) offer(taken *receipt, delivery writers.Delivery) error {
	offers, err := v.offers(delivery)
	if err == nil {
		taken.Offers, err = v.part("offers", offers)
	}
	return err
}

func (v *visit) describe(deliveries ...writers.Delivery) string {
	sentences := make([]string, len(deliveries))
	for i, delivery := range deliveries {
		sentences[i] = hooks.Describe(delivery, v.ws.Name(), v.Adapters)
	}
	return strings.Join(sentences, " ")
}
