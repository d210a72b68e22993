package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/fsnotify/fsnotify"
)

// Watcher tells when a workspace, or the state of its writers, may have changed.
// It uses file events, and costs nothing while nothing happens.
type Watcher struct {
	events    *fsnotify.Watcher
	workspace *Workspace
}

// Watch starts watching. Read the workspace after it, so that no change is missed.
func (w *Workspace) Watch() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch the workspace: %w", err)
	}
	watcher := &Watcher{events: events}
	if err := watcher.follow(w); err != nil {
		return nil, errors.Join(err, watcher.Close())
	}
	return watcher, nil
}

// follow watches the directories that a workspace has now. Git makes and removes
// them as it packs refs, so this is done again after every event.
func (w *Watcher) follow(workspace *Workspace) error {
	w.workspace = workspace
	repo := workspace.repo
	for _, dir := range []string{path.Dir(sessionsFile), workspace.stateDir()} {
		if err := os.MkdirAll(repo.state.path(dir), 0o777); err != nil {
			return err
		}
		if err := unlessMissing(w.events.Add(repo.state.path(dir))); err != nil {
			return err
		}
	}
	// A directory may appear inside one that was not yet watched, so go on until none is new.
	added := map[string]bool{}
	for count := -1; count < len(added); {
		count = len(added)
		for _, dir := range repo.git.WatchDirs(workspace.name.ref()) {
			if err := unlessMissing(w.events.Add(dir)); err != nil {
				return fmt.Errorf("watch %s: %w", dir, err)
			}
			added[dir] = true
		}
	}
	return nil
}

// Next waits until something may have changed, or the context ends.
func (w *Watcher) Next(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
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
		return w.follow(w.workspace)
	}
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }
