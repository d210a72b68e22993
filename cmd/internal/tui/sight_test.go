//go:build unix

package tui_test

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review"
	"git-ws/review/prompt"
)

// These tests check that an act lands on what was on screen.

// shrink makes the terminal short, and waits until it has been drawn so.
// It signals until then, since Bubble Tea may draw its first frame before it listens.
func (s *scene) shrink(width, height uint16) {
	s.t.Helper()
	s.check(s.terminal.Resize(tuitest.Size{Width: width, Height: height}))
	for deadline := time.Now().Add(tuitest.Patience); s.terminal.Screen().Find("h help") != int(height)-1; time.Sleep(10 * time.Millisecond) {
		if s.check(s.terminal.Signal(syscall.SIGWINCH)); time.Now().After(deadline) {
			s.t.Fatalf("waited in vain for the new size:\n%s", s.terminal.Screen())
		}
	}
}

// handBack has the writer finish a question that is answered behind the UI's back.
func (s *scene) handBack(id, result string) {
	s.t.Helper()
	s.ws("answer", id, "go on")
	s.hears("go on")
	s.work(id)
	s.finish(id, result)
}

func TestAResultShowsAboveALongExcerpt(t *testing.T) {
	s := newScene(t)
	id := s.write(prompt.QuestionTool, args{"label": "Keep it all?", "note": "why :: it is long", "file": "login.go", "line": 10, "revspec": "main...HEAD"})
	s.open()
	s.shrink(80, 13)
	s.press("G")
	s.lose("it is long")
	s.handBack(id, "I removed the tests.\nrisk :: nothing checks it")
	s.see("I removed the tests.")
	s.see("• risk: nothing checks it")
	s.press("y")
	s.hasState(id, review.Done)
}

func TestAKeyInTheDiffDoesNotSettleAResultThatWasNotShown(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.press("d")
	s.see("This hunk")
	s.shrink(80, 12)
	s.press("g")
	s.lose("step10(changed)")
	s.handBack(ids[1], "I removed the tests.")
	s.see("Finished")
	s.press("y")
	s.see("read these new words first")
	s.see("I removed the tests.")
	s.hasState(ids[1], review.Closing)
	s.press("y")
	s.hasState(ids[1], review.Done)
}

func TestTheKeyAfterAnActLandsWhereTheUserExpects(t *testing.T) {
	for keys, want := range map[string][2][]string{
		"m y":   {nil, {"yes"}},
		"y u n": {{"no"}, nil},
		"y y y": {{"yes"}, {"yes"}},
		// The second undo comes from the end of the walk.
		"y y u n": {{"yes"}, {"no"}},
		// Letters typed at a prompt, or after a key that found nothing to answer, are not acts.
		", n esc":     {nil, nil},
		"y y r u esc": {{"yes"}, {"yes"}},
		// Nor does a question that a panel or the code pane hides take an answer.
		"h y n q O y q ctrl+g tab y": {nil, nil},
	} {
		t.Run(keys, func(t *testing.T) {
			s, ids := reviewingAt(t, 2, slowly)
			s.shrink(80, 24)
			s.press(strings.Fields(keys)...)
			s.quitAndCountAnswers()
			s.hasAnswers(ids[1], want[0]...)
			s.hasAnswers(ids[2], want[1]...)
		})
	}
}

func TestASecondYesInTheDiffIsNotSent(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.press("d")
	s.see("step10(changed)")
	s.press("y", "y")
	s.see("does not wait on you")
	s.hasAnswers(ids[1], "yes")
}

func TestANewSubjectIsOpenForTheNextKey(t *testing.T) {
	s, _ := reviewingAt(t, 1, slowly)
	s.enter("c", "Rename it")
	s.enter(",", "A")
	s.enter("@", "cl")
	s.see(cursor, "[#A] Rename it", "for claude")
}

func TestANewQuestionReplacesAllDone(t *testing.T) {
	s, _ := reviewingAt(t, 1, slowly)
	s.press("y")
	s.see("Nothing waits on you. The next")
	second := s.ask(2)
	s.isOn(2)
	s.lose("Nothing waits on you. The next")
	s.press("y")
	s.see("only just come on screen")
	s.hasAnswers(second)
}

func TestTheWheelKeepsToTheQuestionThatIsBeingAnswered(t *testing.T) {
	s, _ := reviewing(t, 2)
	s.draft("r", "half")
	for range 10 {
		s.check(s.terminal.Mouse(ansi.MouseWheelDown, 5, 5))
	}
	s.check(s.terminal.Mouse(ansi.MouseLeft, 5, s.see(title(2)).Find(title(2))))
	s.check(s.terminal.Type(" more"))
	if screen := s.see("half more"); !screen.Has(reason(1)) {
		t.Errorf("the reply is no longer under its question:\n%s", screen)
	}
}

func TestAProposalBelowTheScreenIsScrolledToFirst(t *testing.T) {
	s := newScene(t)
	s.open()
	s.shrink(80, 9)
	s.propose("", "greet()")
	s.see("y apply, once shown")
	s.press("y")
	s.see("Name each step.")
	s.hasChanged("")
}
