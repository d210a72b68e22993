package outline

import (
	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
)

func say(text string) ui.Request { return ui.Say{Text: text} }

// showDiff opens the heading's diff at the place under the cursor.
func (p *page) showDiff() ui.Request {
	var at review.Place
	if place := p.current().place; place != nil {
		at = *place
	} else if places := p.heading.Body().Places; len(places) > 0 {
		at = places[0]
	}
	return ui.Push{View: diffview.About(p.heading, at)}
}

// showReview opens the change under review.
func showReview() ui.Request { return ui.Push{View: diffview.Of(code.Query{Review: true})} }
