package workspace

import (
	"context"
	"path"
)

// Observe calls changed once it is watching, and again whenever any workspace, a writer, its output or
// away may have changed, a writer's death included. It returns when the context ends or watching fails.
// Changed must not block, and is called from several goroutines.
func (r *Repo) Observe(ctx context.Context, changed func()) error {
	return r.observe(ctx, (*Watcher).followAll, changed)
}

// Observe is [Repo.Observe] for the session's own workspace, and without the writers' output.
func (s *Session) Observe(ctx context.Context, changed func()) error {
	return s.repo.observe(ctx, func(watcher *Watcher) error {
		writer, err := s.Writer()
		if err != nil {
			return err
		}
		return watcher.Follow(writer.Workspace)
	}, changed)
}

func (r *Repo) observe(ctx context.Context, follow func(*Watcher) error, changed func()) error {
	watcher, err := r.Watch()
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
		sessions, err := r.Sessions()
		if err != nil {
			return err
		}
		for _, session := range sessions {
			if awaited[session.ID] {
				continue
			}
			awaited[session.ID] = true
			go func() { // A server that is killed changes no file, but lets go of its lock.
				if err := r.state.AwaitRelease(session.ID.serverLock()); err != nil {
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

// followAll adds the workspaces that there are now, and the places where a new one would appear.
// Unlike Follow it makes no directory for one, which could get in the way of a rename.
func (w *Watcher) followAll() error {
	unborn := w.repo.workspace("unborn")
	w.followed[unborn.name] = true
	if err := w.addState(path.Dir(unborn.stateDir())); err != nil {
		return err
	}
	names, err := w.repo.Names()
	if err != nil {
		return err
	}
	for _, name := range names {
		w.followed[name] = true
		if err := w.add(w.repo.state.Path(w.repo.workspace(name).stateDir())); err != nil {
			return err
		}
		if err := w.followOutput(w.repo.workspace(name)); err != nil {
			return err
		}
	}
	return w.refresh()
}
