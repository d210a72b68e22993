package cli

import (
	"fmt"
	"strings"

	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// written is what every write prints as JSON.
type written struct {
	ID     review.ID   `json:"id"`
	Commit review.Hash `json:"commit"`
	// Workspace is given by the commands that act on one as a whole.
	Workspace workspace.Name `json:"workspace,omitempty"`
}

// do commits a user's act, and says what came of it.
func (a *app) do(act review.Act) error {
	return a.write(func(ws *workspace.Workspace) (action.Result, error) {
		return action.Do(ws, act, writers.Urgency(a.now))
	})
}

// write commits in the workspace that the command means, and says what came of it.
func (a *app) write(commit func(*workspace.Workspace) (action.Result, error)) error {
	ws, err := a.workspace()
	if err != nil {
		return err
	}
	// First, so that a bad setting cannot fail a command that has already written.
	p, err := a.printer()
	if err != nil {
		return err
	}
	result, err := commit(ws)
	if err != nil {
		return err
	}
	return a.printResult(p, ws.Name(), result)
}

func (a *app) printResult(p *printer, name workspace.Name, result action.Result) error {
	switch {
	case a.json:
		return a.printJSON(written{ID: result.ID, Commit: result.Commit})
	case !result.Changed:
		p.line(plain.of("nothing changed"))
		return nil
	}
	p.flow(2, eventSpans(result.Event, result.Workspace.Get)...)
	for _, anchor := range result.Anchors {
		p.anchor(anchor)
	}
	p.delivery(result.Delivery, name)
	if len(view.DealtWith(result.Event)) > 0 && isWatched() {
		p.upNext(result.Workspace.Walk())
	}
	return nil
}

// upNext tells a person who is going down the walk what comes next.
func (p *printer) upNext(walk []review.Heading) {
	if len(walk) > 0 {
		p.flow(2, dim.of(fmt.Sprintf("next of %d: ", len(walk))), yellow.of(string(walk[0].ID())), plain.of("  "+shortTitle(walk[0].Title())))
	}
}

// eventSpans says what happened. One that has no words of its own borrows its heading's title.
func eventSpans(event review.Event, get func(review.ID) (review.Heading, bool)) []span {
	event.Detail = shortTitle(event.Detail)
	spans := []span{plain.of(view.Moment{Event: event}.Words())}
	if event.Detail == "" && len(event.IDs) == 1 {
		if heading, found := get(event.IDs[0]); found {
			spans = append(spans, dim.of("  "+shortTitle(heading.Title())))
		}
	}
	return spans
}

func shortTitle(title string) string {
	const longest = 72
	return review.Shorten(title, longest)
}

// anchor quotes the start of a place that was just given, so that a wrong number shows.
func (p *printer) anchor(anchor review.Anchor) {
	spans := []span{cyan.of("  " + anchor.Place.String())}
	if len(anchor.Lines) > 0 {
		spans = append(spans, dim.of("  "+shortTitle(strings.TrimSpace(anchor.Lines[0]))))
	} else if why := view.WhyNoExcerpt(anchor.Lack); why != "" {
		spans = append(spans, dim.of("  "+why))
	}
	p.flow(4, spans...)
}

// delivery says how the writer will hear, if it is to.
func (p *printer) delivery(delivery writers.Delivery, name workspace.Name) {
	if text := hooks.Describe(delivery, name, adapters()); text != "" {
		p.flow(0, dim.of(text))
	}
}
