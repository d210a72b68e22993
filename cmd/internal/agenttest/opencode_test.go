//go:build e2e && linux

package agenttest_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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
