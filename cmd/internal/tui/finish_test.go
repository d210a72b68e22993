//go:build unix

package tui_test

import "testing"

func TestTheScreenKeepsItsWorkspaceAndFinishesIt(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.ws("answer", ids[1], "for the audit")
	s.see("for the audit")
	s.press("d")
	s.see("@@")
	s.press("I")
	s.see("Why  login.go:10")
	s.see("Ada Example, ", "for the audit")
	s.press("q", "q")

	s.Git("switch", "--quiet", "--create", "other")
	s.see("login", "the branch is now other")
	s.see(title(2))
	s.press("Q")
	s.see("Finish with 2 open questions")
	s.press("y")
	s.see("finished, the branch is now other")
	s.contains(s.ws("status"), "Every workspace is finished")
}
