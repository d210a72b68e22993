//go:build e2e && linux

package agenttest_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// A line that no client asks a permission for, and what it prints.
const (
	readLogin = "cat login.go"
	loginText = "func Check("
)

// No key is pressed after the request, so a permission prompt would stop the test.
func TestE2ERequestLeadsToSixQuestions(t *testing.T) {
	play(t, anyClient, func(s stage) {
		agent := s.bound("login")
		for i := range 6 {
			s.ask(agent, fmt.Sprintf("Is point %d a risk?", i+1))
		}
		s.rest(agent, "login")
		if s.player.wakes {
			agent.Await("6 questions wait for you")
		}
		if listed := s.WS("list", "--state", "REFINE"); strings.Count(listed, "a risk?") != 6 {
			s.Errorf("want six questions, got:\n%s", listed)
		}
		if status := s.Git("status", "--porcelain"); status != "" {
			s.Errorf("git status is not clean:\n%s", status)
		}
	})
}

func TestE2EDenialLeadsToAQuestion(t *testing.T) {
	play(t, isSteered, func(s stage) {
		agent, _ := s.woken()
		denial := agent.Shell(readLogin)
		s.refute(denial, loginText)
		s.expect(denial, "you hold no question", prompt.StateTool)

		id := s.find(denial, `yours (\w{8})`)
		s.expect(s.act(agent, "work", id), "held "+id)
		s.expect(agent.Shell(readLogin), loginText)
	})
}

func TestE2EDroppingStopsTheWriter(t *testing.T) {
	play(t, isSteered, func(s stage) {
		agent, id := s.working()
		s.WS("drop", id)
		agent.Send(s.player.Shell("touch too-late"))
		if s.player.cannotEndTurn {
			s.expect(agent.Hear().News, "Stop now")
			agent.Say("Stopped.")
		}
		s.awaitActivity("login", "idle")
		agent.Await("Not an interruption")
		s.refute(s.Git("status", "--porcelain"), "too-late")
	})
}

func TestE2EStoppingWithWorkLeft(t *testing.T) {
	play(t, isSteered, func(s stage) {
		agent, id := s.working()
		agent.Say("I think that is all.")
		s.expect(agent.Hear().News, "there is work left", id)

		agent.Say("No, really.")
		s.awaitActivity("login", "idle")
		agent.Await("made no progress")
		if agent.Asked() {
			s.Errorf("it was sent on again, with: %s", agent.Hear().News)
		}
	})
}

func TestE2EEachAnswerReachesTheRestingWriter(t *testing.T) {
	play(t, anyClient, func(s stage) {
		agent, id := s.woken()
		for _, answer := range []string{"with bcrypt", "at cost twelve"} {
			s.expect(s.act(agent, "refine", id), "refine "+id)
			s.rest(agent, "login")
			s.WS("answer", id, answer)
			s.expect(agent.Hear().News, answer)
		}
	})
}

func TestE2ETwoSessionsKeepTheirWorkspaces(t *testing.T) {
	play(t, anyClient, func(s stage) {
		left, right := s.bound("left"), s.bound("right")
		leftID, rightID := s.ask(left, "Go left?"), s.ask(right, "Go right?")
		s.rest(left, "left")
		s.rest(right, "right")

		s.WS("-w", "left", "yes", leftID)
		s.expect(left.Hear().News, "Go left?")
		s.expect(s.act(left, "work", leftID), "held "+leftID)
		if right.Asked() {
			s.Fatalf("the other session heard: %s", right.Hear().News)
		}
		s.WS("-w", "right", "yes", rightID)
		s.expect(right.Hear().News, "Go right?")
		s.refute(right.Hear().News, "Go left?")
		s.refute(s.WS("-w", "left", "list"), "Go right?")
		if s.player.wakes {
			s.expect(right.Shell(readLogin), "you hold no question")
			s.expect(left.Shell(readLogin), loginText)
		}
	})
}

func TestE2EBindingSurvives(t *testing.T) {
	play(t, canWake, func(s stage) {
		agent, id := s.woken()
		handOver := func() {
			s.expect(s.act(agent, "refine", id), "refine "+id)
			s.rest(agent, "login")
		}
		isStillBound := func(answer string) {
			s.WS("answer", id, answer)
			s.expect(agent.Hear().News, answer)
			s.expect(agent.Shell(readLogin), "you hold no question")
			handOver()
		}
		begin := func() {
			if s.player.startsOnPrompt {
				agent.Type("carry on")
				s.expect(agent.Hear().News, "How this workspace works")
				s.rest(agent, "login")
			}
		}
		handOver()

		agent.Type(s.player.compact)
		agent.Await(s.player.compacted)
		isStillBound("after compacting")

		if s.player.clear != "" { // Copilot CLI does not say which conversation a new one replaces.
			agent.Type(s.player.clear)
			agent.AwaitGone("Asked.")
			begin()
			isStillBound("after clearing")
		}

		agent.Close()
		agent = s.start(agenttest.Launch{Resume: true})
		begin()
		isStillBound("after resuming")
	})
}

func TestE2EBoundFromTheStart(t *testing.T) {
	play(t, anyClient, func(s stage) {
		agent := s.start(agenttest.Launch{Bind: "login", Prompt: "review the login"})
		s.ask(agent, "Check the password?")
		agent.Say("Asked.")
		agent.Wait()
		s.expect(s.WS("-w", "login", "list"), "Check the password?")
	})
}

func TestE2EUnboundAgentIsAsBefore(t *testing.T) {
	play(t, anyClient, func(s stage) {
		// What the model is told at each step, and what the user is shown at the end.
		converse := func() []string {
			agent := s.start(agenttest.Launch{Prompt: "read the login"})
			told := []string{agent.Shell(readLogin), agent.Shell("git ws list"), agent.Shell("cat missing")}
			s.refute(string(agent.Hear().Body), "How this workspace works")
			agent.Say("It lets anyone in.")
			return append(told, agent.Wait())
		}
		s.WS("new", "login")
		s.WS("raise", "Work that a bound agent would be sent on to")
		if s.player.announcesHooks {
			converse()
		}
		with := converse()
		s.setUp("--remove")
		without := converse()

		// Some clients report times, and ids in hexadecimal.
		digits := regexp.MustCompile(`\b[\da-f]{4,}\b|\d+`)
		same := func(a, b string) bool { return digits.ReplaceAllString(a, "") == digits.ReplaceAllString(b, "") }
		if !slices.EqualFunc(with, without, same) {
			s.Errorf("with the set-up:\n%q\nwithout:\n%q", with, without)
		}
	})
}

func TestE2EBindWakesAnIdleSession(t *testing.T) {
	play(t, canWake, func(s stage) {
		agent := s.start(agenttest.Launch{})
		agent.Type("hello")
		agent.Say("Hello to you.")
		agent.Await("Hello to you.")
		s.WS("new", "login")
		s.WS("bind")
		s.awaitActivity("login", "idle")
		s.WS("raise", "Check the password")
		s.expect(agent.Hear().News, "Check the password")
	})
}
