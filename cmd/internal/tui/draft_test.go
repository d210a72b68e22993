//go:build unix

package tui_test

import (
	"testing"

	"git-ws/review"
)

func TestAYesOrASettleTakesTheDraftAlong(t *testing.T) {
	s, ids := reviewing(t, 2)
	proposal := s.propose("", "greet()")
	for _, key := range []string{"y", "t", "t"} {
		s.draft("r", "with care")
		s.press("esc")
		s.see(cursor + "✎")
		s.see("Your draft goes with y, n, t: with care")
		s.press(key)
		s.lose("✎")
	}
	s.hasAnswers(ids[1], "yes\nwith care")
	s.hasAnswers(ids[2], "with care")
	s.hasState(ids[2], review.Done)
	s.see("ejected")
	s.contains(s.ws("show", proposal), "rejected", "with care")
}

func TestADraftFromBeforeARewriteIsMarked(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.draft("e", " Really?")
	s.press("esc")
	s.draft("r", "of course")
	s.press("esc")
	s.see("The draft is kept.")
	s.rewrite(ids[1], "Remove the change?")
	s.see("Your draft, from before this changed,", "of course")
	s.press("e")
	s.see("Reword", "your draft is from before this changed")
}

func TestTicksAndTheNoteOutlastTheProgram(t *testing.T) {
	s := newScene(t)
	s.propose("", "greet()")
	s.open()
	s.onLine("[x] AGENTS.md")
	s.press("i", "ctrl+c")
	s.ends()
	s.open()
	s.see("[ ] AGENTS.md")
	s.enter("N", "no new rules")
	s.press("ctrl+c")
	s.ends()
	s.open()
	s.see("y apply 1 of 2")
	s.press("y")
	s.hears("rejected AGENTS.md", "no new rules")
}

func TestADraftOnCodeKeepsItsPlace(t *testing.T) {
	s, _ := reviewing(t, 2)
	s.onLine("step11()")
	s.draft("c", "Why eleven?")
	s.press("esc")
	s.see("✎", "step11()")
	s.press("f")
	s.isOn(2)
	s.onLine("step21()")
	s.press("c")
	s.see("New subject at login.go:21")
	s.lose("> Why eleven?")
	s.press("ctrl+o")
	s.see("New subject at login.go:11")
	s.press("enter")
	if at := s.titled("Why eleven?").Places; len(at) != 1 || at[0].Line != 11 {
		t.Errorf("the subject has the places %+v", at)
	}
}

func TestNowIsSpentOnlyByAnActThatAWriterHears(t *testing.T) {
	s, _ := reviewing(t, 3)
	s.press("!", "/", "esc", "m")
	s.isOn(2)
	s.see(" now ", "y yes")
	s.press("y")
	s.see("at its next step")
	s.lose(" now ", "y yes")
}
