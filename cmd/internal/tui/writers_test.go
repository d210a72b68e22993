//go:build unix

package tui_test

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
)

// withWriter opens the UI on an empty workspace in which ada is set up, and not yet running.
func withWriter(t *testing.T, flags ...string) (*scene, *runtest.Agent) {
	t.Helper()
	s := &scene{Repo: gittest.New(t), t: t}
	s.Commit("Start")
	s.ws("new", "login")
	ada := runtest.Writer(t, s.Repo, "ada", flags...)
	s.open()
	return s, ada
}

// running is withWriter once ada has been started on a script.
func running(t *testing.T, script string, flags ...string) (*scene, *runtest.Agent) {
	t.Helper()
	s, ada := withWriter(t, flags...)
	s.enter("c", script)
	s.see("No writer is running. Press ctrl+r to start one.")
	s.press("ctrl+r")
	return s, ada
}

func TestAnEmptyWorkspaceSaysWhichKeyStartsAWriter(t *testing.T) {
	s, _ := withWriter(t)
	s.see("ctrl+r", "start a writer")
	s.press("ctrl+r")
	s.see("ada idle with nothing left")
}

func TestWithSeveralWritersTheUserPicksOne(t *testing.T) {
	s, ada := withWriter(t)
	runtest.Writer(t, s.Repo, "bob")
	s.Git("config", "ws.writer.bob.description", "Writes the tests")
	s.press("ctrl+r")
	s.see(cursor, "ada", "not running")
	s.press("down", "enter")
	s.see("Writes the tests")
	s.see(cursor, "bob", "idle")
	if started := ada.Events(runtest.Started); len(started) > 0 {
		t.Errorf("ada was started too: %v", started)
	}
}

func TestThePanelFollowsAWriterAndStopsAndResumesIt(t *testing.T) {
	s, ada := running(t, "think Hmm; say Looking now; run go vet; await on; say Finished now")
	s.press("O")
	s.see(cursor, "ada", "working, on think Hmm")
	s.see("~ Hmm")
	s.see("→ Bash(go vet)")
	ada.Open("on")
	s.see("   Finished now")
	s.see(cursor, "ada", "1 turn")

	s.press("ctrl+w")
	s.see(cursor, "ada", "2 turns")
	s.press("x")
	s.see("ada has stopped.")
	s.see(cursor, "ada", "not running")
	s.press("enter")
	s.see("ada is running.")
	s.ws("raise", "More")
	ada.Await(runtest.Loaded, "")
	s.press("F")
	s.see("in a new conversation?")
	s.press("y")
	s.see("ada is running.")
	s.ws("raise", "Yet more")
	ada.AwaitNth(2, runtest.Began, "")

	s.press("q", "ctrl+g", "shift+tab")
	s.see("│", "└ turn ends")
}

func TestTheScreenAnswersWhileAWriterIsStopping(t *testing.T) {
	s, _ := withWriter(t)
	runner := exec.Command("git-ws", "run", "ada")
	runner.Dir = s.Dir
	s.check(runner.Start())
	s.see("ada idle")
	s.check(runner.Process.Signal(syscall.SIGSTOP))
	release := sync.OnceFunc(func() {
		s.check(errors.Join(runner.Process.Signal(syscall.SIGCONT), runner.Process.Signal(syscall.SIGTERM), runner.Wait()))
	})
	defer release()
	s.press("O", "x")
	s.see("Stopping ada…")
	s.press("h")
	s.see("Everyday keys")
	release()
	s.see("ada has stopped.")
}

func TestWorkForAWriterThatIsGoneResumesIt(t *testing.T) {
	s, ada := running(t, "refine Which one?")
	s.see("Asked", "Which one?")
	runtest.Writer(t, s.Repo, "bob")
	s.ws("run", "--stop")
	s.see("no writer is running")
	s.press("y")
	s.see("ada is not running. Press ctrl+r to resume it.")
	s.press("ctrl+r")
	ada.Await(runtest.Loaded, "")
	s.see("Finished", "Which one?")

	s.ws("run", "--stop")
	s.Git("config", "ws.autoRun", "true")
	s.enter("c", "Another")
	s.see("ada was not running, and has been started.")
	s.see("Finished", "Another")

	s.ws("run", "--stop")
	s.Git("config", "ws.writer.ada.instructions", "missing.md")
	s.enter("c", "A third")
	s.see("could not be started")
}

func TestAQuestionIsAssignedAndOpenedToAllAgain(t *testing.T) {
	s, _ := withWriter(t)
	s.enter("c", "Cover it")
	s.enter("@", "a")
	s.see("Queued", "Cover it", "for ada")
	s.see("ada is not running")

	s.enter("@", "bbo")
	s.see("No writer here is called “bbo”")
	s.see("Cover it", "for bbo")
	s.press("@", "enter")
	s.lose("Queued", "for bbo")
	s.hasState(string(s.titled("Cover it").ID), review.Todo)
}

func TestTheHeaderCopesWithEightWriters(t *testing.T) {
	s, _ := withWriter(t)
	for n := 1; n <= 8; n++ {
		name := fmt.Sprint("w", n)
		runtest.Writer(t, s.Repo, name)
		s.ws("raise", "--for", name, fmt.Sprintf("Job %d; hang", n))
		s.ws("run", name, "--detach")
	}
	for width, want := range map[uint16][]string{
		240: {"w1 working, on Job 1", "w8 working, on Job 8"},
		140: {"w1: Job 1", "w8: Job 8"},
		60:  {"w1 · w2", "w8"},
		39:  {"writers: 8 working"},
	} {
		s.check(s.terminal.Resize(tuitest.Size{Width: width, Height: 24}))
		s.see(want...)
		s.see("Working", "Job 8", "w8")
	}
}

func TestASetbackCallsOnceAndShowsItsCause(t *testing.T) {
	for name, test := range map[string]struct {
		script, flag, cause string
		// prompts is how many the agent is to have had, so that it has been tried again.
		prompts int
	}{
		"a crash":         {script: "crash", cause: "status 3", prompts: 3},
		"a rate limit":    {script: "limit", cause: "trying again at", prompts: 2},
		"a missing login": {script: "work", flag: "-no-login", cause: "not logged in"},
	} {
		t.Run(name, func(t *testing.T) {
			s, ada := running(t, test.script, strings.Fields(test.flag)...)
			s.see("ada is stuck (")
			if test.prompts > 0 {
				ada.AwaitNth(test.prompts, runtest.Prompted, "")
			}
			s.press("O")
			s.see(cursor, "ada")
			s.see(test.cause)
			if calls := s.calls(test.cause); len(calls) != 1 {
				t.Errorf("the user was called with %q", calls)
			}
		})
	}
}

func TestASubjectSaysWhomItIsFor(t *testing.T) {
	s, _ := withWriter(t)
	runtest.Writer(t, s.Repo, "bob")
	s.draft("c", "Cover it")
	s.see("New subject", "for any writer")
	s.press("tab", "tab", "enter")
	s.see("Queued", "Cover it", "for bob")
}

func TestAWriterThatCannotStartIsNotSaidToRun(t *testing.T) {
	s, _ := withWriter(t)
	s.Git("config", "ws.writer.ada.command", "no-such-agent-program")
	s.press("O")
	s.see(cursor, "ada")
	s.press("enter")
	if screen := s.see("no-such-agent-program"); screen.Has("ada is running") {
		t.Errorf("the screen is:\n%s", screen)
	}
}
