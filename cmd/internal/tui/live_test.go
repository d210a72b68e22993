//go:build unix

package tui_test

import (
	"syscall"
	"testing"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review"
	"git-ws/review/prompt"
)

// What the UI says when it holds a key back.
const (
	saysChanged = "changed, so nothing was sent"
	saysDropped = "dropped, so nothing was sent"
)

func TestAWriteNeverMovesTheCursor(t *testing.T) {
	s, ids := reviewing(t, 4)
	s.press("f", "f")
	row := s.see(cursor, title(3)).Find(cursor, title(3))
	holdsStill := func(on string) {
		t.Helper()
		s.until("the cursor to be where it was", func(screen tuitest.Screen) bool { return screen.Find(cursor, on) == row })
	}

	s.rewrite(ids[1], "Is the first still wanted?")
	s.ask(5)
	s.see("Is the first still wanted?")
	s.see(title(5))
	holdsStill(title(3))
	s.isOn(3)

	s.ws("drop", ids[2])
	s.lose(title(2))
	s.rewrite(ids[3], "Is the third still wanted?")
	s.see("it was unclear")
	holdsStill("Is the third still wanted?")
	s.press("y")
	s.hasAnswers(ids[3], "yes")
}

func TestAnAnswerTypedDuringARewrite(t *testing.T) {
	s, ids := reviewing(t, 3)
	s.press("f")
	s.draft("r", "only on Sundays")
	s.ws("drop", ids[1])
	s.rewrite(ids[2], "Remove the change?")
	s.see("Remove the change?")

	s.press("enter")
	s.see(saysChanged)
	s.see("only on Sundays")
	s.hasAnswers(ids[2])

	s.press("enter")
	s.hasAnswers(ids[2], "only on Sundays")
	s.hasAnswers(ids[3])
}

func TestAnAnswerTypedDuringADropGoesNowhere(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.draft("r", "only on Sundays")
	s.ws("drop", ids[1])
	s.lose("Asked", title(1))
	s.press("enter")
	s.see(saysDropped)
	s.see("only on Sundays")
	s.hasAnswers(ids[2])
}

// changes are what can happen to the first question behind the user's back. Each returns
// a function that waits until the screen shows it.
var changes = map[string]func(s *scene, id string) (shown func()){
	"rewrite": func(s *scene, id string) func() {
		s.rewrite(id, "Remove the change?")
		return func() { s.see("Remove the change?") }
	},
	"drop": func(s *scene, id string) func() {
		s.ws("drop", id)
		return func() { s.lose("Asked", title(1)) }
	},
}

// quitAndCountAnswers quits, which comes after every key before it.
func (s *scene) quitAndCountAnswers() (count int) {
	s.t.Helper()
	s.press("ctrl+c")
	s.ends()
	for _, heading := range s.stored().Headings {
		count += len(answers(heading))
	}
	return count
}

// inVain plays a race in which no answer may land.
func inVain(t *testing.T, race func(s *scene, id string)) {
	t.Helper()
	s, ids := reviewingAt(t, 2, slowly)
	race(s, ids[1])
	if s.quitAndCountAnswers() > 0 {
		t.Fatalf("the key landed:\n%s", s.Git("show", "workspaces/login:workspace.org"))
	}
}

func TestYesDoesNotLandOnUnseenWords(t *testing.T) {
	for name, change := range changes {
		t.Run("just after a "+name+" shows", func(t *testing.T) {
			inVain(t, func(s *scene, id string) {
				change(s, id)()
				s.press("y")
			})
		})
		t.Run("before a "+name+" shows", func(t *testing.T) {
			inVain(t, func(s *scene, id string) {
				s.check(s.terminal.Signal(syscall.SIGSTOP))
				change(s, id)
				s.press("y")
				s.check(s.terminal.Signal(syscall.SIGCONT))
			})
		})
	}
}

func TestQuickKeysEachTakeTheNextQuestion(t *testing.T) {
	s, ids := reviewingAt(t, 5, slowly)
	s.press("y", "y", "y", "n")
	for n, answer := range []string{"yes", "yes", "yes", "no"} {
		s.hasAnswers(ids[n+1], answer)
	}
	s.isOn(5)
	if count := s.quitAndCountAnswers(); count != 4 {
		t.Errorf("4 keys gave %d answers", count)
	}
}

func TestADraftSurvives(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			s, ids := reviewing(t, 2)
			s.press("f")
			s.draft("r", "half an ans")
			s.check(s.terminal.Signal(signal))
			_, err := s.terminal.Wait()
			s.check(err)

			s.open()
			s.see("half an ans", title(2))
			s.press("f", "r")
			s.check(s.terminal.Type("wer\r"))
			s.hasAnswers(ids[2], "half an answer")
			s.hasAnswers(ids[1])
		})
	}
}

func TestARefusedActKeepsTheDraft(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.press("B")
	s.enter("a", "^Bash[push")
	s.see("missing closing ]")
	s.check(s.terminal.Type("]\r\r"))
	s.hasRules("deny", "^Bash[push]")
}

func TestAWorkspaceDeletedUnderTheUser(t *testing.T) {
	s, ids := reviewing(t, 2)
	tip := s.Git("rev-parse", "workspaces/login")
	s.draft("r", "still typing")
	s.Git("update-ref", "-d", "refs/workspaces/login")
	s.see("deleted")
	s.press("enter")

	s.see("still typing")
	s.press("esc", "q")
	s.ends()
	if refs := s.Git("for-each-ref", "refs/workspaces"); refs != "" {
		t.Fatalf("an answer brought the workspace back: %s", refs)
	}
	s.Git("update-ref", "refs/workspaces/login", tip)
	s.open()
	s.press("r", "enter")
	s.hasAnswers(ids[1], "still typing")
}

func TestAWorkspaceDamagedUnderTheUser(t *testing.T) {
	s, ids := reviewing(t, 2)
	tip := s.Git("rev-parse", "workspaces/login")
	s.Git("update-ref", "refs/workspaces/login", "HEAD") // a commit with no workspace.org
	s.see("workspace.org")
	s.press("y", "h")
	s.see("Answer yes")
	s.press("q")
	if s.Git("rev-parse", "workspaces/login") != s.Git("rev-parse", "HEAD") {
		t.Fatal("a key wrote over the damage")
	}

	s.Git("update-ref", "refs/workspaces/login", tip)
	s.write(prompt.FactTool, args{"label": "It is mended"})
	s.see("It is mended")
	s.press("y")
	s.hasAnswers(ids[1], "yes")
	s.hasState(ids[2], review.Refine)
}
