//go:build unix

package tui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"git-ws/review"
	"git-ws/review/prompt"
)

const firstPlan = "# Limit logins\n\n1. Count **failures**\n2. Lock for an hour\n3. Tell the user\n\n" +
	"| Risk | Cure |\n|---|---|\n| Lockout | Reset |\n\n- [ ] Test \x1b]0;title\a it"

func (s *scene) plan(id, text string) string {
	s.t.Helper()
	s.callOn(s.writer, prompt.PlanTool, args{"id": id, "label": "The limit", "text": text})
	return string(s.titled("The limit").ID)
}

func (s *scene) clickOn(text string) {
	s.t.Helper()
	s.check(s.terminal.Mouse(ansi.MouseLeft, 12, s.see(text).Find(text)))
}

func TestAPlanIsSentBackRevisedAndApproved(t *testing.T) {
	s := newScene(t)
	id := s.plan("", firstPlan)
	s.open()
	s.see("3 │ 1. Count failures")
	s.see("Lockout │ Reset")
	s.see(`• [ ] Test \x1b]0;title\a it`)

	s.press("down", "down", "down", "down")
	s.see(cursor, "Count failures")
	s.press("v", "down")
	s.draft("c", "Too long")
	s.see("Comment on lines 3-4")
	s.press("esc")
	s.see("✎", "Count failures")
	s.press("c", "enter")
	screen := s.see("me: Too long", "lines 3-4")
	if screen.Find("me: Too long") != screen.Find("Lock for an hour")+1 {
		t.Fatalf("the comment is not under its lines:\n%s", screen)
	}
	s.clickOn("Lockout")
	s.clickOn("Lockout")
	s.see("Comment on line 9")
	s.check(s.terminal.Type("By whom?"))
	s.press("enter")
	s.see("me: By whom?", "line 9")
	s.hasState(id, review.Refine)
	s.press("n")
	s.hears("Too long", "By whom?")

	s.plan(id, strings.Replace(firstPlan, "# Limit logins\n", "# Limit logins\n\nFor each account.\n", 1))
	s.see("version 2: what has changed")
	s.see("│+ For each account.")
	s.see("me: Too long", "lines 5-6")
	s.lose("Tell the user")
	s.press("s")
	s.see("7 │ 3. Tell the user")
	s.clickOn("s shows what has changed")
	s.lose("Tell the user")
	s.see("y approve")
	s.press("y")
	s.hears("approved")
}

func TestACommentLandsOnNoLineThatHasMoved(t *testing.T) {
	s := newScene(t)
	id := s.plan("", "First\nSecond")
	s.open()
	s.clickOn("2 │ Second")
	s.draft("c", "Why?")
	s.plan(id, "Before\nFirst\nSecond")
	s.see("version 2")
	s.press("enter")
	s.see("the comment is only a draft")
	s.clickOn("Second")
	s.press("c", "ctrl+o", "enter")
	s.see("me: Why?", "line 3")
}

func TestTheLongestPlanIsReadToItsEnd(t *testing.T) {
	var text strings.Builder
	for n := 1; text.Len() < review.MaxPlanSize-100; n++ {
		fmt.Fprintf(&text, "## Part %d\n\n- Do `this`\n\n```go\nstep(%d)\n```\n\n", n, n)
	}
	s := newScene(t)
	s.plan("", text.String()+"The end")
	s.open()
	s.see("Part 1")
	s.press("space", "space")
	s.see("Part 9")
	s.press("G")
	s.see(cursor, "The end")
	s.enter("c", "Good")
	s.see("me: Good", fmt.Sprint("line ", strings.Count(text.String(), "\n")+1))
}
