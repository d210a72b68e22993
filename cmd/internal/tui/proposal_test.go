//go:build unix

package tui_test

import (
	"strings"
	"testing"

	"git-ws/review/prompt"
)

// propose proposes to rename the first step and to add AGENTS.md, on a question if id is one.
func (s *scene) propose(id, step string) string {
	s.t.Helper()
	return s.write(prompt.ProposeTool, args{"id": id, "label": "Rename the first step?", "note": "why :: it says nothing", "actions": []args{
		{"action": "create", "file": "AGENTS.md", "text": "Name each step.\n"},
		{"action": "edit", "file": "login.go", "old": "step1()", "new": step},
	}})
}

func (s *scene) hasChanged(want string) {
	s.t.Helper()
	if got := strings.TrimSpace(s.Git("status", "--porcelain")); got != want {
		s.t.Fatalf("the working tree has %q, want %q", got, want)
	}
}

func TestPartOfAProposalIsAppliedAndReverted(t *testing.T) {
	for name, toFirstFile := range map[string]func(*scene){
		"in the outline": func(s *scene) { s.press("down", "down", "down", "down") },
		"in the diff":    func(s *scene) { s.press("d"); s.see("Whole change") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			id := s.propose("", "greet()")
			s.open()
			s.see("AGENTS.md instructs agents")
			s.see("y apply 2 of 2")
			toFirstFile(s)
			s.press("i")
			s.see("[ ]", "AGENTS.md")
			s.enter("N", "no new rules")
			s.see("Your draft goes with y, n", "no new rules")
			s.see("y apply 1 of 2")
			s.hasChanged("")

			s.press("y")
			s.hears("applied part of the proposal", "applied login.go", "rejected AGENTS.md", "no new rules")
			const applied = "applied part of the proposal\napplied login.go\nrejected AGENTS.md\nno new rules"
			s.hasAnswers(id, applied)
			s.hasChanged("M login.go")

			s.see("applied 1 of 2")
			if name == "in the outline" {
				s.press("tab")
			}
			s.see("AGENTS.md", "not applied")
			s.see("U revert")
			s.press("U", "y")
			s.hasAnswers(id, applied, "reverted the proposal\nreverted login.go")
			s.hears("reverted login.go")
			s.hasChanged("")
		})
	}
}

func TestAProposalIsAppliedOnlyAsItWasSeen(t *testing.T) {
	s, ids := reviewing(t, 1)
	id := ids[1]
	s.press("tab") // Folded, no diff comes into sight.
	s.lose(reason(1))
	s.propose(id, "greet()")
	s.see("y apply, once shown")
	s.propose(id, "welcome()")
	s.see("The writer has replaced this proposal")
	s.press("y")
	s.see("read these new words first")
	s.hasChanged("")

	s.see("welcome()")
	s.Write("login.go", "rewritten()\n")
	s.press("y")
	s.see("Stale: nothing was applied")
	s.hasChanged("M login.go")
}
