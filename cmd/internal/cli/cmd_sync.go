package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"git-ws/review/team"
	"git-ws/review/workspace"
)

func (a *app) syncCommand() *cobra.Command {
	const (
		usualInterval    = 15 * time.Second
		shortestInterval = 100 * time.Millisecond
	)
	var flags pushing
	var watch bool
	var interval time.Duration
	cmd := a.withPushing(&cobra.Command{
		Use:   "sync [REMOTE] [--watch] [--all] [--branch] [--yes]",
		Short: "Pull every workspace, and push this one",
		Long: `With --watch it repeats until you press Ctrl-C, and waits longer after each
failure. It keeps pushing the same workspace, even if you switch to another.`,
		Example: "git ws sync\ngit ws sync --watch",
		RunE: func(_ *cobra.Command, args []string) error {
			if interval < shortestInterval {
				return wrongUsage("--interval must be at least %s", shortestInterval)
			}
			repo, name, err := a.remoteName(args)
			if err != nil {
				return err
			}
			from, to, err := team.SyncRemotes(repo, name, os.Stderr)
			if err != nil {
				return err
			}
			s := syncer{app: a, from: from, to: to, flags: flags}
			if watch {
				return s.watch(interval)
			}
			exchanges, err := s.sync()
			return a.confirmAndReport(to, s.push, exchanges, err)
		},
	}, &flags)
	cmd.Flags().BoolVar(&watch, "watch", false, "keep syncing")
	cmd.Flags().DurationVar(&interval, "interval", usualInterval, "with --watch, the `TIME` between two syncs")
	return cmd
}

type syncer struct {
	app      *app
	from, to *team.Remote
	flags    pushing
	push     team.Push
}

// sync keeps to a workspace that the remote renames.
func (s *syncer) sync() ([]team.Exchange, error) {
	exchanges, err := s.from.Sync(s.to, s.choose)
	for _, exchange := range exchanges {
		if i := slices.Index(s.push.Names, exchange.RenamedFrom); i >= 0 {
			s.push.Names[i] = exchange.Name
		}
	}
	return exchanges, err
}

// choose keeps to its first choice, so that to switch workspaces does not publish another.
func (s *syncer) choose() (_ team.Push, err error) {
	if s.flags.all || len(s.push.Names) == 0 {
		s.push, err = s.app.toPush(s.flags)
	}
	if errors.Is(err, workspace.ErrNoWorkspace) {
		err = nil
	}
	return s.push, err
}

func (s *syncer) watch(interval time.Duration) error {
	ctx, stop := untilStopped(context.Background())
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal does not wait for git.

	for wait, first := interval, true; ; first = false {
		exchanges, err := s.sync()
		if ctx.Err() != nil {
			return nil // The signal has ended git too, as was meant.
		}
		if gone, found := goneIn(exchanges); found && !first {
			return fmt.Errorf("there is no workspace %s to push any more; if it was renamed, start `git ws sync --watch` again", gone)
		}
		if !first {
			exchanges = slices.DeleteFunc(exchanges, isUneventful)
		}
		if first || len(exchanges) > 0 {
			err = s.app.reportExchanges(s.to, exchanges, err)
		}
		if flushErr := s.app.out.Flush(); flushErr != nil {
			return flushErr
		}
		report(os.Stderr, nil, err)
		if s.hasFailed(exchanges, err) {
			wait = backOff(wait, interval)
			fmt.Fprintf(os.Stderr, "trying again in %s\n", wait)
		} else {
			wait = interval
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

// goneIn names a workspace that was to be pushed, and is not there.
func goneIn(exchanges []team.Exchange) (_ workspace.Name, found bool) {
	for _, exchange := range exchanges {
		if unknown, gone := errors.AsType[*workspace.UnknownError](exchange.Err); gone {
			return unknown.Name, true
		}
	}
	return "", false
}

// hasFailed leaves out a refused workspace that is not being pushed, which must not slow the others.
func (s *syncer) hasFailed(exchanges []team.Exchange, err error) bool {
	if _, told := errors.AsType[exitError](err); !told {
		return err != nil
	}
	return slices.ContainsFunc(exchanges, func(e team.Exchange) bool {
		return e.Err != nil && slices.Contains(s.push.Names, e.Name)
	})
}

func backOff(wait, interval time.Duration) time.Duration {
	const longest = 5 * time.Minute
	return max(min(2*wait, longest), interval)
}
