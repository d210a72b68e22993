//go:build e2e && linux

package agenttest_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
)

func TestE2EIdentityComesFromTheEnvironment(t *testing.T) {
	for way, variables := range map[string]func(stage) []string{
		"variables": func(stage) []string { return []string{"GIT_AUTHOR_NAME=Grace", "GIT_AUTHOR_EMAIL=grace@example.org"} },
		"config": func(s stage) []string {
			s.Home.Write("other-config", "[user]\nname = Grace\nemail = grace@example.org\n")
			return []string{"GIT_CONFIG_GLOBAL=" + s.Home.Path("other-config")}
		},
	} {
		t.Run(way, func(t *testing.T) {
			play(t, isSteered, func(s stage) {
				s.forgetUser()
				s.Env = append(s.Env, variables(s)...)
				if s.player.Name == "gemini" { // Its hooks then lose the variables too.
					settings := s.Home.Read(".gemini/settings.json")
					s.Home.Write(".gemini/settings.json", strings.Replace(settings, `"security": {`, `"security": {"environmentVariableRedaction": {"enabled": true}, `, 1))
				}
				agent := s.start(agenttest.Launch{Bind: "login", Prompt: "review the login"})
				s.ask(agent, "Check the password?")
				s.expect(agent.Shell(readLogin), loginText)
				agent.Say("Asked.")
				agent.Wait()
				s.expect(s.Git("log", "-1", "--format=%cn <%ce>", "refs/workspaces/login"), "Grace <grace@example.org>")
			})
		})
	}
}

func TestE2ERunPassesTheIdentityOn(t *testing.T) {
	playRun(t, func(s stage) {
		s.Git("config", "--global", "user.email", "grace@example.org")
		id := s.raise("Check the password")
		s.forgetUser()
		s.Env = append(s.Env, "GIT_AUTHOR_NAME=Grace", "GIT_AUTHOR_EMAIL=grace@example.org")
		agent := s.run()
		s.expect(agent.Hear().News, "Check the password")
		s.take(agent, id)
		s.expect(s.Git("log", "-1", "--format=%an, %cn <%ce>", "refs/workspaces/login"), s.player.Name+", Grace <grace@example.org>")
	})
}

// forgetUser takes the user's name and address out of git's config.
func (s stage) forgetUser() {
	s.Git("config", "--global", "user.useConfigOnly", "true")
	s.Git("config", "--global", "--unset", "user.email")
	s.Git("config", "--global", "--unset", "user.name")
}
