//go:build e2e && linux

package agenttest_test

import (
	"net/http"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

const permissionPrompt = "Do you want to proceed?"

func claudeStage(t *testing.T) stage { return newStage(t, claude()).setUp() }

func TestE2EClaudeScopes(t *testing.T) {
	for _, flag := range []string{"--project", "--user"} {
		t.Run(flag, func(t *testing.T) { newStage(t, claude()).setUp(flag).working() })
	}
	t.Run("linked worktree", func(t *testing.T) {
		s := newStage(t, claude())
		s.Repo = s.Worktree("side")
		s.setUp().working()
	})
}

func TestE2EClaudeSkill(t *testing.T) {
	s := claudeStage(t)
	agent := s.start(agenttest.Launch{})
	agent.Type("/ws review this branch")
	s.expect(agent.Hear().News, "review this branch", prompt.SetWorkspaceTool)
	agent.Call(prompt.SetWorkspaceTool, agenttest.Args{"name": "login"})
	id := s.ask(agent, "Check the password?")
	s.rest(agent, "login")

	agent.Type("/ws off")
	s.expect(agent.Hear().News, prompt.Released)
	s.WS("yes", id)
	agent.Send(agenttest.Reply{Tool: "Write", Args: agenttest.Args{"file_path": s.Path("free.txt"), "content": "free"}})
	agent.Await("Do you want to create free.txt?")
}

func TestE2EClaudePermissionPrompt(t *testing.T) {
	s := claudeStage(t)
	agent, id := s.working()
	prompted := func(line string) {
		agent.Send(s.player.Shell(line))
		agent.Await(permissionPrompt)
		s.awaitActivity("login", "permission")
	}

	prompted("touch granted")
	agent.Dismiss(permissionPrompt, "Enter")
	agent.Hear()
	s.awaitActivity("login", "working")

	prompted("touch by-rule")
	s.WS("rule", "add", "allow", `Bash\(touch by-rule`)
	agent.Hear()

	prompted("touch while-away")
	s.WS("away", "on")
	s.expect(agent.Hear().News, "the user is away")
	s.WS("away", "off")

	prompted("touch after-drop")
	s.WS("drop", id)
	agent.AwaitGone(permissionPrompt)
	s.awaitActivity("login", "idle")

	if made := s.Git("status", "--porcelain"); made != "?? by-rule\n?? granted" {
		t.Errorf("the wrong calls ran:\n%s", made)
	}
}

func TestE2EClaudeInterruptedTurnWaitsForTheUser(t *testing.T) {
	s := claudeStage(t)
	agent, id := s.working()
	wakesOn := func(answer string) {
		s.AwaitShell(`"status":"idle"`, "cat ~/.claude/sessions/*.json")
		s.WS("answer", id, answer)
		s.expect(agent.Hear().News, answer, prompt.WakeUpMark)
		s.AwaitShell(`"status":"busy"`, "cat ~/.claude/sessions/*.json")
	}

	agent.Press("Escape")
	agent.Await("What should Claude do instead?")
	agent.Say("This comes too late.")
	s.awaitActivity("login", "idle")
	wakesOn("after an interruption")

	agent.Send(s.player.Shell("touch refused"))
	agent.Dismiss(permissionPrompt, "Escape")
	wakesOn("after a refusal")
}

func TestE2EClaudeRateLimit(t *testing.T) {
	s := claudeStage(t)
	agent, id := s.working()
	agent.Send(agenttest.Reply{Status: http.StatusTooManyRequests})
	s.awaitActivity("login", "rate-limited")
	s.WS("nudge")
	s.expect(agent.Hear().News, prompt.WakeUpMark, id)
}

func TestE2EClaudeSubagent(t *testing.T) {
	s := claudeStage(t)
	s.WS("new", "login")
	s.WS("rule", "add", "deny", `Bash\(rm`, "remove nothing")
	agent, _ := s.working()
	agent.Send(agenttest.Reply{Tool: "Agent", Args: agenttest.Args{"description": "Look", "prompt": "look around", "subagent_type": "general-purpose"}})

	// The two share the model, and ask in either order.
	for parentPaused, steps := false, 0; !parentPaused || steps < 2; {
		switch news := agent.Hear().News; {
		case strings.Contains(news, "agent launched"):
			agent.Say("I wait for it.")
			parentPaused = true
		case steps == 0:
			agent.Send(s.player.Shell("rm login.go"))
			steps++
		default:
			s.expect(news, "remove nothing")
			agent.Send(s.player.Shell("touch asked"))
			steps++
		}
	}
	agent.Dismiss(permissionPrompt, "Enter")
	s.refute(agent.Hear().News, "there is work left")
	agent.Say("I have looked.")
	s.expect(agent.Hear().News, "I have looked.")
}

// With no terminal there is no prompt, so a hook that stayed for one would hang the run.
func TestE2EClaudePrintNeverWaits(t *testing.T) {
	s := claudeStage(t)
	agent := s.start(agenttest.Launch{Bind: "login", Prompt: "make a file"})
	agent.Shell("touch asked")
	agent.Say("I may not.")
	agent.Wait()
	s.refute(s.Git("status", "--porcelain"), "asked")
}
