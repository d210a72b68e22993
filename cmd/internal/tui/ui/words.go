package ui

import (
	"git-ws/cmd/internal/keys"
	"git-ws/review"
)

// Worder is a [View] in which what some keys do depends on what is under the cursor.
type Worder interface {
	// Word is the footer's word for an action just now, or "" for the usual one.
	Word(*State, keys.Action) string
}

// AnswerHints are the actions for the footer that answer a question.
func AnswerHints(question review.Heading) []keys.Action {
	if question.State() == review.Refine && len(question.Outline().Options) > 0 {
		return []keys.Action{keys.Option, keys.Answer}
	}
	return []keys.Action{keys.Yes, keys.No, keys.Answer}
}

// AnswerWord is the footer's word for a yes or a no on a heading, or "" for the usual one. The review of the proposal may be nil.
func AnswerWord(heading review.Heading, proposalReview *ProposalReview, action keys.Action) string {
	switch {
	case proposalReview != nil || heading.State() != review.Closing:
		return proposalReview.word(action)
	case action == keys.Yes:
		return "settle"
	case action == keys.No:
		return "not done"
	}
	return ""
}
