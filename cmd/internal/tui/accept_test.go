//go:build unix

package tui_test

import (
	"testing"

	"git-ws/review/prompt"
)

func TestWhatATeammateWroteWaitsForOneKey(t *testing.T) {
	s := newScene(t)
	theirs := s.Clone()
	theirs.Git("ws", "new", "login", "--goal", "Their goal")
	theirs.Git("ws", "raise", "Their subject\nwith its body")
	s.Git("remote", "add", "origin", theirs.Dir)
	s.ws("pull")
	s.open()
	s.see("Their subject", "from a teammate")
	s.see("with its body")
	s.see("pulled changes wait")
	s.contains(s.callOn(s.writer, prompt.ListTool, nil).Text, "No goal is set", "Nothing is yours", "2 pulled changes")

	s.press("A")
	s.hears("Their subject")
	s.contains(s.callOn(s.writer, prompt.ListTool, nil).Text, "No goal is set")
	s.lose("from a teammate")
	s.press("A")
	s.see("+ Their goal")
	s.press("A")
	s.lose("pulled changes wait")
	s.hears("Goal: Their goal")
}

func TestThePanelOfRulesSaysWhatIsNotInForce(t *testing.T) {
	s := newScene(t)
	theirs := s.Clone()
	theirs.Git("ws", "new", "login")
	theirs.Git("ws", "rule", "add", "deny", "WebFetch")
	theirs.Git("ws", "rule", "approve", "on")
	s.Git("remote", "add", "origin", theirs.Dir)
	s.ws("pull")
	s.open()
	s.press("B")
	s.see("WebFetch", "not in force until you accept it")
	s.see("Approval mode is not in force")
	s.press("A", "A", "q")
	s.see("Approval mode is in force")
	s.lose("not in force")
}
