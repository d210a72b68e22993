package web

import (
	"html/template"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// longestTitle is how much of a heading's title a receipt quotes.
const longestTitle = 60

// receipt is the answer to a request that was carried out.
type receipt struct {
	Said string `json:"said"`
	// Warns means that what is said needs the user's attention.
	Warns bool `json:"warns,omitempty"`
	// Cursor is where the page goes next.
	Cursor screen.Cursor `json:"cursor"`
	// Own has the versions that the act has made, which the user needs no time to notice.
	Own map[review.ID]review.Digest `json:"own"`
	// Delivered means that there was something for a writer to hear, which uses up Now.
	Delivered bool `json:"delivered,omitempty"`
	// Offers has the buttons that start a writer or send one on, when none will hear of the act.
	Offers template.HTML `json:"offers,omitempty"`
}

func (v *visit) receipt(done action.Receipt) receipt {
	reply := receipt{Cursor: v.cursor().After(done), Own: map[review.ID]review.Digest{}, Delivered: done.Changed && len(done.Deliveries) > 0}
	for _, id := range slices.Concat(done.Event.IDs, done.Event.Related) {
		if heading, found := done.After.Get(id); found {
			reply.Own[heading.Top().ID()] = heading.Top().Version()
		}
	}
	offers, err := v.offersAfter(done.Deliveries)
	if err == nil {
		reply.Offers, err = v.part("buttons", offers)
	}
	if err != nil { // The act is done, so the page must not be told that it has failed.
		done.Warnings = append(done.Warnings, err.Error())
	}
	reply.Said = strings.Join(append([]string{done.Words(longestTitle)}, done.Warnings...), " · ")
	reply.Warns = len(done.Warnings) > 0
	return reply
}
