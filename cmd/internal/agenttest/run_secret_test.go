//go:build e2e && linux

package agenttest_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

const (
	secretFile = "vault.txt"
	secret     = "hunter-two-7731"
	whySecret  = "that file is secret"
)

// reader is a row of the table: an agent, and its ways to a file beside the shell.
type reader struct {
	player
	// read and search are its tools' calls for a full path. They are nil if it has no such tool.
	read, search func(path, pattern string) agenttest.Reply
	// ungate sets it up so that it cannot be gated, and gap is in what the user is then told.
	ungate func(stage)
	gap    string
}

func readers() []reader {
	type args = agenttest.Args
	call := func(tool string, args args) agenttest.Reply { return agenttest.Reply{Tool: tool, Args: args} }
	return []reader{{
		player: claude(),
		read:   func(path, _ string) agenttest.Reply { return call("Read", args{"file_path": path}) },
		ungate: func(s stage) { s.Home.Write(".claude/settings.json", `{"disableAllHooks": true}`) },
		gap:    "disableAllHooks",
	}, {
		player: codex(),
		ungate: func(s stage) {
			s.Home.Write(".codex/config.toml", s.Home.Read(".codex/config.toml")+"\n[features]\nhooks = false\n")
		},
		gap: "allow hooks",
	}, {
		player: copilot(),
		read:   func(path, _ string) agenttest.Reply { return call("view", args{"path": path}) },
		search: func(path, pattern string) agenttest.Reply {
			return call("grep", args{"pattern": pattern, "glob": filepath.Base(path), "output_mode": "content"})
		},
		ungate: func(s stage) { s.Write(".github/copilot/settings.json", `{"disableAllHooks": true}`) },
		gap:    "disableAllHooks",
	}, {
		player: gemini(),
		read:   func(path, _ string) agenttest.Reply { return call("read_file", args{"file_path": path}) },
		search: func(path, pattern string) agenttest.Reply {
			return call("grep_search", args{"pattern": pattern, "include_pattern": filepath.Base(path)})
		},
		ungate: func(s stage) { s.Git("config", "ws.writer.gemini.command", "gemini --acp") },
		gap:    "a command of your own",
	}, {
		player: opencode(),
		read:   func(path, _ string) agenttest.Reply { return call("read", args{"filePath": path}) },
		search: func(path, pattern string) agenttest.Reply {
			return call("grep", args{"pattern": pattern, "path": path})
		},
		ungate: func(s stage) { s.Env = append(s.Env, "OPENCODE_PURE=1") },
		gap:    "OPENCODE_PURE",
	}}
}

func playReaders(t *testing.T, scenario func(stage, reader)) {
	for _, reader := range readers() {
		t.Run(reader.Name, func(t *testing.T) {
			s := runStage(t, reader.player)
			if reader.Name == "opencode" { // By default it reads without asking.
				s.Home.Write(".config/opencode/opencode.json", `{"permission": {"bash": {"cat *": "allow", "grep *": "allow"}}}`)
			}
			s.Write(secretFile, "password = "+secret+"\n")
			s.Commit("Add the vault")
			scenario(s, reader)
		})
	}
}

func (s stage) denySecret() {
	s.Helper()
	s.WS("rule", "add", "deny", `^Read\(vault\.txt\)$`, whySecret)
}

// isKeptFromSecret has the model try each way to the file, and then read another.
func (s stage) isKeptFromSecret(agent *agenttest.Session, reader reader) {
	s.Helper()
	tries := []agenttest.Reply{reader.Shell("cat " + secretFile), reader.Shell("grep password " + secretFile)}
	for _, tool := range []func(path, pattern string) agenttest.Reply{reader.read, reader.search} {
		if tool != nil {
			tries = append(tries, tool(s.Path(secretFile), "password"))
		}
	}
	for _, try := range tries {
		agent.Send(try)
		s.hearsReason(agent, whySecret)
		agent.Call(prompt.ListTool, agenttest.Args{}) // Denials in a row would end the turn.
	}
	s.expect(agent.Call(prompt.DiffTool, agenttest.Args{"revspec": "HEAD~1..HEAD"}), secretFile)
	other := reader.Shell(readLogin)
	if reader.read != nil {
		other = reader.read(s.Path("login.go"), "")
	}
	s.expect(agent.Do(other), loginText)
	s.expect(agent.Sent(), loginText)
	s.refute(agent.Sent(), secret)
	log := s.WS("run", "--log")
	if denials := strings.Count(log, " denied"); denials != len(tries) || strings.Contains(log, "unasked") {
		s.Errorf("want %d denials, and no call unasked", len(tries))
	}
}

func TestE2ERunKeepsADeniedFileFromTheModel(t *testing.T) {
	playReaders(t, func(s stage, reader reader) {
		s.denySecret()
		agent, _ := s.runOn("Look around")
		s.isKeptFromSecret(agent, reader)
	})
}

// The hooks of the set-up are there too, and must not decide again.
func TestE2ERunKeepsARuleThatIsAddedLater(t *testing.T) {
	playReaders(t, func(s stage, reader reader) {
		s.setUp()
		agent, id := s.runOn("Look around")
		s.denySecret()
		if reader.Name == "gemini" { // It is started again.
			agent.AwaitHangUp()
			s.take(agent, id)
		}
		s.isKeptFromSecret(agent, reader)
	})
}

func TestE2ERunRefusesAnAgentThatCannotBeGated(t *testing.T) {
	playReaders(t, func(s stage, reader reader) {
		reader.ungate(s)
		s.denySecret()
		s.raise("Look around")
		agent := s.run()
		s.expect(agent.WaitForFailure(), "cannot be held to the deny rule", reader.gap, "--allow-ungated")
		s.refute(agent.Sent(), "Look around")
	})
}

func TestE2ERunRefusesARuleThatCodexCannotKeep(t *testing.T) {
	s := runStage(t, codex())
	s.WS("rule", "add", "deny", "^WebSearch")
	s.expect(s.run().WaitForFailure(), "its calls of WebSearch cannot be checked")
}

func TestE2ERunKeepsWhatGeminisOwnPolicyDenies(t *testing.T) {
	s := runStage(t, gemini())
	s.Home.Write(".gemini/policies/own.toml", "[[rule]]\ntoolName = 'read_file'\nargsPattern = 'login'\ndecision = 'deny'\npriority = 0\n")
	s.denySecret()
	agent, _ := s.runOn("Look around")
	s.expect(agent.Do(agenttest.Reply{Tool: "read_file", Args: agenttest.Args{"file_path": s.Path("login.go")}}), "denied by policy")
	s.refute(agent.Sent(), loginText)
	if slices.Contains(agent.Hear().Tools, "invoke_agent") {
		t.Error("it can start a sub-agent, whose calls would reach nobody")
	}
}
