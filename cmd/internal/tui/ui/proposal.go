package ui

import (
	"slices"
	"time"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// ProposalReview is how far the user has got with an undecided proposal. Every view shares it.
type ProposalReview struct {
	// Replaced means that the question carried another change when the user last came to it.
	Replaced bool
	// Shown is when its diff was first drawn, or zero.
	Shown time.Time
	// Only names the files that are ticked. It is nil while all are.
	Only []string

	patch string
	files []string
	clock screen.Clock
}

// ProposalReview returns the review of a heading's proposal, or nil if it has none to decide on.
// It starts with the ticks of the heading's draft, unless those were for another version.
func (s *State) ProposalReview(heading review.Heading) *ProposalReview {
	id := heading.ID()
	if !heading.AsksToApply() {
		delete(s.proposalReviews, id)
		return nil
	}
	if s.proposalReviews == nil {
		s.proposalReviews = map[review.ID]*ProposalReview{}
	}
	patch := heading.Proposal().Patch
	switch known := s.proposalReviews[id]; {
	case known == nil:
		s.proposalReviews[id] = &ProposalReview{patch: patch, clock: s.Clock}
		if draft := s.DraftOn(id); !draft.IsStale(s.Snapshot.Workspace) {
			s.proposalReviews[id].Only = draft.Request.Only
		}
	case known.patch != patch:
		*known = ProposalReview{patch: patch, clock: s.Clock, Replaced: true}
	}
	return s.proposalReviews[id]
}

// Show records that the diff of these files is being drawn.
func (p *ProposalReview) Show(files []code.ProposedFile) {
	if p.Shown.IsZero() {
		p.Shown = p.clock.Now()
		for _, file := range files {
			p.files = append(p.files, file.Path)
		}
	}
}

func (p *ProposalReview) isTicked(path string) bool {
	return p.Only == nil || slices.Contains(p.Only, path)
}

// Toggle ticks or unticks a file of a proposal that has been shown.
func (p *ProposalReview) Toggle(path string) {
	ticked := slices.DeleteFunc(slices.Clone(p.files), func(file string) bool { return p.isTicked(file) == (file == path) })
	if p.Only = ticked; len(ticked) == len(p.files) {
		p.Only = nil
	}
}

// Ticked counts the files that would be applied, and all files.
func (p *ProposalReview) Ticked() (ticked, all int) {
	if p.Only == nil {
		return len(p.files), len(p.files)
	}
	return len(p.Only), len(p.files)
}

// Box draws a file's checkbox and a space. On nil it draws nothing.
func (p *ProposalReview) Box(path string) string {
	switch {
	case p == nil:
		return ""
	case p.isTicked(path):
		return Green.With(Bold).Text("[x]") + " "
	}
	return Red.With(Bold).Text("[ ]") + " "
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

// Warnings name the files of a proposal that agents take instructions from. They go above the diff, which may be long.
func Warnings(files []code.ProposedFile) (warnings []string) {
	for _, file := range files {
		if file.Instructs {
			warnings = append(warnings, "! "+file.Path+" "+code.InstructsAgents)
		}
	}
	return warnings
}
