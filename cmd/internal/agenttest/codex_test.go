//go:build e2e && linux

package agenttest_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

func codex() player {
	return player{
		Client: agenttest.Codex(), steered: true, wakes: true, cannotEndTurn: true, startsOnPrompt: true,
		clear: "/clear", compact: "/compact", compacted: "ompacted",
	}
}

func codexStage(t *testing.T) stage { return newStage(t, codex()).setUp() }

func TestE2ECodexScopes(t *testing.T) {
	for _, flag := range []string{"--project", "--user"} {
		t.Run(flag, func(t *testing.T) { newStage(t, codex()).setUp(flag).working() })
	}
}

func TestE2ECodexSkill(t *testing.T) {
	s := codexStage(t)
	agent := s.start(agenttest.Launch{})
	agent.Type("hello")
	s.refute(string(agent.Hear().Body), "$ws")
	s.refute(string(agent.Hear().Body), toolcall.IntroduceTool)
	agent.Say("Hello to you.")
	agent.Await("Hello to you.")

	agent.Type("$ws review this branch")
	s.expect(agent.Hear().News, "review this branch", prompt.SetWorkspaceTool)
	agent.Call(prompt.SetWorkspaceTool, agenttest.Args{"name": "login"})
	s.rest(agent, "login")

	agent.Type("$ws off")
	s.expect(agent.Hear().News, prompt.Released)
}

func TestE2ECodexAnswersAPermission(t *testing.T) {
	s := codexStage(t)
	agent, _ := s.working()
	escalate := func(line string) string {
		call := s.player.Shell(line)
		call.Args["sandbox_permissions"], call.Args["justification"] = "require_escalated", "it needs to"
		return agent.Do(call)
	}
	s.WS("rule", "add", "allow", `Bash\(touch by-rule`)
	s.WS("away", "on")
	escalate("touch by-rule")
	s.expect(escalate("touch while-away"), "the user is away")
	if made := s.Git("status", "--porcelain"); made != "?? by-rule" {
		t.Errorf("the wrong calls ran:\n%s", made)
	}
}

// Codex starts another server for a sub-agent.
func TestE2ECodexSubagentIsItsParentsWriter(t *testing.T) {
	s := codexStage(t)
	agent, id := s.working()
	agent.Send(agenttest.Reply{Tool: "collaboration.spawn_agent", Args: agenttest.Args{"task_name": "look", "message": "look around"}})

	// The two share the model, and ask in either order.
	for parentWaits, steps := false, 0; !parentWaits || steps < 2; {
		switch request := agent.Hear(); {
		case !strings.Contains(string(request.Body), "parent_thread_id"):
			agent.Send(agenttest.Reply{Tool: "collaboration.wait_agent", Args: agenttest.Args{}})
			parentWaits = true
		case steps == 0:
			agent.Send(s.player.Ours(prompt.StateTool, agenttest.Args{"id": id, "act": "refine"}))
			steps++
		default:
			s.expect(request.News, "refine "+id)
			agent.Say("I have looked.")
			steps++
		}
	}
	s.rest(agent, "login")
	s.WS("answer", id, "after a sub-agent")
	s.expect(agent.Hear().News, "after a sub-agent")
}

// With no daemon, Codex finds what is queued by polling.
func TestE2ECodexWakesWithNoDaemon(t *testing.T) {
	s := codexStage(t)
	agent := s.start(agenttest.Launch{Bind: "login"})
	agent.Type("review the login")
	id := s.ask(agent, "Check the password?")
	s.rest(agent, "login")
	s.WS("answer", id, "against the hash")
	s.expect(agent.Hear().News, "against the hash")
}

func TestE2ECodexClearTakesNoOtherTerminalsBinding(t *testing.T) {
	s := codexStage(t)
	s.rest(s.bound("login"), "login")
	other := s.start(agenttest.Launch{})
	other.Type("/clear")
	other.Type("hello")
	s.refute(string(other.Hear().Body), "How this workspace works")
	other.Await("This conversation has no workspace")
}

func TestE2ECodexIgnoresTheBindOfItsDaemon(t *testing.T) {
	s := codexStage(t)
	s.Env = append(s.Env, "GIT_WS_BIND=login")
	agent := s.start(agenttest.Launch{})
	agent.Type("hello")
	s.refute(string(agent.Hear().Body), "How this workspace works")
	agent.Await("git ws ignores GIT_WS_BIND")
	s.refute(s.Git("for-each-ref"), "login")
}
