package web

import (
	"html/template"
	"strings"

	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// receipt is the answer to an act that was taken.
type receipt struct {
	Said string `json:"said"`
	// DealtWith and Gone name the headings that the cursor should go on from.
	DealtWith []review.ID `json:"dealtWith,omitempty"`
	Gone      []review.ID `json:"gone,omitempty"`
	// Offers has the buttons that start a writer, when none will hear of the act.
	Offers template.HTML `json:"offers,omitempty"`
}

func (v *visit) receipt(result workspace.Result) receipt {
	if !result.Changed {
		return receipt{Said: "Nothing changed."}
	}
	event := result.Event
	taken := receipt{Said: v.inWords(event)}
	if delivery := v.describe(result.Delivery); delivery != "" {
		taken.Said += " · " + delivery
	}
	switch event.Verb {
	case review.Answered, review.Settled, review.MarkedRead, review.Accepted, review.DidApply, review.DidReject:
		taken.DealtWith = event.IDs
	case review.Raised: // An answer on a fact.
		taken.DealtWith = event.Related
	case review.Dropped, review.Cleaned, review.Undid:
		left := result.Workspace.Index()
		taken.Gone = idsOf(v.snapshot.Where(func(heading review.Heading) bool {
			_, stays := left[heading.ID()]
			return !stays
		}))
	default:
	}
	return taken
}

func (v *visit) offer(taken *receipt, delivery workspace.Delivery) error {
	offers, err := v.offers(delivery)
	if err == nil {
		taken.Offers, err = v.part("offers", offers)
	}
	return err
}

// inWords says what happened, with the heading's title in place of its id.
func (v *visit) inWords(event review.Event) string {
	const longest = 60
	if len(event.IDs) == 1 {
		if heading, found := v.snapshot.Get(event.IDs[0]); found {
			event.IDs = []review.ID{review.ID("“" + review.Shorten(heading.Title(), longest) + "”")}
			if event.Detail == heading.Title() {
				event.Detail = ""
			}
		}
	}
	event.Detail = review.Shorten(event.Detail, longest)
	return view.Moment{Event: event}.Words()
}

func (v *visit) describe(deliveries ...workspace.Delivery) string {
	sentences := make([]string, len(deliveries))
	for i, delivery := range deliveries {
		sentences[i] = hooks.Describe(delivery, v.ws.Name(), v.Adapters)
	}
	return strings.Join(sentences, " ")
}
