package ui

import (
	"fmt"
	"time"

	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// ProposalReview is how far the user has got with an undecided proposal. Every view shares it.
type ProposalReview struct {
	Patch, Note string
	// Replaced means that the question carried another change before.
	Replaced bool
	// Shown is when its diff was first drawn, or zero.
	Shown time.Time

	files   []code.ProposedFile
	leftOut map[string]bool
}

// ProposalReview returns the review of the proposal for a heading's proposal, or nil if it has none to decide on.
// Of the review of the proposal for a change that was replaced, only the note stays.
func (s *State) ProposalReview(heading review.Heading) *ProposalReview {
	id := heading.ID()
	if !heading.AsksToApply() {
		delete(s.proposalReviews, id)
		return nil
	}
	if s.proposalReviews == nil {
		s.proposalReviews = map[review.ID]*ProposalReview{}
	}
	switch proposalReview, patch := s.proposalReviews[id], heading.Proposal().Patch; {
	case proposalReview == nil:
		s.proposalReviews[id] = &ProposalReview{Patch: patch, leftOut: map[string]bool{}}
	case proposalReview.Patch != patch:
		*proposalReview = ProposalReview{Patch: patch, Note: proposalReview.Note, Replaced: true, leftOut: map[string]bool{}}
	}
	return s.proposalReviews[id]
}

// Show records that the diff of these files is being drawn.
func (b *ProposalReview) Show(files []code.ProposedFile) {
	if b.Shown.IsZero() {
		b.Shown, b.files = time.Now(), files
	}
}

// Toggle ticks or unticks a file.
func (b *ProposalReview) Toggle(path string) { b.leftOut[path] = !b.leftOut[path] }

// Ticked names the files to apply. There are none until the diff has been shown.
func (b *ProposalReview) Ticked() (paths []string) {
	for _, file := range b.files {
		if !b.leftOut[file.Path] {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// Box draws a file's checkbox and a space. With no review of the proposal it draws nothing.
func (b *ProposalReview) Box(path string) string {
	switch {
	case b == nil:
		return ""
	case b.leftOut[path]:
		return Red.With(Bold).Text("[ ]") + " "
	}
	return Green.With(Bold).Text("[x]") + " "
}

// NoteLine draws the note, if there is one.
func (b *ProposalReview) NoteLine() string {
	if b == nil || b.Note == "" {
		return ""
	}
	return Green.Text("your note: ") + Plain.Text(b.Note)
}

// word is the footer's word for an action on the proposal, or "" for the usual one.
func (b *ProposalReview) word(action keys.Action) string {
	switch {
	case b == nil:
		return ""
	case action == keys.No:
		return "reject"
	case action != keys.Yes:
		return ""
	case b.Shown.IsZero():
		return "apply, once shown"
	case len(b.Ticked()) == 0:
		return "reject all"
	}
	return fmt.Sprintf("apply %d of %d", len(b.Ticked()), len(b.files))
}

// ProposalHints are the actions for the footer on a heading whose proposal is undecided or applied.
func ProposalHints(heading review.Heading) []keys.Action {
	switch {
	case heading.AsksToApply():
		return []keys.Action{keys.Yes, keys.No, keys.Tick, keys.Note, keys.Answer}
	case heading.ProposalStatus().CanRevert():
		return []keys.Action{keys.Revert}
	}
	return nil
}

// Standing says what has become of a heading's proposal.
func Standing(heading review.Heading) (Style, string) {
	switch status := heading.ProposalStatus(); {
	case heading.Decision() == review.Undecided:
		return Yellow, "Proposed, not yet applied"
	case status.Decision == review.Failed && len(status.Elsewhere) == 0:
		return Red, "Stale: nothing was applied, and the writer is asked for a fresh proposal"
	case heading.AsksToApply():
		return Yellow, "Proposal " + view.Decided(status)
	default:
		return Dim, "Proposal " + view.Decided(status)
	}
}

// LeftOut draws the mark of a file that was left out of an apply, after a space.
func LeftOut(status review.ProposalStatus, path string) string {
	if mark := view.LeftOut(status, path); mark != "" {
		return " " + Red.Text(mark)
	}
	return ""
}

// Warnings name the files of a proposal that agents take instructions from. They go above the diff, which may be long.
func Warnings(files []code.ProposedFile) (warnings []string) {
	for _, file := range files {
		if file.Instructs {
			warnings = append(warnings, "! "+file.Path+" "+code.InstructsAgents)
		}
	}
	return warnings
}
