package hooks

import (
	"fmt"
	"slices"

	"git-ws/review/prompt"
	"git-ws/review/writers"
)

// unbound keeps track of a session that has no workspace, so that it can be woken once the user gives it one.
func (h Hook) unbound(session *writers.Session) (outcome Outcome, err error) {
	if activity := activityAfter(h.Event, Decision{}); activity != "" {
		if err := session.SetActivity(activity); err != nil {
			return Outcome{}, err
		}
		outcome.Idle = isIdle(activity)
	}
	if h.reachesWriter() {
		if owed, err := session.TakeReleaseNotice(); err != nil {
			return outcome, err
		} else if owed {
			outcome.Decision = Decision{Text: prompt.Released, Notice: prompt.ReleasedNotice}
			return outcome, nil
		}
	}
	outcome.Notice, err = h.whyUnbound(writers.Attachment{Session: session})
	return outcome, err
}

// whyUnbound is a line for a user who may think that the session is steered, or "".
func (h Hook) whyUnbound(attachment writers.Attachment) (string, error) {
	traits := h.Adapter.Traits()
	switch {
	case attachment.Expected && h.Event.Kind == Stopped: // No sooner, since a server may start after its client does.
		return fmt.Sprintf(prompt.NoToolsNotice, traits.Name), nil
	case traits.ServerPerConversation && h.Event.Kind == Cleared:
		terminal, err := traits.terminal()
		if err != nil || terminal != 0 {
			return "", err
		}
		sessions, err := writers.Sessions(h.Repo)
		if slices.ContainsFunc(sessions, func(s writers.SessionInfo) bool { return s.Client == traits.Name && s.Workspace != "" && !s.Run }) {
			return prompt.UnclearNotice, err
		}
		return "", err
	}
	return "", nil
}
