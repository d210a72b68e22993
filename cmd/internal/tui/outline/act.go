package outline

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func say(text string) ui.Request { return ui.Say{Text: text} }

// act handles the keys that ask for something to be done. The program ties each act to the words that were in sight.
func (v *View) act(state *ui.State, action keys.Action) (ui.Request, bool) {
	p := v.page
	request := p.request(state, action)
	switch {
	case action == keys.Clean || action == keys.CleanFacts:
		return clean(state.Snapshot, action == keys.CleanFacts), true
	case request == nil:
		return nil, false
	case p.dropped:
		return say(fmt.Sprintf("That heading has been dropped; %s goes on.", state.Keys.Key(keys.Next))), true
	case p.slipped && action == keys.DropAtOnce:
		p.slipped = false
		return say("That entry has been dropped already, and the cursor is now on its question."), true
	}
	return request, true
}

// request returns what an action asks for on the heading under the cursor, if anything.
func (p *page) request(state *ui.State, action keys.Action) ui.Request {
	heading, owner := p.heading, p.current().owner
	id := heading.ID()
	do := func(act review.Act) ui.Request { return ui.Do{Act: act} }
	switch action {
	case keys.Settle:
		return do(settle(heading))
	case keys.Accept:
		if !heading.IsPending() {
			return nil
		}
		return do(review.Accept{IDs: []review.ID{id}})
	case keys.Later:
		return do(review.PutOff{IDs: []review.ID{id}, Undo: heading.State() == review.Maybe})
	case keys.Pin:
		return do(review.Pin{IDs: []review.ID{id}, Undo: heading.IsPinned()})
	case keys.MoveUp:
		return do(review.Move{ID: id, Direction: review.Up})
	case keys.MoveDown:
		return do(review.Move{ID: id, Direction: review.Down})
	case keys.Priority:
		return askPriority(id, state.Snapshot.Priorities())
	case keys.Assign:
		return askWriter(state, heading)
	case keys.Reword:
		return askRewording(owner)
	case keys.Drop:
		return ui.Confirm{Question: view.AskToDrop(owner), Then: drop(owner)}
	case keys.DropAtOnce:
		return drop(owner)
	case keys.ShowDiff:
		return p.showDiff(state)
	default:
		return nil
	}
}

func settle(heading review.Heading) review.Act {
	ids := []review.ID{heading.ID()}
	if heading.IsFact() {
		return review.MarkRead{IDs: ids, Undo: heading.IsRead()}
	}
	return review.Settle{IDs: ids, Undo: heading.State() == review.Done}
}

func drop(heading review.Heading) ui.Do {
	return ui.Do{Act: review.Drop{IDs: []review.ID{heading.ID()}}}
}

func clean(snapshot *workspace.Snapshot, factsOnly bool) ui.Request {
	sweep := snapshot.Sweep(factsOnly)
	if sweep.IsEmpty() {
		return ui.Say{Text: "There is nothing to clean out."}
	}
	return ui.Confirm{Question: view.AskToClean(sweep), Then: ui.Do{Act: review.Clean{FactsOnly: factsOnly, Agreed: sweep.IDs()}}}
}

func askPriority(id review.ID, priorities review.Priorities) ui.Ask {
	return ui.Ask{
		Label: fmt.Sprintf("Priority (%s to %s, or none)", priorities.Highest, priorities.Lowest),
		Submit: func(text string) ui.Request {
			text = strings.TrimSpace(text)
			if text == "none" {
				text = ""
			}
			return ui.Do{Act: review.Prioritize{ID: id, Priority: review.Priority(text)}}
		},
	}
}

func askRewording(heading review.Heading) ui.Ask {
	return ui.Ask{
		Label: "Reword", Draft: view.RewordDraft + string(heading.ID()), Text: view.Wording(heading),
		Submit: func(text string) ui.Request { return ui.Do{Act: review.Reword{ID: heading.ID(), Text: text}} },
	}
}

// showDiff opens the diff at the place under the cursor, or else asks the writer which diff that would be.
func (p *page) showDiff(state *ui.State) ui.Request {
	heading, ws := p.heading, state.Workspace
	if _, err := code.DiffAbout(heading); errors.Is(err, code.ErrNoChange) {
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
