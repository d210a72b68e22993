package diffview

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/code"
	"git-ws/review/viewed"
)

// Hints implements [ui.View].
func (v *View) Hints(state *ui.State) (hints []keys.Action) {
	add := func(applies bool, actions ...keys.Action) {
		if applies {
			hints = append(hints, actions...)
		}
	}
	_, hasRows := v.current()
	switch {
	case !hasRows:
		add(true, ui.Offered)
		add(v.asked.Heading != "", keys.Since)
		add(v.asked.Commit != "", keys.NextCommit)
		return append(hints, keys.Quit)
	case v.inList && v.proposalReview != nil:
		return []keys.Action{keys.Tick, ui.Offered, keys.Down, keys.Up, keys.Open}
	case v.inList:
		add(v.change.CanMark(), keys.Viewed)
		return append(hints, keys.Search, keys.Open, keys.Down, keys.Up, keys.Back)
	case v.selecting:
		return []keys.Action{keys.Raise, keys.Why, keys.Down, keys.Up, keys.Back}
	case !v.search.IsEmpty():
		return []keys.Action{keys.No, keys.Note, keys.Back, keys.Raise, keys.Search, keys.Quit}
	case v.change.IsProposal():
		return []keys.Action{ui.Offered, keys.NextFile, keys.Quit, keys.FileList, keys.SideBySide, keys.Search}
	}
	f := v.file()
	heading, hasHeading := v.headings.find(state.Snapshot, v.answered(state))
	add(hasHeading && heading.IsUsersToSend(), keys.EditThread, keys.DropThread, keys.SendHeld)
	add(true, ui.Offered)
	add(v.extent != everyFile, keys.Widen)
	add(v.allViewed() && v.change.IsUnderReview(), keys.Approve, keys.Finish)
	add(f.Folded, keys.FoldFile)
	add(v.change.Step != nil, keys.NextCommit, keys.PrevCommit)
	add(v.change.CanMark() && v.extent == everyFile, keys.Viewed)
	add(v.asked.Heading != "" || f.Viewed == viewed.Changed, keys.Since)
	add(true, keys.Raise, keys.FileList)
	add(v.list.HasThreads(), keys.NextThread)
	add(len(v.change.Steps) > 1, keys.NextCommit)
	return append(hints, keys.NextHunk, ui.Everyday)
}

// Word implements [ui.Worder].
func (v *View) Word(state *ui.State, key keys.Action) string {
	_, hasRows := v.current()
	heading, hasHeading := v.headings.find(state.Snapshot, v.asked.Heading)
	switch {
	case key == keys.Since && hasRows && v.file().OnlyNew:
		return "all of it"
	case key == keys.Since && hasHeading:
		return map[code.Scope]string{
			code.WholeChange: "today's", code.SinceAsked: "since asked", code.WorkDone: "the work", code.WhenAsked: "as asked",
		}[v.asked.NextScope(heading).Scope]
	case key == keys.Since:
		return "only new"
	case key == keys.Viewed && v.file().Viewed == viewed.Yes:
		return "not viewed"
	case key == keys.NextCommit && v.asked.Commit != "":
		return "next commit"
	case key == keys.Raise:
		return "comment"
	case key == keys.Search && v.inList:
		return "filter"
	case !v.search.IsEmpty() && !v.inList:
		return ui.MatchWord(key)
	}
	return ""
}
