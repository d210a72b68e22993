package diffview

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

func (d *document) isProposal() bool { return d != nil && d.IsProposal() }

// showProposal finds the review of the proposal for the proposal that is being drawn, and returns the header's lines on it.
func (v *View) showProposal(state *ui.State) []string {
	v.proposalReview, v.decided = nil, review.ProposalStatus{}
	heading, ok := v.headings.find(state.Snapshot, v.asked.Heading)
	if !ok || !v.doc.isProposal() || v.doc.IsOutdated(heading) {
		return nil
	}
	v.proposalReview, v.decided = state.ProposalReview(heading), heading.ProposalStatus()
	if v.proposalReview != nil {
		v.proposalReview.Show(v.doc.Proposed)
	}
	style, standing := ui.Standing(heading)
	lines := []string{"  " + style.Text(standing)}
	for _, warning := range ui.Warnings(v.doc.Proposed) {
		lines = append(lines, "  "+ui.Red.With(ui.Bold).Text(warning))
	}
	return lines
}

// Word implements [ui.Worder].
func (v *View) Word(_ *ui.State, key keys.Action) string {
	if v.search.IsEmpty() {
		return ""
	}
	return ui.MatchWord(key)
}
