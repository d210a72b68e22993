//go:build unix

package tui_test

import (
	"strings"
	"testing"
)

func (s *scene) review() {
	s.t.Helper()
	s.run("git-ws", "review")
	s.see("Whole change", "main...")
}

func (s *scene) replace(file, old, next string) {
	s.t.Helper()
	s.Write(file, strings.Replace(s.Read(file), old, next, 1))
}

func TestAnEmptyReviewSaysHowToChooseAnother(t *testing.T) {
	s := newScene(t)
	s.run("git-ws", "review", "HEAD")
	s.see("This change is empty.", "git ws review REVSPEC")
}

func TestAChangeIsReadOnceAndApproved(t *testing.T) {
	s := newScene(t)
	s.Write("go.sum", "a checksum\n")
	s.Write("new.go", "brandNew()\n")
	s.review()
	s.see("0 of 3 files viewed +11 -9")
	s.see("go.sum", "generated folded")
	s.press("X")
	s.see("a checksum")
	s.press("x", "x")
	s.see(cursor, "new.go")
	s.lose("step10(changed)")
	s.press("V")
	s.see("Every file has been viewed. L approves, and Q finishes.")

	s.replace("login.go", "step45()", "step45(later)")
	s.see("login.go", "only what is new")
	s.see("step45(later)")
	s.lose("step10(changed)")
	s.press("[", "s")
	s.see("step10(changed)")
	s.press("x")
	s.see("3 of 3 files viewed")
	s.press("L")
	s.see("Approve the change main...")
	s.press("y")
	s.see("approved ─")
	s.replace("new.go", "brandNew", "newer")
	s.see("approved (changed since)")
	s.press("q")
	s.see("Approval Approved")
}

func TestTheReviewHoldsStillAndIsOpenedWhereItWasLeft(t *testing.T) {
	s := newScene(t)
	s.review()
	s.enter("/", "step50(changed")
	row := s.see("1 of 1").Find("step50(changed)")
	s.press("esc")

	s.Write("a.go", "first()\n")
	s.replace("login.go", "step1()\n", "step1()\nadded()\n")
	s.Commit("Add a call\n\nIt was missing.")
	s.Git("rebase", "--quiet", "--force-rebase", "main")
	s.see("0 of 2 files viewed")
	if now := s.see("51 │+ step50(changed)").Find("step50(changed)"); now != row {
		t.Errorf("the line has moved from row %d to %d", row, now)
	}

	s.press(">", ">")
	s.see("Commit 2 of 2")
	s.see("It was missing.")
	s.press(">")
	s.see("Whole change")
	s.press("q", "q")
	s.ends()
	s.review()
	s.enter("c", "Still here?")
	if at := s.titled("Still here?").Places[0]; at.Line != 51 {
		t.Errorf("it opened at %+v", at)
	}
}

func TestAFileThatHasJustChangedIsNotMarked(t *testing.T) {
	s := newScene(t)
	s.reaction = slowly
	s.review()
	s.replace("login.go", "step9()", "step9(sneaked)")
	s.see("step9(sneaked)")
	s.press("x")
	s.see("has only just changed")
	s.see("0 of 1 file viewed")
}

func TestThreadsAreAnsweredUnderTheirLines(t *testing.T) {
	s := newScene(t)
	s.review()
	first, last := s.ask(1), s.ask(9)
	s.see(reason(1))
	s.press("y")
	s.see("There is no question here")
	s.press("}", "}", "n")
	s.see("me: no")
	s.hasAnswers(last, "no")
	s.hasAnswers(first)

	s.press("z", "up", "up")
	s.enter("c", "Held back")
	s.see("Held back", "held")
	s.press("}")
	s.see("E edit", "D drop")
	s.enter("E", " for now")
	s.see("Unsent Held back for now")
	s.press("D", "y")
	s.holds(first, last)
}

func TestReadingAids(t *testing.T) {
	s := newScene(t)
	s.Write("spaced.txt", "one\n")
	s.Git("switch", "--quiet", "main")
	s.Commit("Add a file")
	s.Git("rebase", "--quiet", "main", "login")
	s.Write("spaced.txt", "  one\n")
	s.Write("wide.txt", strings.Repeat("word ", 40)+"the far end\n")
	s.review()
	s.press("e")
	s.see("step1()")

	s.press("tab")
	s.enter("/", ".txt")
	s.see("2 files with")
	s.lose("login.go")
	s.press("enter", "T", "_")
	s.see("the far end")
	s.see("Only white space changed.")
}

func TestTheDiffOfAFinishedQuestionIsItsWork(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.press("y")
	s.hears("yes")
	s.work(ids[1])
	s.Write("done.go", "theWork()\n")
	s.finish(ids[1], "I added a file.")
	s.see("I added a file.")
	s.press("d")
	s.see("The work", "1 file +1")
	s.see("theWork()")
	s.press("x")
	s.see("Only the whole change has viewed marks")
	s.press("s")
	s.see("as asked")
}
