package pane

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/code"
)

type treeChanged struct {
	watch   *code.Watch
	partial bool
	err     error
}

// await has one of a watch's two methods waited for in the background.
func await(watch *code.Watch, wait func() (partial bool, _ error)) ui.Request {
	return ui.Load(func() tea.Msg {
		partial, err := wait()
		if errors.Is(err, code.ErrWatchClosed) {
			return nil
		}
		return treeChanged{watch, partial, err}
	})
}
