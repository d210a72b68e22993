package outline

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/writers"
)

func say(text string) ui.Request { return ui.Say{Text: text} }

// showDiff opens the diff at the place under the cursor, or else asks the writer which diff that would be.
func (p *page) showDiff(state *ui.State) ui.Request {
	heading, ws := p.heading, state.Workspace
	if !code.HasDiff(heading) && state.Snapshot.Review().Revspec == "" {
		return ui.Load(func() tea.Msg {
			delivery, err := writers.AskForRevspec(ws, heading)
			if err != nil {
				return ui.Fail{Err: err}
			}
			return ui.Say{Text: "No diff yet: the writer is asked to name one. ", Delivery: delivery}
		})
	}
	var at review.Place
	if place := p.current().place; place != nil {
		at = *place
	} else if places := heading.Body().Places; len(places) > 0 {
		at = places[0]
	}
	return ui.Push{View: diffview.About(heading.ID(), at)}
}
