package cli

import (
	"context"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// printOutput is git ws run --log, for the question that is given or for all.
func (a *app) printOutput(ctx context.Context, given []review.ID, follow bool) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	feed := &feed{app: a, ws: ws, snapshot: snapshot}
	entries, err := feed.next()
	if err == nil && len(given) > 0 {
		feed.question, err = loggedQuestion(snapshot, entries, given[0])
	}
	if err != nil {
		return err
	}
	entries = feed.own(entries)
	var effort writers.Effort
	effort.Add(entries)

	if a.json && !follow {
		logged := loggedOutput{Output: append([]writers.Output{}, entries...)}
		if feed.question != "" {
			logged.Question = &questionEffort{feed.question, effort.Turns, effort.Time.Seconds()}
		}
		return a.printJSON(logged)
	}
	a.noPager = a.noPager || follow
	if feed.printer, err = a.paged(); err != nil {
		return err
	}
	if err := feed.print(entries); err != nil {
		return err
	}
	switch {
	case a.json:
	case len(entries) == 0 && feed.question != "":
		feed.flow(0, dim.of("The log has nothing on "+string(feed.question)+"."))
	case len(entries) == 0:
		feed.flow(0, dim.of("The log is empty. It fills as a writer works here."))
	case feed.question != "" && effort.Turns > 0:
		feed.line(bold.of(effort.String()))
	}
	if !follow {
		return nil
	}
	ctx, restore := untilStopped(ctx)
	defer restore()
	return feed.follow(ctx)
}

// loggedQuestion finds the question that an id means. One that was dropped is found by its whole id.
func loggedQuestion(snapshot *workspace.Snapshot, entries []writers.Output, id review.ID) (review.ID, error) {
	if id != "" && slices.ContainsFunc(entries, func(entry writers.Output) bool { return entry.Held == id }) {
		return id, nil
	}
	heading, err := snapshot.Find(id)
	if err != nil {
		return "", err
	}
	return heading.Top().ID(), nil
}

// loggedOutput is the log as JSON.
type loggedOutput struct {
	Output   []writers.Output `json:"output"`
	Question *questionEffort  `json:"question,omitempty"`
}

type questionEffort struct {
	ID      review.ID `json:"id"`
	Turns   int       `json:"turns"`
	Seconds float64   `json:"seconds"`
}
