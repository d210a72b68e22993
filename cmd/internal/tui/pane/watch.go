package pane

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

	tea "charm.land/bubbletea/v2"
	"github.com/fsnotify/fsnotify"

	"git-ws/review/code"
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

// treeWatch tells when what is uncommitted may have changed. One of its commands runs at a time.
type treeWatch struct {
	repo    *workspace.Repo
	events  *fsnotify.Watcher
	partial bool
}

type treeChanged struct {
	watch   *treeWatch
	partial bool
	err     error
}

func watchTree(repo *workspace.Repo) (*treeWatch, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch the working tree: %w", err)
	}
	return &treeWatch{repo: repo, events: events}, nil
}

// start watches the directories that there are now. One may appear inside another
// that is not yet watched, so it lists them again until the list holds still.
func (w *treeWatch) start() tea.Msg {
	var watched []string
	for range maxListings {
		dirs, all, err := code.TreeDirs(w.repo, maxWatched)
		if err != nil || slices.Equal(dirs, watched) {
			return treeChanged{watch: w, partial: w.partial, err: err}
		}
		w.partial, watched = !all, dirs
		if err := w.watchOnly(dirs); err != nil {
			return treeChanged{watch: w, err: err}
		}
	}
	return treeChanged{watch: w, partial: w.partial}
}

func (w *treeWatch) watchOnly(dirs []string) error {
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
		default:
			return fmt.Errorf("watch %s: %w", dir, err)
		}
	}
	return nil
}

// next waits for a change, and for the rest of its burst. No timer runs before the first.
func (w *treeWatch) next() tea.Msg {
	var gathered <-chan time.Time
	reshaped := false
	for {
		select {
		case <-gathered:
			if reshaped {
				return w.start()
			}
			return treeChanged{watch: w, partial: w.partial}
		case err, open := <-w.events.Errors:
			if !open {
				return nil
			}
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return treeChanged{watch: w, err: fmt.Errorf("watch the working tree: %w", err)}
			}
			reshaped = true
		case event, open := <-w.events.Events:
			if !open {
				return nil
			}
			if w.isGitLock(event.Name) {
				continue
			}
			reshaped = reshaped || reshapes(event)
		}
		if gathered == nil {
			gathered = time.After(gatherTime)
		}
	}
}

func (w *treeWatch) isGitLock(name string) bool {
	return strings.HasSuffix(name, ".lock") && strings.HasPrefix(name, w.repo.CommonDir()+string(filepath.Separator))
}

// reshapes reports whether an event may have changed which directories to watch.
func reshapes(event fsnotify.Event) bool {
	info, err := os.Lstat(event.Name)
	return filepath.Base(event.Name) == ".gitignore" || event.Has(fsnotify.Create) && err == nil && info.IsDir()
}
