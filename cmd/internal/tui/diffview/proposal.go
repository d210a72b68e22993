package diffview

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// patchOf names the change that a heading proposes, or is "".
func patchOf(heading review.Heading) string {
	if carried := heading.Proposal(); carried != nil {
		return carried.Patch
	}
	return ""
}

// readProposal reads all of a proposal, since that is what is decided on.
func (d *document) readProposal(repo *workspace.Repo, carried *review.Proposal) (files []view.DiffFile, err error) {
	d.reach = wholeChange
	d.proposed, err = code.Proposed(repo, carried)
	for _, file := range d.proposed {
		files = append(files, file.DiffFile)
	}
	return files, err
}

func (d *document) isProposal() bool { return d != nil && len(d.proposed) > 0 }

// showProposal finds the review of the proposal for the proposal that is being drawn, and returns the header's lines on it.
func (v *View) showProposal(state *ui.State) []string {
	v.proposalReview, v.decided = nil, review.ProposalStatus{}
	heading, ok := v.headings.find(state.Snapshot, v.asked.heading)
	if !ok || !v.doc.isProposal() || patchOf(heading) != v.doc.patch {
		return nil
	}
	v.proposalReview, v.decided = state.ProposalReview(heading), heading.ProposalStatus()
	if v.proposalReview != nil {
		v.proposalReview.Show(v.doc.proposed)
	}
	style, standing := ui.Standing(heading)
	lines := []string{"  " + style.Text(standing) + "  " + v.proposalReview.NoteLine()}
	for _, warning := range ui.Warnings(v.doc.proposed) {
		lines = append(lines, "  "+ui.Red.With(ui.Bold).Text(warning))
	}
	return lines
}

// Word implements [ui.Worder].
func (v *View) Word(state *ui.State, action keys.Action) string {
	heading, found := v.headings.find(state.Snapshot, v.answered(state))
	if !found {
		return ""
	}
	return ui.AnswerWord(heading, v.proposalReview, action)
}
