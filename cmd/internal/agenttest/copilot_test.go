//go:build e2e && linux

package agenttest_test

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// copilot is in the experimental mode, where it loads the extension that wakes it.
func copilot() player {
	return player{
		Client: agenttest.Copilot("--experimental"), steered: true, wakes: true, cannotEndTurn: true,
		compact: "/compact", compacted: "Compaction completed",
	}
}

func plainCopilot() player {
	return player{Client: agenttest.Copilot(), steered: true, cannotEndTurn: true}
}

func TestE2ECopilotWaitsWhereNothingWakesIt(t *testing.T) {
	s := newStage(t, plainCopilot()).setUp("--user")
	agent := s.start(agenttest.Launch{})
	agent.Type("/ws review the login")
	s.expect(agent.Hear().News, "The user typed: /ws review the login")
	s.expect(agent.Call(prompt.SetWorkspaceTool, agenttest.Args{"name": "login"}), "as copilot")
	id := s.ask(agent, "Check the password?")
	s.expect(agent.Hear().News, prompt.WaitTool)
	s.rest(agent, "login")
	s.WS("answer", id, "against the hash")
	s.expect(agent.Hear().News, "against the hash")
	s.expect(agent.Shell(readLogin), "you hold no question")

	s.take(agent, id)
	s.WS("rule", "add", "allow", `Bash\(touch by-rule`)
	agent.Shell("touch by-rule")
	agent.Send(s.player.Shell("touch asked"))
	s.awaitActivity("login", "permission")
	agent.Dismiss("Do you want to run", "Enter")
	s.act(agent, "refine", id)
	s.changed("?? asked\n?? by-rule")
	agent.Say("Asked.")
	s.awaitActivity("login", "idle")

	agent.Type("/ws off")
	s.expect(agent.Hear().News, prompt.Released)
}

func TestE2ECopilotGatesNestedSubagents(t *testing.T) {
	s := newStage(t, plainCopilot()).setUp()
	s.WS("new", "login")
	s.WS("rule", "add", "deny", `login\.go`, "it is secret")
	agent := s.start(agenttest.Launch{Bind: "login", Prompt: "look around"})
	for _, task := range []string{"the outer task", "the inner task"} {
		s.expect(agent.Do(agenttest.Reply{Tool: "task", Args: agenttest.Args{
			"agent_type": "general-purpose", "name": "helper", "description": "Help", "prompt": task, "mode": "sync",
		}}), task)
		s.expect(agent.Do(agenttest.Reply{Tool: "view", Args: agenttest.Args{"path": s.Path("login.go")}}), "it is secret")
	}
}

func TestE2ECopilotRestsAfterEscAndARateLimit(t *testing.T) {
	s := newStage(t, copilot()).setUp()
	agent, id := s.working()
	agent.Send(s.player.Shell("touch refused"))
	agent.Dismiss("Do you want to run", "Escape")
	s.awaitActivity("login", "idle")
	s.WS("answer", id, "use bcrypt")
	s.expect(agent.Hear().News, "use bcrypt")

	agent.Fail(http.StatusTooManyRequests)
	agent.Send(s.player.Shell(readLogin))
	s.awaitActivity("login", "rate-limited")
}

func TestE2ECopilotBesideTheSetUpOfClaude(t *testing.T) {
	s := newStage(t, copilot())
	s.WS("setup", "claude", "--project")
	s.setUp()
	// As if it had been started from Claude Code's shell, where the hook that waits would stay.
	s.Env = append(s.Env, "CLAUDE_CODE_SESSION_ATTENDED=1")
	agent, id := s.woken()
	if denial := agent.Shell(readLogin); strings.Count(denial, "you hold no question") != 1 {
		t.Errorf("want one denial, got: %s", denial)
	}
	s.take(agent, id)
	s.expect(agent.Shell(readLogin), loginText)
	if log := s.WS("run", "--log"); strings.Count(log, readLogin) != 2 {
		t.Errorf("want each of two calls once in:\n%s", log)
	}
	s.refute(s.WS("status"), "claude")
}

func TestE2ECopilotWorksOnWithoutGitWS(t *testing.T) {
	s := newStage(t, plainCopilot())
	s.WS("setup", "claude", "--project")
	s.setUp("--project")
	for _, name := range []string{".claude/settings.json", ".github/hooks/git-ws.json"} {
		settings, err := os.ReadFile(s.Path(name))
		if err != nil {
			t.Fatal(err)
		}
		s.Write(name, strings.ReplaceAll(string(settings), "git-ws hook", "./not-installed hook"))
	}
	agent := s.start(agenttest.Launch{})
	agent.Type("read the login")
	s.expect(agent.Shell(readLogin), loginText)
	agent.Await("its hook failed")
}

func TestE2ECopilotRunWithNoLogin(t *testing.T) {
	s := runStage(t, copilot())
	runner := s.NewRunner(s.player.Client)
	runner.Env = slices.DeleteFunc(runner.Env, func(entry string) bool { return strings.HasPrefix(entry, "COPILOT_") })
	s.stopsForALogin(runner)
}

func TestE2ECopilotRunStopsOnceItsHooksProveToBeOff(t *testing.T) {
	s := runStage(t, copilot())
	s.denySecret()
	id := s.raise("Look around")
	agent := s.run("--once")
	s.take(agent, id)
	s.finish(agent, id, "Looked.")
	agent.Say("Done.")
	agent.Wait()

	s.runOn("Look again") // It has resumed, and its hooks have run.
	s.WS("run", "--stop")

	// The runner does not know this spelling of disableAllHooks, as it does not know a managed policy.
	s.Write(".github/copilot/settings.json", `{"disable\u0041llHooks": true}`)
	s.run()
	s.AwaitOutput("it has not run the hooks", "status")
}
