package outline

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/code"
	"git-ws/review/screen"
)

// proposal shows the change that the heading carries. What a key can change in it is drawn afresh each time.
func (s section) proposal(carried *screen.Proposal) {
	proposed, proposalReview := s.page.details.proposed, s.page.proposalReview
	if s.owner.IsEntry() {
		return // Only the change that can be decided on is shown.
	}
	s.gap()
	style, standing := ui.Standing(s.owner)
	s.add(s.row(proposalPart, -1, "", style), standing)
	if proposed == nil || proposed.patch != carried.Patch {
		return // It follows in a moment.
	}
	if proposed.err != nil {
		s.add(s.row(proposalPart, -2, "", ui.Red), proposed.err.Error())
		return
	}
	for i, warning := range ui.Warnings(proposed.whole) {
		r := s.row(proposalPart, -2, "", ui.Red.With(ui.Bold))
		r.key.line = i
		s.add(r, warning)
	}
	for i, file := range proposed.files {
		s.gap()
		r := s.row(proposalPart, i, "", ui.Cyan)
		r.proposed, r.text, r.to = file.Path, file.Path, len(file.Path)
		parts := []string{ui.Cyan.Text(file.Name()), ui.Dim.Text(fmt.Sprintf("(%s: %s)", file.Status, file.Tally()))}
		for _, note := range carried.File(proposed.whole[i]).Notes() {
			parts = append(parts, toneStyles[note.Tone].Text(note.Text))
		}
		r.draw = func(int, look) string { return proposalReview.Box(file.Path) + strings.Join(parts, " ") }
		s.rows = append(s.rows, r)
		r.key.part, r.source = proposedPart, new(code.SourceOfProposed(file.DiffFile))
		s.hunks(r, file)
	}
	s.omitted(proposalPart, proposed.omitted)
}

// noteShown tells the review of the proposal once a row of its diff is in sight. A file's name counts only where there are no lines to show.
func (p *page) noteShown(r row) {
	if p.proposalReview != nil && r.proposed != "" && (r.isCode() || len(p.details.proposed.whole[r.key.item].Hunks) == 0) {
		p.proposalReview.Show(p.details.proposed.whole)
	}
}
