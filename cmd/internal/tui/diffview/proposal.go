package diffview

import (
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

// showProposal finds the review of the proposal that is being drawn, and returns the header's lines on it.
func (v *View) showProposal(state *ui.State) []string {
	v.proposalReview, v.decided = nil, review.ProposalStatus{}
	heading, ok := v.headings.find(state.Snapshot, v.asked.Heading)
	if !ok || !v.change.IsProposal() || v.change.IsOutdated(heading) {
		return nil
	}
	v.proposalReview, v.decided = state.ProposalReview(heading), heading.ProposalStatus()
	if v.proposalReview != nil {
		v.proposalReview.Show(v.change.Proposed)
	}
	style, standing := ui.Standing(heading)
	lines := []string{"  " + style.Text(standing)}
	for _, warning := range ui.Warnings(v.change.Proposed) {
		lines = append(lines, "  "+ui.Red.With(ui.Bold).Text(warning))
	}
	return lines
}
