package ui

import (
	"slices"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/screen"
	"git-ws/review/view"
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
	return slices.ContainsFunc(s.Drafts, func(draft screen.Draft) bool { return draft.Request.ID == id && draft.Request.Text != "" })
}

// HasCommentDraft reports whether an unsent comment starts on a line of a plan.
func (s *State) HasCommentDraft(plan review.ID, line int) bool {
	return slices.ContainsFunc(s.Drafts, func(draft screen.Draft) bool { return draft.Request.ID == plan && draft.Request.Line == line })
}

// HasDraftAt reports whether an unsent subject is on a line of a file, going by its numbers and its text.
func (s *State) HasDraftAt(path string, line view.CodeLine) bool {
	isIt := func(picked code.Line) bool {
		return picked.Old == line.Old && picked.New == line.New && picked.Text == place.AsQuoted(line.Text)
	}
	return slices.ContainsFunc(s.Drafts, func(draft screen.Draft) bool {
		at := draft.Request.Code
		return at != nil && at.Path == path && slices.ContainsFunc(at.Lines, isIt)
	})
}
