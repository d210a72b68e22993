//go:build unix

package tui_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/run/runtest"
)

func TestARequestShowsWithoutDisturbingAPrompt(t *testing.T) {
	s, ada := running(t, "await go; edit notes.txt")
	s.draft("c", "half a")
	row := s.see(cursor, "Working").Find(cursor)
	ada.Open("go")
	if now := s.see("ada asks: Edit(notes.txt)").Find(cursor); now != row {
		t.Errorf("the cursor went from row %d to %d", row, now)
	}
	s.calls("ada asks to run Edit(notes.txt)")
	s.check(s.terminal.Type(" thought"))
	s.see("> half a thought")

	s.press("esc", "Y")
	s.see("+written by ada")
	s.press("p")
	s.see("Finished")
	s.contains(s.Read("notes.txt"), "written by ada")
}

func TestOnlyItsOwnKeyAnswersARequest(t *testing.T) {
	s, ada := running(t, "permit make one; permit make two")
	s.see("ada asks: Bash(make one)", "Y shows it")
	s.press("y", "Y")
	s.see("ada asks to run")
	s.press("y", "enter", "Y", "y")
	s.see("That key is for questions")
	if answers := ada.Events(runtest.Answered); len(answers) > 0 {
		t.Fatalf("the agent got %v", answers)
	}

	s.ws("permit")
	s.see("Bash(make two)")
	s.press("d")
	s.see("I need make two")
}

func TestALongRequestIsReadToItsEnd(t *testing.T) {
	s, _ := running(t, "permit echo "+strings.Repeat("word ", 30)+"last")
	s.see("ada asks")
	s.shrink(30, 11)
	s.press("Y")
	s.see("more lines")
	s.press("p")
	s.see("Nothing was sent")
	s.press("G")
	s.see("last)")
	s.press("p")
	s.see("Done by ada")
}

func TestARequestBecomesAnAllowRule(t *testing.T) {
	s, _ := running(t, "permit go test ./...; permit go test ./...; permit make && make install")
	s.see("ada asks")
	s.press("Y")
	s.see("ada asks to run")
	s.press("W")
	s.see(`> ^Bash\(go test \./\.\.\.\)$`)
	s.press("enter")

	s.see("  Bash(make && make install)")
	s.press("W", "enter")
	s.see("that would not allow this line")
}

func TestARequestInAnotherWorkspaceIsCounted(t *testing.T) {
	s, _ := running(t, "permit make one")
	s.see("ada asks")
	s.ws("new", "other")
	s.press("P")
	s.see("other", "nothing waits")
	s.press("G", "enter")
	s.see("1 permission request in login", "Y goes there")
	s.contains(s.terminal.Output(), "(1) other · git ws · 1 permission request in login")
	s.press("Y")
	s.see("ada asks to run")
}

func TestAnsweringARequestDoesNotSpendNow(t *testing.T) {
	s, _ := running(t, "permit make one")
	s.see("ada asks")
	s.press("!", "Y")
	s.see("ada asks to run")
	s.press("p")
	s.see("Finished")
	s.see(" now ", "y yes")
}
