package ui

import (
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// DraftMark stands beside whatever the user has typed on and not sent.
const DraftMark = "✎"

// DraftOn returns what the user has typed or ticked on a heading. It has no key if there is nothing.
func (s *State) DraftOn(id review.ID) screen.Draft {
	for _, draft := range s.Drafts {
		if draft.IsFor(action.Request{Name: action.Answer, ID: id}) {
			return draft
		}
	}
	return screen.Draft{}
}

// HasDraft reports whether a heading or an entry has an unsent answer, note or rewording.
func (s *State) HasDraft(id review.ID) bool {
	for _, draft := range s.Drafts {
		if draft.Request.ID == id && draft.Request.Text != "" {
			return true
		}
	}
	return false
}
