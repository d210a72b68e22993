package cli

import (
	"context"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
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
		feed.question, err = reports.LoggedQuestion(snapshot, entries, given[0])
	}
	if err != nil {
		return err
	}
	if a.json && !follow {
		return a.printJSON(reports.OutputOf(entries, feed.question))
	}
	entries = feed.own(entries)
	var effort writers.Effort
	effort.Add(entries)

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
