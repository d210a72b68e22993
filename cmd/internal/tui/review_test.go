//go:build unix

package tui_test

import "testing"

func TestReviewOpensOnTheDiff(t *testing.T) {
	s := newScene(t)
	s.Write("new.go", "brandNew()\n")
	s.run("git-ws", "review")
	s.see("Whole change", "main...", "2 files")
	s.press("]")
	s.see("brandNew()")
}
