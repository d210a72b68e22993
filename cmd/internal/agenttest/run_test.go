//go:build e2e && linux

package agenttest_test

import (
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
)

func TestE2ERunResumes(t *testing.T) {
	playRun(t, func(s stage) {
		// once works through one subject in a run of its own, and returns the first request.
		once := func(subject, lastWords string, flags ...string) string {
			id := s.raise(subject)
			agent := s.run(append(flags, "--once")...)
			first := agent.Hear()
			s.expect(first.Path+string(first.Body), path.Base(s.player.Model))
			s.take(agent, id)
			s.finish(agent, id, "Done.")
			agent.Say(lastWords)
			agent.Wait()
			return string(first.Body)
		}
		once("Check the password", "The hash is bcrypt.")
		s.expect(once("Count the failures", "Counted."), "The hash is bcrypt.")
		s.refute(once("Lock the account", "Locked.", "--fresh"), "The hash is bcrypt.")
	})
}

// The set-up's own server and hooks are then at work too.
func TestE2ERunTakesOverFromATerminal(t *testing.T) {
	playRun(t, func(s stage) {
		s.setUp()
		hooked := s.bound("login")
		id := s.ask(hooked, "Check the password?")
		s.rest(hooked, "login")
		hooked.Close()
		if s.player.Name == "codex" {
			s.AwaitShell("stopped", "codex app-server daemon stop")
		}
		s.AwaitOutput(`"writers":[]`, "status", "--json")

		s.WS("answer", id, "against the hash")
		agent := s.run()
		s.expect(agent.Hear().News, "against the hash")
		s.expect(string(agent.Hear().Body), "review the login with git ws")
		s.take(agent, id)
		s.askPermission(agent, s.guarded("touch permitted"), "Bash(touch permitted)")
		s.WS("permit")
		s.finish(agent, id, "Checked.")
		s.endTurn(agent)
		s.changed("?? permitted")
		if status := s.WS("status", "--json"); strings.Count(status, `"activity"`) != 1 {
			s.Errorf("want one writer: %s", status)
		}
	})
}

func TestE2ERunWithNoLogin(t *testing.T) {
	// opencode needs none: it falls back on models that are free.
	for _, player := range []player{claude(), codex(), gemini()} {
		t.Run(player.Name, func(t *testing.T) {
			s := runStage(t, player)
			if config, err := os.ReadFile(s.Home.Path(".codex/config.toml")); err == nil {
				s.Home.Write(".codex/config.toml", strings.Replace(string(config), `env_key = "SCRIPTED_KEY"`, "requires_openai_auth = true", 1))
			}
			runner := s.NewRunner(player.Client)
			runner.Env = slices.DeleteFunc(runner.Env, func(entry string) bool { return strings.Contains(entry, agenttest.DummyKey) })
			s.stopsForALogin(runner)
		})
	}
}

func TestE2ERunWithARefusedKey(t *testing.T) {
	playRun(t, func(s stage) {
		runner := s.NewRunner(s.player.Client)
		runner.Fail(http.StatusUnauthorized)
		s.stopsForALogin(runner)
	})
}

func (s stage) stopsForALogin(runner *agenttest.Runner) {
	s.Helper()
	id := s.raise("Check the password")
	s.expect(runner.Start().WaitForFailure(), "not logged in", "run `"+s.player.Name)
	s.expect(s.WS("status"), "not logged in")
	s.expect(s.WS("list", "--state", "TODO"), id)
}

func TestE2ERunWhereGeminiHasNoTrust(t *testing.T) {
	s := runStage(t, gemini())
	s.Home.Write(".gemini/trustedFolders.json", "{}")
	s.raise("Check the password")
	agent := s.run("--once")
	s.expect(agent.WaitForFailure(), "a directory that it trusts")
}

func TestE2ERunSitsOutARateLimit(t *testing.T) {
	playRun(t, func(s stage) {
		id := s.raise("Check the password")
		runner := s.NewRunner(s.player.Client)
		runner.Fail(http.StatusTooManyRequests)
		agent := runner.Start()
		s.AwaitOutput("rate-limited", "status")

		agent.Fail(0)
		s.expect(agent.Hear().News, "Check the password", "How this workspace works")
		s.take(agent, id)
	})
}

func TestE2ERunLeavesNoProcess(t *testing.T) {
	endings := map[string]func(stage, *agenttest.Session){
		"stopped": func(s stage, agent *agenttest.Session) {
			s.WS("run", "--stop")
			if left := s.Processes(); strings.Contains(left, "sleep 600") {
				s.Errorf("--stop returned with these running:\n%s", left)
			}
			if s.player.Name != "copilot" { // It may tell its model of the ended command before it ends itself.
				agent.Wait()
			}
		},
		"killed": func(_ stage, agent *agenttest.Session) { agent.Kill() },
	}
	for name, end := range endings {
		t.Run(name, func(t *testing.T) {
			playRun(t, func(s stage) {
				s.WS("rule", "add", "allow", "Bash")
				agent, id := s.runOn("Take your time")
				agent.Send(s.guarded("touch begun && sleep 600"))
				s.AwaitProcess("sleep 600")
				end(s, agent)
				s.AwaitNoProcess()
				s.expect(s.WS("list", "--state", "TODO"), id)
			})
		})
	}
}
