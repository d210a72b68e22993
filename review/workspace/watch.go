package workspace

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path"
	"path/filepath"
	"strings"

	"github.com/fsnotify/fsnotify"

	"git-ws/review/internal/local"
)

// Watcher tells when the sessions, the away switch or the workspaces that it
// follows may have changed. It uses file events, and costs nothing while nothing happens.
type Watcher struct {
	events   *fsnotify.Watcher
	repo     *Repo
	followed map[Name]bool
}

// Watch starts watching. Read after it and after Follow, so that no change is missed.
func (r *Repo) Watch() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch the workspace: %w", err)
	}
	watcher := &Watcher{events: events, repo: r, followed: map[Name]bool{}}
	if err := watcher.addState(path.Dir(rosterFile)); err != nil {
		return nil, errors.Join(err, watcher.Close())
	}
	return watcher, nil
}

// Follow adds a workspace, with its local state.
func (w *Watcher) Follow(workspace *Workspace) error {
	if w.followed[workspace.name] {
		return w.add(w.repo.state.Path(workspace.stateDir())) // It is a new directory after a rename there and back.
	}
	w.followed[workspace.name] = true
	if err := w.addState(workspace.stateDir()); err != nil {
		return err
	}
	return w.refresh()
}

func (w *Watcher) addState(dir string) error {
	if err := w.repo.state.MakeDir(w.repo.state.Path(dir)); err != nil {
		return err
	}
	return w.add(w.repo.state.Path(dir))
}

func (w *Watcher) add(dir string) error {
	if err := local.UnlessMissing(w.events.Add(dir)); err != nil {
		return fmt.Errorf("watch %s: %w", dir, err)
	}
	return nil
}

// refresh watches the directories that there are now. Git makes and removes
// them as it packs refs, so this is done again after every event.
func (w *Watcher) refresh() error {
	if away, found := awayFile(); found {
		if err := w.add(filepath.Dir(away)); err != nil {
			return err
		}
	}
	// A directory may appear inside one that was not yet watched, so go on until none is new.
	added := map[string]bool{}
	for count := -1; count < len(added); {
		count = len(added)
		for name := range w.followed {
			for _, dir := range w.repo.git.WatchDirs(name.ref()) {
				if err := w.add(dir); err != nil {
					return err
				}
				added[dir] = true
			}
		}
	}
	return nil
}

// Next waits until something may have changed, or the context ends.
func (w *Watcher) Next(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case err, open := <-w.events.Errors:
			if !open {
				return fsnotify.ErrClosed
			}
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return err
			}
		case event, open := <-w.events.Events:
			if !open {
				return fsnotify.ErrClosed
			}
			if event.Op == fsnotify.Chmod || strings.HasSuffix(event.Name, ".lock") {
				continue
			}
		}
		return w.refresh()
	}
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Discard is Close in the background. Linux takes some 10 ms over it, which would delay a wake-up.
func (w *Watcher) Discard() {
	go func() {
		if err := w.Close(); err != nil {
			log.Print("git ws: stop watching: ", err)
		}
	}()
}
