package cli

import (
	"context"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// followedAtFirst is how many commits come before the new ones, as in tail -f.
const followedAtFirst = 10

func (a *app) logCommand() *cobra.Command {
	var query reports.LogQuery
	var follow bool
	cmd := &cobra.Command{
		Use:   "log [ID] [-n COUNT] [--follow]",
		Short: "Show the workspace's history, newest first",
		Long: `With an ID it shows only the history of that heading, even if it was dropped.
With --follow it prints the last 10 commits, oldest first, and then each new
one. -n 0 leaves out the old ones, and --json gives one object on each line.`,
		Example:           "git ws log -n 10\ngit ws log k3v\ngit ws log --follow --json -n 0",
		Args:              takes("[ID]"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE: func(cmd *cobra.Command, args []string) error {
			ws, snapshot, err := a.read()
			if err == nil && len(args) > 0 {
				err = query.About(snapshot, review.ID(args[0]))
			}
			if err != nil {
				return err
			} else if !follow {
				return a.log(query.Run(ws.History()), snapshot)
			}
			if !cmd.Flags().Changed("max-count") {
				query.Most = followedAtFirst
			}
			ctx, stop := untilStopped(cmd.Context())
			defer stop()
			return a.followLog(ctx, ws, snapshot, query)
		},
	}
	cmd.Flags().UintVarP(&query.Most, "max-count", "n", 0, "show at most `COUNT` commits")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep running, and print each new commit")
	return a.withJSON(cmd)
}

func (a *app) log(moments iter.Seq2[view.Moment, error], snapshot *workspace.Snapshot) error {
	if a.json {
		log, err := reports.LogOf(moments)
		if err != nil {
			return err
		}
		return a.printJSON(log)
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	index := snapshot.Index()
	for moment, err := range moments {
		if err != nil || p.failed() {
			return err
		}
		p.moment(moment, index)
	}
	return nil
}

// followLog goes on until the context ends, or nobody reads.
func (a *app) followLog(ctx context.Context, ws *workspace.Workspace, snapshot *workspace.Snapshot, query reports.LogQuery) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	watcher, err := ws.Repo().NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Discard()
	if err := watcher.Follow(ws); err != nil {
		return err
	}
	if query.Most > 0 {
		if err := a.printOldestFirst(p, query.Run(ws.HistoryBetween("", snapshot.Commit)), snapshot); err != nil {
			return err
		}
	}
	for a.out.Flush() == nil { // The last Flush reports a failure.
		last := snapshot.Commit
		if snapshot, err = ws.Read(); err != nil {
			return err
		}
		if snapshot.Commit != last {
			err = a.printOldestFirst(p, query.Narrow(ws.HistoryBetween(last, snapshot.Commit)), snapshot)
		} else if err = watcher.Next(ctx); ctx.Err() != nil {
			break
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) printOldestFirst(p *printer, moments iter.Seq2[view.Moment, error], snapshot *workspace.Snapshot) error {
	var all []view.Moment
	for moment, err := range moments {
		if err != nil {
			return err
		}
		all = append(all, moment)
	}
	index := snapshot.Index()
	for _, moment := range slices.Backward(all) {
		if !a.json {
			p.moment(moment, index)
		} else if err := a.printJSON(reports.MomentOf(moment)); err != nil {
			return err
		}
	}
	return nil
}

func (p *printer) moment(moment view.Moment, index map[review.ID]review.Heading) {
	const shortHash = 8
	get := func(id review.ID) (review.Heading, bool) {
		heading, found := index[id]
		return heading, found
	}
	hash, at := string(moment.Commit[:shortHash])+"  ", clock(moment.At)+"  "
	p.flow(len(hash)+len(at), slices.Concat([]span{yellow.of(hash), dim.of(at), bold.of(moment.By + " ")}, eventSpans(moment.Event, get))...)
}
