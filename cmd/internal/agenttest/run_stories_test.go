//go:build e2e && linux

package agenttest_test

import (
	"fmt"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// In these stories the user has our terminal UI, and no other.
func (s stage) openScreen() *agenttest.Terminal {
	s.Helper()
	screen := s.Open(s.Command("git", "ws"))
	screen.Await("login")
	return screen
}

// reviewed gives a resting writer that has asked some questions, and a screen that is on the first.
func (s stage) reviewed(questions int) (agent *agenttest.Session, screen *agenttest.Terminal, ids []string) {
	s.Helper()
	agent, request := s.runOn("Review the login")
	for i := range questions {
		ids = append(ids, s.ask(agent, fmt.Sprintf("Is point %d a risk?", i+1)))
	}
	s.finish(agent, request, "Reviewed.")
	s.endTurn(agent)
	s.WS("drop", request)
	screen = s.openScreen()
	screen.Await("any password passes")
	return agent, screen, ids
}

func TestE2ERunStoryReview(t *testing.T) {
	playRun(t, func(s stage) {
		agent, screen, ids := s.reviewed(6)
		screen.Await(`return password != ""`)
		screen.Press("y")
		s.expect(agent.Hear().News, ids[0], "me: yes")
		s.take(agent, ids[0])

		// The user goes on down the list while the writer is on the first answer.
		for _, id := range ids[1:] {
			screen.Press("n")
			s.AwaitOutput(id, "list", "--state", "TODO")
		}
		s.expect(s.finish(agent, ids[0], "Kept."), ids[1])
		for _, id := range ids[1:] {
			s.take(agent, id)
			s.finish(agent, id, "Undone.")
		}
		s.endTurn(agent)

		s.WS("settle", "--finished")
		if waiting := s.WS("next", "--json"); waiting != "null" {
			s.Errorf("something waits on the user: %s", waiting)
		}
		s.changed("")
	})
}

func TestE2ERunStoryRunningAhead(t *testing.T) {
	playRun(t, func(s stage) {
		agent, _ := s.runOn("Rewrite the login")
		screen := s.openScreen()
		screen.Await("Working")
		screen.Press("g", "C-k")
		agent.AwaitHangUp()
		s.isAtRest(agent)

		s.raise("Only rename it")
		s.expect(agent.Hear().News, "Only rename it")
	})
}

func TestE2ERunStoryOwnSubject(t *testing.T) {
	playRun(t, func(s stage) {
		agent, screen := s.run(), s.openScreen()
		s.isAtRest(agent)
		screen.Press("c")
		screen.Type("Name this better")
		s.expect(string(agent.Hear().Body), "How this workspace works")
		id := s.find(agent.Hear().News, `yours (\w{8}).*Name this better`)
		s.take(agent, id)
		s.readsLogin(agent)
		s.finish(agent, id, "It is called Verify now.")
		s.endTurn(agent)
		screen.Await("Finished")
		s.expect(s.WS("show", id), "It is called Verify now.")
	})
}

func TestE2ERunStoryWhatIsThat(t *testing.T) {
	playRun(t, func(s stage) {
		agent, screen, ids := s.reviewed(1)
		screen.Press("?")
		s.expect(agent.Hear().News, "me: ?")
		agent.Call(prompt.FactTool, agenttest.Args{"label": "Point 1 is the check", "note": []string{"what :: it reads no hash"}, "about": ids[0]})
		screen.Await("it reads no hash") // Nothing else waits, so the fact opens as it comes.
		agent.Call(prompt.QuestionTool, agenttest.Args{"id": ids[0], "label": "Compare with the hash?", "note": []string{"why :: anyone gets in"}})
		s.endTurn(agent)

		// The fact leads to the question as it now reads, and that leads back.
		screen.Await("Compare with the hash?")
		screen.Press("Enter")
		screen.Await("anyone gets in")
		screen.AwaitGone("it reads no hash")
		screen.Press("Enter")
		screen.Await("it reads no hash")
	})
}

func TestE2ERunStoryClearingOut(t *testing.T) {
	playRun(t, func(s stage) {
		agent, settled := s.runOn("Check the password")
		open := s.ask(agent, "Lock the account?")
		for id, label := range map[string]string{settled: "Only the settled one needs this", open: "The open one needs this"} {
			agent.Call(prompt.FactTool, agenttest.Args{"label": label, "note": []string{"what :: a detail"}, "about": id})
		}
		s.finish(agent, settled, "Checked.")
		s.endTurn(agent)
		s.WS("settle", settled)

		screen := s.openScreen()
		screen.Press("K")
		screen.Await("1 settled")
		screen.Press("y")
		screen.AwaitGone("Only the settled one")
		if left := s.WS("list"); strings.Count(left, "\n") != 1 || !strings.Contains(left, open) || !strings.Contains(left, "The open one") {
			s.Errorf("want the open question and its fact, got:\n%s", left)
		}
		s.isAtRest(agent)
	})
}

func TestE2ERunStorySeeingWhereItIs(t *testing.T) {
	playRun(t, func(s stage) {
		s.raise("Count the failures")
		agent, id := s.runOn("Check the password")
		s.readsLogin(agent)

		screen := s.openScreen()
		screen.Await("Working")
		s.find(screen.Screen(), `(`+s.player.Name+`).*Check the password`)
		s.find(s.WS("status"), `(`+s.player.Name+`).*Check the password`)
		s.expect(s.WS("status", "--json"), `"holds":"`+id+`"`)
		s.AwaitOutput("login.go", "run", "--log", id)
	})
}
