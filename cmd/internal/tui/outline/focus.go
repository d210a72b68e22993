package outline

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

// Focus implements [ui.View]. A heading that was dropped under the cursor stays
// in focus, so that a key meant for it is refused and lands on no other.
func (v *View) Focus(*ui.State) ui.Focus {
	p := v.page
	if p == nil {
		return ui.Focus{}
	}
	r := p.current()
	focus := ui.Focus{Heading: p.heading.ID(), Line: r.said, Code: p.selectedCode(), Proposed: r.proposed}
	if target, found := v.list.get(r.link); found && target.IsFact() && !p.dropped {
		focus.Heading, focus.Line = target.ID(), target.Title()
	}
	if words, selected := p.selectedWords(); selected {
		focus.Words = r.text[words.from:words.to]
	}
	return focus
}

// Hints implements [ui.View].
func (v *View) Hints(*ui.State) []keys.Action {
	p := v.page
	switch {
	case p == nil:
		return []keys.Action{keys.Raise, keys.Goal, keys.Pick}
	case p.dropped:
		return []keys.Action{keys.Next, keys.Down}
	case p.selection != nil && p.current().isCode():
		return []keys.Action{keys.Raise, keys.Down, keys.Up, keys.Back}
	case p.selection != nil:
		return []keys.Action{keys.What, keys.Right, keys.Left, keys.Select, keys.Back}
	}
	var hints []keys.Action
	linked, hasLink := v.list.get(v.link())
	switch r := p.current(); {
	case hasLink && linked.IsUnread() || r.link != "" || r.url != "" || r.key.part == picturePart:
		hints = append(hints, keys.Open)
	case r.source != nil:
		hints = append(hints, keys.Raise, keys.Open)
	case r.key.part == earlierPart || !p.open:
		hints = append(hints, keys.Fold)
	}
	if len(v.trail) > 0 {
		hints = append(hints, keys.Back)
	}
	hints = append(hints, ui.ProposalHints(p.heading)...)
	if p.proposalReview == nil {
		hints = append(hints, moves(p.heading)...)
	}
	if p.heading.Change().Revspec != "" || p.heading.Proposal() != nil {
		hints = append(hints, keys.ShowDiff)
	}
	if len(v.list.walk) > 0 {
		hints = append(hints, keys.Next)
	}
	return hints
}

// moves are what a user most often does with such a heading.
func moves(heading review.Heading) []keys.Action {
	if heading.FromTeammate() {
		return []keys.Action{keys.Accept, keys.Answer, keys.Later, keys.Drop}
	}
	switch heading.State() {
	case review.Refine:
		return append(ui.AnswerHints(heading), keys.What, keys.Later)
	case review.Closing:
		return ui.AnswerHints(heading)
	case review.Todo, review.Working:
		return []keys.Action{keys.Answer, keys.Raise, keys.Priority, keys.Assign, keys.Drop}
	case review.Done:
		return []keys.Action{keys.Clean, keys.Drop, keys.Answer}
	case review.Maybe:
		return []keys.Action{keys.Later, keys.Answer, keys.Drop}
	default:
		return []keys.Action{keys.Settle, keys.Answer, keys.What, keys.Pin}
	}
}

// Word implements [ui.Worder].
func (v *View) Word(_ *ui.State, action keys.Action) string {
	if v.page == nil {
		return ""
	}
	switch heading := v.page.heading; {
	case action == keys.Yes || action == keys.No:
		return ui.AnswerWord(heading, v.page.proposalReview, action)
	case action == keys.Settle && heading.IsUnread():
		return "mark read"
	case action == keys.Settle && heading.IsRead():
		return "mark unread"
	case action == keys.Later && heading.State() == review.Maybe:
		return "take back"
	case action == keys.Pin && heading.IsPinned():
		return "unpin"
	case action == keys.Fold && (!v.page.open || !v.page.earlier):
		return "unfold"
	case action == keys.Select:
		return "more words"
	}
	return ""
}
