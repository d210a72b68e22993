package code

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"git-ws/review/workspace"
)

const (
	// maxWatched bounds the directories that are watched, since watches are scarce
	// and shared by all of a user's programs.
	maxWatched = 1000
	// maxListings keeps a build that makes directories without end from holding up a reload.
	maxListings = 8
	// gatherTime is how long a burst of events is gathered into one reload.
	gatherTime = 150 * time.Millisecond
)

// ErrWatchClosed ends the wait of a [Watch] that was closed.
var ErrWatchClosed = errors.New("the watch is closed")

// Watch tells when a change may have moved: by an edit, a commit, a rebase or a fetch. It takes no time while
// nothing happens. Call [Watch.Start] and then [Watch.Next] from one goroutine at a time, and reload after each.
type Watch struct {
	repo    *workspace.Repo
	events  *fsnotify.Watcher
	partial bool
}

// NewWatch returns a watch that has yet to be started, and closed.
func NewWatch(repo *workspace.Repo) (*Watch, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch the working tree: %w", err)
	}
	return &Watch{repo: repo, events: events}, nil
}

// Close may be called while another goroutine waits.
func (w *Watch) Close() error { return w.events.Close() }

// Start watches the directories that there are now. Partial means that they are too many, so that some edits will be missed.
func (w *Watch) Start() (partial bool, _ error) {
	var watched []string
	for range maxListings { // One may appear inside another that is not yet watched, so list until the list holds still.
		dirs, all, err := w.dirs()
		if err != nil || slices.Equal(dirs, watched) {
			return w.partial, err
		}
		w.partial, watched = !all, dirs
		if err := w.watchOnly(dirs); err != nil {
			return false, err
		}
	}
	return w.partial, nil
}

func (w *Watch) dirs() (dirs []string, all bool, _ error) {
	refs, err := w.repo.Git().BranchDirs()
	if err != nil || w.repo.Top() == "" {
		return refs, true, err
	}
	tree, all, err := TreeDirs(w.repo, maxWatched)
	return append(refs[:min(len(refs), maxWatched)], tree...), all, err
}

func (w *Watch) watchOnly(dirs []string) error {
	for _, dir := range w.events.WatchList() {
		if !slices.Contains(dirs, dir) {
			_ = w.events.Remove(dir) // It fails only for a directory that has gone, and its watch with it.
		}
	}
	for _, dir := range dirs {
		switch err := w.events.Add(dir); {
		case err == nil, errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EMFILE):
			w.partial = true
		case errors.Is(err, fsnotify.ErrClosed):
			return ErrWatchClosed
		default:
			return fmt.Errorf("watch %s: %w", dir, err)
		}
	}
	return nil
}

// Next waits for a change, and for the rest of its burst. No timer runs before the first.
func (w *Watch) Next() (partial bool, _ error) {
	var gathered <-chan time.Time
	reshaped := false
	for {
		select {
		case <-gathered:
			if reshaped {
				return w.Start()
			}
			return w.partial, nil
		case err, open := <-w.events.Errors:
			if !open {
				return false, ErrWatchClosed
			}
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return false, fmt.Errorf("watch the working tree: %w", err)
			}
			reshaped = true
		case event, open := <-w.events.Events:
			if !open {
				return false, ErrWatchClosed
			}
			if w.isGitLock(event.Name) {
				continue
			}
			reshaped = reshaped || changesDirs(event)
		}
		if gathered == nil {
			gathered = time.After(gatherTime)
		}
	}
}

func (w *Watch) isGitLock(name string) bool {
	return strings.HasSuffix(name, ".lock") && strings.HasPrefix(name, w.repo.CommonDir()+string(filepath.Separator))
}

// changesDirs reports whether an event may have changed which directories to watch.
func changesDirs(event fsnotify.Event) bool {
	info, err := os.Lstat(event.Name)
	return filepath.Base(event.Name) == ".gitignore" || event.Has(fsnotify.Create) && err == nil && info.IsDir()
}
