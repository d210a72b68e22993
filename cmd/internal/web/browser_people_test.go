//go:build unix

package web_test

import (
	"github.com/chromedp/chromedp/kb"

	"git-ws/review"
)

func (s *browsing) betweenPeople() {
	s.open()
	s.acting(func() { s.click("#header button", "Hold comments") })
	s.see(".tally", "holding comments")
	s.press("cSplit this")
	s.acting(func() { s.press(kb.Enter) })
	s.see(".tally", "1 held back")

	s.press("cAway on Monday")
	s.see("#assignee", "everyone, as a note")
	s.holds(`$("#assignee").value = "everyone, as a note", $("#assignee").dispatchEvent(new Event("input"))`)
	s.acting(func() { s.press(kb.Enter) })
	stored := s.workspaceAt("refs/workspaces/login")
	if held, notes := stored.InState(review.Unsent), stored.InState(review.Noted); len(held) != 1 || len(notes) != 1 {
		s.t.Fatalf("the workspace is:\n%s", stored.Bytes())
	}
	s.acting(func() { s.press("Z") })
	s.hears("Split this")

	s.press("L")
	s.see("#confirm[open]", "Approve the change")
	s.acting(func() { s.press("y") })
	s.see("#header button", "Withdraw approval")
	s.repo.Write("late.txt", "new\n")
	s.holds(`window.dispatchEvent(new Event("focus"))`)
	s.see(".approval", "approved (changed since)")

	s.repo.Git("ws", "goal", "Add a login without breaking any callers")
	s.see(".goal", "any callers")
	s.until(`($(".tally").style.minWidth = "65%", $(".goal").clientHeight < 60)`) // A long tally must not squeeze the goal.
}
