//go:build e2e && linux

package agenttest_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

func opencode() player { return player{Client: agenttest.Opencode()} }

func TestE2EOpencodePromptsOnlyForOtherTools(t *testing.T) {
	s := newStage(t, opencode()).setUp()
	agent := s.start(agenttest.Launch{})
	agent.Type("/ws review the login")
	s.expect(agent.Hear().News, prompt.WaitTool, "review the login")
	s.expect(agent.Call(prompt.SetWorkspaceTool, agenttest.Args{"name": "login"}), "as opencode")
	agent.Send(s.player.Shell("touch made"))
	agent.Await("Permission required")
	agent.Close()

	s.setUp("--remove")
	if _, err := os.Stat(filepath.Join(s.Dir, "opencode.jsonc")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the settings outlast --remove: %v", err)
	}
}

func opencodeRead(s stage, file string) agenttest.Reply {
	return agenttest.Reply{Tool: "read", Args: agenttest.Args{"filePath": s.Path(file)}}
}

// It is set up in two scopes, so a call that was decided twice would be denied twice.
func TestE2EOpencodeIsGatedInItsChat(t *testing.T) {
	s := newStage(t, opencode())
	s.Home.Write(".config/opencode/opencode.json", "{}")
	s.setUp().setUp("--user")
	s.Write(secretFile, secret)
	agent := s.bound("login")
	s.denySecret()
	s.expect(agent.Shell(readLogin), loginText)
	s.expect(agent.Do(s.player.Write(s.Path("notes.txt"), "a note")), "you hold no question")
	s.expect(agent.Do(opencodeRead(s, secretFile)), whySecret)
	if log := s.WS("run", "--log"); strings.Count(log, "Read("+secretFile+")") != 1 {
		t.Errorf("want the read once in:\n%s", log)
	}

	id := s.ask(agent, "Check the password?")
	s.rest(agent, "login")
	s.WS("yes", id)
	s.expect(agent.Shell(readLogin), "you hold no question")
	s.take(agent, id)
	s.expect(agent.Do(opencodeRead(s, "login.go")), loginText)

	agent.Send(agenttest.Reply{Tool: "task", Args: agenttest.Args{"description": "Look", "prompt": "Read it", "subagent_type": "general"}})
	s.expect(agent.Do(opencodeRead(s, secretFile)), whySecret)
	agent.Say("The sub-agent was denied.")
	agent.Say("That is all.")
	s.awaitActivity("login", "idle")
	s.refute(agent.Sent(), secret)

	agent.Type("/new")
	agent.AwaitGone("That is all.")
	agent.Type("carry on")
	s.expect(agent.Hear().News, "How this workspace works")
	s.expect(agent.Do(opencodeRead(s, secretFile)), whySecret)
	agent.Say("Denied again.")
	agent.Await("Denied again.")
	agent.Close()

	agent = s.start(agenttest.Launch{Resume: true, Prompt: "try once more"})
	s.expect(agent.Do(opencodeRead(s, secretFile)), whySecret)
}

func TestE2EOpencodeBoundFromTheStartBeginsWithAChatTurn(t *testing.T) {
	s := newStage(t, opencode()).setUp()
	agent := s.start(agenttest.Launch{Prompt: "review the login", Bind: "login"})
	s.expect(agent.Shell(readLogin), loginText)
	s.expect(agent.Shell("git ws list"), "the user's to do")
}

func TestE2EOpencodeOutlivesItsPlugin(t *testing.T) {
	for name, command := range map[string]string{"missing": `"no-such-program"`, "failing": `"false"`, "babbling": `"echo"`} {
		t.Run(name, func(t *testing.T) {
			const plugin = ".git-ws/opencode.local.js"
			s := newStage(t, opencode()).setUp()
			source := s.Read(plugin)
			s.Write(plugin, strings.Replace(source, s.find(source, `"command":\[(.*?)\]`), command, 1))
			agent := s.start(agenttest.Launch{Prompt: "review the login", Bind: "login"})
			s.expect(agent.Shell(readLogin), loginText)
			agent.Say("Read.")
			agent.Wait()
		})
	}
}

func TestE2EWiderScopesOfClientsThatWait(t *testing.T) {
	for _, player := range []player{gemini(), opencode()} {
		for _, scope := range []string{"--project", "--user"} {
			t.Run(player.Name+scope, func(t *testing.T) {
				s := newStage(t, player).setUp(scope)
				agent := s.start(agenttest.Launch{Prompt: "review the login", Bind: "login"})
				s.ask(agent, "Check the password?")
				agent.Say("Asked.")
				agent.Wait()
			})
		}
	}
}
