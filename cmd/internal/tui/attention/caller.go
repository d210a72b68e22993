package attention

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const (
	notifySetting = "ws.notify"
	notifyTimeout = 30 * time.Second
	maxText       = 200
	// maxMoments bounds the look back, for a history that was rewritten and lacks the last commit seen.
	maxMoments = 32
)

// Caller calls the user when a change needs them. The zero value is ready.
type Caller struct {
	last     State
	episodes episodes
}

// Changed takes each new state, and returns the commands that call the user, or nil.
func (c *Caller) Changed(state *ui.State) ui.Request {
	if state.Snapshot == nil {
		return nil
	}
	before, after := c.last, State{Status: state.Status, Asked: c.last.Asked}
	if before.Status.Commit != after.Status.Commit {
		after.Asked = state.Snapshot.InState(review.Refine)
	}
	after.Status.Writers = stillWaiting(before, after)
	now := time.Now()
	before.Setbacks = c.episodes.lasting(now)
	c.last, c.episodes = after, c.episodes.after(state.Status, now)

	call := Why(before, after)
	if call.Reason == Asked {
		var err error
		if after.Undone, err = undoneSince(state.Workspace, before.Status.Commit); err != nil {
			return ui.Fail{Err: err}
		}
		call = Why(before, after)
	}
	if call.Reason == "" {
		return nil
	}
	text := view.Safe(review.Shorten(fmt.Sprintf("%s: %s", after.Status.Name, call.Text), maxText))
	return ui.Batch(ui.Load(tea.Raw("\a"+ansi.Notify("git ws, "+text))), notify(state.Repo, text))
}

// stillWaiting hides the moment between two waits of a writer that has been
// given nothing, so that it runs out of work once, and not each time a wait times out.
func stillWaiting(before, after State) []writers.WriterStatus {
	listed := slices.Clone(after.Status.Writers)
	for i, writer := range listed {
		was, _ := before.writer(writer.Name)
		if was.Activity == writers.Waiting && writer.Activity == writers.Busy && !after.hasWork(writer) {
			listed[i].Activity = writers.Waiting
		}
	}
	return listed
}

// undoneSince names the headings of the undos after a commit. No other act of a user's leads to REFINE.
func undoneSince(ws *workspace.Workspace, commit review.Hash) (ids []review.ID, _ error) {
	seen := 0
	for moment, err := range ws.History() {
		if seen++; err != nil || moment.Commit == commit || seen > maxMoments {
			return ids, err
		}
		if moment.Event.Verb == review.Undid {
			ids = slices.Concat(ids, moment.Event.IDs, moment.Event.Related)
		}
	}
	return ids, nil
}

// notify runs the user's command, if there is one, as git runs an alias: in the shell, with the text as its last argument.
func notify(repo *workspace.Repo, text string) ui.Request {
	return ui.Load(func() tea.Msg {
		line, err := writers.Command(repo, notifySetting)
		if err != nil {
			return ui.Fail{Err: err}
		}
		if line == "" {
			return nil
		}
		ctx, cancel := context.WithTimeout(context.Background(), notifyTimeout)
		defer cancel()
		command := exec.CommandContext(ctx, "sh", "-c", line+` "$@"`, notifySetting, text)
		command.Dir, command.WaitDelay = repo.Dir(), time.Second
		if said, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return ui.Fail{Err: fmt.Errorf("the command in %s failed (%w): %s", notifySetting, err, bytes.TrimSpace(said))}
		}
		return nil
	})
}
