package writers

import (
	"context"
	"errors"
	"path"
	"path/filepath"

	"git-ws/review/workspace"
)

// Signal turns the calls of [Observe] into a channel to wait on. Those that come before it is read count as one.
type Signal chan struct{}

// NewSignal returns one that has not been raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never blocks.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Observe calls changed once it is watching, and again whenever any workspace, a writer, its output or
// away may have changed, a writer's death included. It returns when the context ends or watching fails.
// Changed must not block, and is called from several goroutines.
func Observe(ctx context.Context, repo *workspace.Repo, changed func()) error {
	return observe(ctx, repo, func(watcher *workspace.Watcher) error { return watcher.FollowAll(outputFolder) }, changed)
}

// ObserveChoice is [Observe], and also tells when another workspace may have been chosen, or a file marked as viewed.
func ObserveChoice(ctx context.Context, repo *workspace.Repo, changed func()) error {
	return observe(ctx, repo, func(watcher *workspace.Watcher) error {
		return errors.Join(watcher.FollowAll(outputFolder), watcher.FollowChoices())
	}, changed)
}

// Observe is [Observe] for the session's own workspace, and without the writers' output.
func (s *Session) Observe(ctx context.Context, changed func()) error {
	return observe(ctx, s.repo, func(watcher *workspace.Watcher) error {
		writer, err := s.Writer()
		if err != nil {
			return err
		}
		return watcher.Follow(writer.Workspace)
	}, changed)
}

func observe(ctx context.Context, repo *workspace.Repo, follow func(*workspace.Watcher) error, changed func()) error {
	watcher, err := Watch(repo)
	if err != nil {
		return err
	}
	defer watcher.Discard()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	awaited := map[SessionID]bool{}
	for {
		if err := follow(watcher); err != nil {
			return err
		}
		sessions, err := Sessions(repo)
		if err != nil {
			return err
		}
		for _, session := range sessions {
			if awaited[session.ID] {
				continue
			}
			awaited[session.ID] = true
			go func() { // A server that is killed changes no file, but lets go of its lock.
				if err := repo.State().AwaitRelease(session.ID.serverLock()); err != nil {
					fail(err)
				}
				changed()
			}()
		}
		changed()
		if err := watcher.Next(ctx); err != nil {
			return err
		}
	}
}

// Watch returns a watcher of the sessions and the away switch, to which workspaces can be added.
func Watch(repo *workspace.Repo) (*workspace.Watcher, error) {
	var expected []string
	if away, found := awayFile(); found {
		expected = append(expected, filepath.Dir(away))
	}
	watcher, err := repo.NewWatcher(expected...)
	if err != nil {
		return nil, err
	}
	if err := watcher.AddState(path.Dir(rosterFile)); err != nil {
		return nil, errors.Join(err, watcher.Close())
	}
	return watcher, nil
}
