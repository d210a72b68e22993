//go:build unix

package tui_test

import (
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/prompt"
)

func TestHoldingANoteAndAnApprovalByKeys(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.press("z")
	s.see("holding comments")
	s.enter("c", "Split this")
	s.see("1 held back")
	s.enter("c", "Name that")
	s.see("2 held back: Z sends")

	s.press("c", "tab", "tab")
	s.see("for everyone, as a note")
	s.press("H", "i", "enter")
	s.see("left the note")
	if listed := s.callOn(s.writer, prompt.ListTool, args{"all": true}).Text; strings.Contains(listed, "Split") || strings.Contains(listed, "Hi") {
		t.Errorf("the writer was shown:\n%s", listed)
	}
	if kind := s.titled("Hi").Kind; kind != review.NoteKind {
		t.Errorf("the note is a %s", kind)
	}

	s.press("Z")
	s.hears("Split this", "Name that")
	s.lose("held back")

	s.press("L")
	s.see("Approve the change main...")
	s.Write("late.txt", "unseen\n")
	s.press("y")
	s.see("nothing was approved")
	s.press("L", "y")
	s.see(" approved ─")
	s.Write("late.txt", "changed\n")
	s.press("z")
	s.see("approved (changed since)")
}
