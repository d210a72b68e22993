package workspace

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path"
	"strings"

	"github.com/fsnotify/fsnotify"

	"git-ws/review/internal/local"
)

// Watcher tells when the workspaces that it follows, or the directories
// that it is given, may have changed. It uses file events, and costs nothing while nothing happens.
type Watcher struct {
	events   *fsnotify.Watcher
	repo     *Repo
	followed map[Name]bool
	// expected are directories that are watched whenever they exist.
	expected []string
}

// NewWatcher starts watching. Read after it and after Follow, so that no change is missed.
// Expected are directories to watch whenever they exist.
func (r *Repo) NewWatcher(expected ...string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch the workspace: %w", err)
	}
	return &Watcher{events: events, repo: r, followed: map[Name]bool{}, expected: expected}, nil
}

// Follow adds a workspace, with its local state.
func (w *Watcher) Follow(workspace *Workspace) error {
	if w.followed[workspace.name] {
		return w.add(w.repo.state.Path(workspace.StateDir())) // It is a new directory after a rename there and back.
	}
	w.followed[workspace.name] = true
	if err := w.AddState(workspace.StateDir()); err != nil {
		return err
	}
	return w.refresh()
}

// FollowChoices adds what the user has chosen: the workspace that is meant, and the viewed marks of those that are followed.
func (w *Watcher) FollowChoices() error {
	for name := range w.followed {
		if err := w.add(w.repo.state.Path(w.repo.Workspace(name).OwnDir(ViewedDir))); err != nil {
			return err
		}
	}
	return w.AddState(path.Dir(choicesFile))
}

// AddState adds a directory of the local state, making it if need be.
func (w *Watcher) AddState(dir string) error {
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
	for _, dir := range w.expected {
		if err := w.add(dir); err != nil {
			return err
		}
	}
	// A directory may appear inside one that was not yet watched, so go on until none is new.
	added := map[string]bool{}
	for count := -1; count < len(added); {
		count = len(added)
		for name := range w.followed {
			for _, dir := range w.repo.git.WatchDirs(name.GitRef()) {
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

// FollowAll adds the workspaces that there are now, and the places where a new one would appear.
// Unlike Follow it makes no directory for one, which could get in the way of a rename.
// InState names a directory in each one's local state to watch as well.
func (w *Watcher) FollowAll(inState string) error {
	unborn := w.repo.Workspace("unborn")
	w.followed[unborn.name] = true
	if err := w.AddState(path.Dir(unborn.StateDir())); err != nil {
		return err
	}
	for _, dir := range w.repo.git.WatchDirs("HEAD") { // The branch may change.
		if err := w.add(dir); err != nil {
			return err
		}
	}
	names, err := w.repo.Names()
	if err != nil {
		return err
	}
	for _, name := range names {
		w.followed[name] = true
		if err := w.add(w.repo.state.Path(w.repo.Workspace(name).StateDir())); err != nil {
			return err
		}
		if err := w.add(w.repo.state.Path(w.repo.Workspace(name).StateDir() + "/" + inState)); err != nil {
			return err
		}
	}
	return w.refresh()
}
