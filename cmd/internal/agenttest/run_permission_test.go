//go:build e2e && linux

package agenttest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

func TestE2ERunAwayWithFiveSubjects(t *testing.T) {
	playRun(t, func(s stage) {
		var ids []string
		for i := range 5 {
			ids = append(ids, s.raise(fmt.Sprintf("Do task %d", i+1)))
		}
		s.WS("away", "on")
		agent := s.run()
		s.expect(agent.Hear().News, ids...)
		for i, id := range ids {
			s.take(agent, id)
			if i != 2 {
				s.readsLogin(agent)
				s.finish(agent, id, "Done.")
				continue
			}
			agent.Send(s.guarded("touch while-away"))
			s.hearsReason(agent, "the user is away")
			agent.Call(prompt.StateTool, agenttest.Args{"id": id, "act": "refine", "result": "It needs a permission to touch a file."})
		}
		s.endTurn(agent)

		s.expect(s.WS("list", "--state", "REFINE"), ids[2])
		s.expect(s.WS("status"), "idle with nothing left")
		s.changed("")
	})
}

func TestE2ERunPermit(t *testing.T) {
	playRun(t, func(s stage) {
		agent, _ := s.runOn("Make two files")
		s.askPermission(agent, s.guarded("touch permitted"), "Bash(touch permitted)")
		s.changed("")
		s.WS("permit")
		agent.Hear()
		s.changed("?? permitted")

		s.askPermission(agent, s.guarded("touch denied"), "Bash(touch denied)")
		s.WS("permit", "--deny")
		s.hearsReason(agent, "The user denied that call")
		s.changed("?? permitted")

		s.askPermission(agent, s.player.Write(s.Path("notes.txt"), "a note"), "(notes.txt)")
		s.WS("permit")
		agent.Hear()
		s.changed("?? notes.txt\n?? permitted")
	})
}

func TestE2ERunRules(t *testing.T) {
	playRun(t, func(s stage) {
		s.WS("rule", "add", "allow", `Bash\(touch `)
		s.WS("rule", "add", "deny", `Bash\(touch forbidden`, "leave that file alone")
		agent, _ := s.runOn("Make two files")
		agent.Send(s.guarded("touch forbidden"))
		s.hearsReason(agent, "leave that file alone")
		agent.Do(s.guarded("touch by-rule"))
		s.changed("?? by-rule")
		s.find(s.WS("run", "--log"), `Bash\(touch forbidden\) +(denied)`)
		s.refute(s.WS("run", "--log"), "failed")
	})
}

func TestE2ERunEditNeedsAQuestion(t *testing.T) {
	playRun(t, func(s stage) {
		id := s.raise("Write a note")
		agent := s.run()
		agent.Do(s.player.Write(s.Path("notes.txt"), "a note"))
		s.take(agent, id)
		s.changed("")
	})
}

func TestE2ERunDropsAPendingPermission(t *testing.T) {
	playRun(t, func(s stage) {
		agent, id := s.runOn("Make a file")
		s.askPermission(agent, s.guarded("touch too-late"), "Bash(touch too-late)")
		s.WS("drop", id)
		s.awaitActivity("login", "idle")
		s.changed("")

		id = s.raise("Make another")
		for !strings.Contains(agent.Hear().News, id) { // Gemini CLI may have turned to its model before it heeded the cancel.
			agent.AwaitHangUp()
		}
		// opencode asks nothing more while an earlier request has no answer.
		s.take(agent, id)
		s.askPermission(agent, s.guarded("touch other"), "Bash(touch other)")
	})
}

func TestE2ERunGatesWhatClaudeDoesNotAskAbout(t *testing.T) {
	s := runStage(t, claude())
	id := s.raise("Read the login")
	agent := s.run()
	s.expect(fmt.Sprint(agent.Hear().Tools), "mcp__ws__"+prompt.StateTool)
	s.expect(agent.Shell(readLogin), "you hold no question")

	s.take(agent, id)
	s.WS("rule", "add", "deny", `Read\(login`, "it is secret")
	s.expect(agent.Do(agenttest.Reply{Tool: "Read", Args: agenttest.Args{"file_path": s.Path("login.go")}}), "it is secret")
}

func TestE2ERunKeepsTheUsersRulesInOpencode(t *testing.T) {
	s := runStage(t, opencode())
	s.Home.Write(".config/opencode/opencode.json", `{"permission": {"bash": {"rm *": "deny", "cat *": "allow"}}}`)
	agent, _ := s.runOn("Tidy up")
	if slices.Contains(agent.Hear().Tools, "task") {
		t.Error("it can start a sub-agent, whose requests would reach nobody")
	}
	s.expect(agent.Shell(readLogin), loginText)
	s.expect(agent.Shell("rm login.go"), "The user has specified a rule")

	// By itself opencode would allow all three.
	s.askPermission(agent, agenttest.Reply{Tool: "webfetch", Args: agenttest.Args{"url": agent.URL, "format": "text"}}, "WebFetch("+agent.URL)
	s.WS("permit", "--deny")
	s.hearsReason(agent, "The user denied that call")
	s.askPermission(agent, s.guarded("touch made"), "Bash(touch made)")
	s.WS("permit")
	s.askPermission(agent, s.player.Write(s.Path("notes.txt"), "a note"), "(notes.txt)")
}
