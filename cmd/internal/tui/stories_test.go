//go:build unix

package tui_test

import (
	"testing"

	"git-ws/review"
	"git-ws/review/prompt"
)

func TestStoryReview(t *testing.T) {
	s, ids := reviewing(t, 6)
	s.see("10", "+", "step10(changed)")
	s.press("y")
	s.hears("yours "+ids[1], "me: yes")
	s.work(ids[1])
	s.see("Working", title(1))

	// The user goes on down the list while the writer is on the first answer.
	for n := 2; n <= 6; n++ {
		s.isOn(n)
		s.press("n")
		s.hasAnswers(ids[n], "no")
	}
	s.finish(ids[1], "Kept.")
	for _, id := range ids[2:] {
		s.hears("yours " + id)
		s.work(id)
		s.finish(id, "Undone.")
	}

	s.see("Finished", title(6))
	s.press("g")
	s.see("Kept.")
	for n := 1; n <= 6; n++ {
		s.press("y")
		s.see("Settled", title(n))
	}
	s.contains(s.callOn(s.writer, prompt.ListTool, nil).Text, "Nothing is yours", "6 settled")
}

func TestStoryRunningAhead(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.press("y")
	s.hears(ids[1])
	s.work(ids[1])
	s.see("Working", title(1))

	s.press("g", "ctrl+k")
	s.holds(ids[2])
	s.contains(s.tryToClose(ids[1]), "The user dropped", "Stop work")
}

func TestStoryOwnSubject(t *testing.T) {
	s := newScene(t)
	s.open()
	s.enter("c", "Name this better")
	s.hears("yours ", "Name this better")
	id := string(s.titled("Name this better").ID)
	s.work(id)
	s.finish(id, "It is called limit now.")

	s.see("It is called limit now.")
	s.press("y")
	s.hasState(id, review.Done)
}

func TestStoryWhatIsThat(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.press("?")
	s.hears("me: ?")
	s.tell("Jitter is a random delay", ids[1])
	s.rewrite(ids[1], "Delay each retry at random?")

	s.see("more on Jitter is a random delay")
	s.see("Asked", "Delay each retry at random?")
	s.press("t")
	s.see("it was unclear")
	s.press("enter")
	s.see("more on Jitter is a random delay")
	s.press("backspace")
	s.see("it was unclear")
}

func TestStoryClearingOut(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.tell("Only the settled one needs this", ids[1])
	needed := s.tell("The open one needs this", ids[2])
	s.see("The open one needs this")
	s.press("t")
	s.see("Settled", title(1))

	s.press("K")
	s.see("1 settled", "1 fact")
	s.press("y")
	s.holds(ids[2], needed)
	s.lose("Only the settled one")
}

func TestStorySeeingWhereItIs(t *testing.T) {
	s, ids := reviewing(t, 3)
	second := s.connect("login")
	s.press("y", "y")
	s.hasAnswers(ids[2], "yes")
	s.work(ids[1])
	s.ws("assign", ids[2], "claude-2")
	s.callOn(second, prompt.StateTool, args{"id": ids[2], "act": "work"})

	s.see("Working", title(1))
	s.see("Working", title(2))
	s.press("d") // The header says it in every view.
	s.lose("Working")
	s.see("claude ", title(1))
	s.see("claude-2", title(2))
}
