package ui

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"git-ws/review/code"
	"git-ws/review/workspace"
)

// TreeChanged tells a view that files or branches may have changed.
type TreeChanged struct{}

// Watch follows the working tree in the background. The zero value is stopped.
type Watch struct {
	watch *code.Watch
	// Partial means that the working tree has more directories than are watched.
	Partial bool
}

// Watched is a report of some [Watch], for [Watch.Take].
type Watched struct {
	watch   *code.Watch
	partial bool
	err     error
}

// IsOn reports whether the watch has been started, and not stopped.
func (w *Watch) IsOn() bool { return w.watch != nil }

// Start does nothing if the watch is on. It reports once it is in place, which makes up for any change before that.
func (w *Watch) Start(repo *workspace.Repo) Request {
	if w.IsOn() {
		return nil
	}
	watch, err := code.NewWatch(repo)
	if err != nil {
		return Fail{Err: err}
	}
	w.watch = watch
	return w.await(watch.Start)
}

// Stop ends the watch, if it is on.
func (w *Watch) Stop() error {
	watch := w.watch
	if *w = (Watch{}); watch == nil {
		return nil
	}
	return watch.Close()
}

// Take reports whether a report is this watch's, and if so asks for the next.
func (w *Watch) Take(msg Watched) (next Request, isOwn bool) {
	if msg.watch != w.watch {
		return nil, false
	}
	if w.Partial = msg.partial; msg.err != nil {
		return Fail{Err: errors.Join(msg.err, w.Stop())}, true
	}
	return w.await(w.watch.Next), true
}

func (w *Watch) await(wait func() (partial bool, _ error)) Request {
	watch := w.watch
	return Load(func() tea.Msg {
		partial, err := wait()
		if errors.Is(err, code.ErrWatchClosed) {
			return nil
		}
		return Watched{watch, partial, err}
	})
}
