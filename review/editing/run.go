package editing

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling is how long the file must be left alone before it is read, so that the steps of one save are not
// each reported. Nothing else rests on it: a save proves that it is whole.
const settling = 150 * time.Millisecond

// Run keeps the file in step until the context ends, and then merges a last save. It does nothing between events.
func (m *Mirror) Run(ctx context.Context) (err error) {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watch %s: %w", m.Path, err)
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	// The directory, since many editors put another file in this one's place.
	if err := files.Add(filepath.Dir(m.Path)); err != nil {
		return fmt.Errorf("watch %s: %w", m.Path, err)
	}
	following, stop := context.WithCancel(ctx)
	defer stop()
	changed, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- m.follow(following, changed) }()

	var due <-chan time.Time
	for {
		select {
		case err := <-ended:
			if ctx.Err() != nil {
				return unlessBeingWritten(m.Sync())
			}
			return err
		case <-changed:
			if due == nil { // A busy writer must not put a save off.
				due = time.After(settling)
			}
		case event := <-files.Events:
			if event.Op != fsnotify.Chmod && (event.Name == m.Path || event.Name == m.aside() || event.Name == filepath.Dir(m.Path)) {
				due = time.After(settling)
			}
		case err := <-files.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return err
			}
			due = time.After(settling)
		case <-due:
			due = nil
			if err := m.Sync(); errors.Is(err, errBeingWritten) {
				due = time.After(settling) // Closing a file is no event.
			} else if err != nil {
				return err
			}
		}
	}
}

// follow sends once it is watching, and again whenever the workspace may have changed.
func (m *Mirror) follow(ctx context.Context, changed chan<- struct{}) error {
	watcher, err := m.ws.Repo().NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Discard()
	for err = watcher.Follow(m.ws); err == nil; err = watcher.Next(ctx) {
		select {
		case changed <- struct{}{}:
		case <-ctx.Done():
		}
	}
	return err
}

func unlessBeingWritten(err error) error {
	if errors.Is(err, errBeingWritten) {
		return nil
	}
	return err
}
