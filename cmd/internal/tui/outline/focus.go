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
		focus.Linked = target.ID()
	}
	if focus.Entry = p.lostEntry; r.owner.IsEntry() {
		focus.Entry = r.owner.ID()
	}
	if words, selected := p.selectedWords(); selected {
		focus.Words = r.text[words.from:words.to]
	}
	return focus
}

// Hints implements [ui.View].
func (v *View) Hints(state *ui.State) []keys.Action {
	p := v.page
	switch {
	case v.allDone:
		return []keys.Action{keys.ShowDiff, keys.Finish, keys.Undo, keys.Raise, keys.Quit}
	case p == nil:
		return []keys.Action{keys.ShowDiff, keys.Raise, keys.Goal, keys.Pick, keys.Quit}
	case v.search.marks:
		return []keys.Action{keys.No, keys.Note, keys.Back, keys.Search}
	case p.dropped:
		return []keys.Action{keys.Next, keys.Down}
	case p.selection != nil && p.current().isLine():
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
	hints = append(hints, p.planHints()...)
	hints = append(hints, ui.Offered)
	hints = append(hints, keys.ShowDiff)
	if state.Status.Counts.ForUser() > 0 {
		hints = append(hints, keys.Next)
	}
	if p.heading.State() == review.Done {
		hints = append(hints, keys.Clean)
	}
	if len(p.heading.Fields()) > 0 {
		return append(hints, keys.SetField, ui.Everyday, keys.Group, keys.Filter)
	}
	return append(hints, ui.Everyday)
}

// Word implements [ui.Worder].
func (v *View) Word(_ *ui.State, key keys.Action) string {
	switch {
	case v.search.marks:
		return ui.MatchWord(key)
	case key == keys.ShowDiff && v.page == nil:
		return "read the change"
	case key == keys.Fold && (!v.page.open || !v.page.earlier):
		return "unfold"
	case key == keys.Select && v.page != nil && v.page.selection != nil:
		return "more words"
	case v.page != nil:
		return v.page.planWord(key)
	}
	return ""
}
