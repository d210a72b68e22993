// Package agents says what is particular to each agent under the Agent Client
// Protocol: how it is started, and how to read its tool calls and its errors.
package agents

import (
	"github.com/coder/acp-go-sdk"

	"git-ws/hooks/claude"
	"git-ws/hooks/install"
	"git-ws/review"
)

// Agent is one kind of agent. The zero value is one of which only the protocol is known.
type Agent struct {
	// Command is its program and arguments. Install and Login are what a user runs to get it, and to log in.
	Command        []string
	Install, Login string
	// NoTools tells the user why it has not started our server. It is set for an agent that starts servers with its session, and can drop them in silence.
	NoTools string
	// Env gives what is added to its environment. It is nil if nothing is.
	Env func() ([]string, error)
	// Mode is the session mode in which it asks before it edits a file or runs a command.
	Mode acp.SessionModeId
	// Hooks gives the _meta of a session in which every call first goes through git-ws. It is nil where that cannot be.
	Hooks func(gitWS install.Command) (acp.Meta, error)
}

// Named returns the agent of that name.
func Named(name review.WriterName) Agent {
	switch name {
	case "claude":
		return Agent{
			Command: []string{"claude-agent-acp"}, Install: "npm install -g @agentclientprotocol/claude-agent-acp", Login: "claude /login",
			Mode: "default", Hooks: claudeHooks,
		}
	case "codex":
		return Agent{
			Command: []string{"codex-acp"}, Install: "npm install -g @agentclientprotocol/codex-acp", Login: "codex login",
			Env: codexEnv, Mode: "read-only",
		}
	case "gemini":
		return Agent{
			Command: []string{"gemini", "--acp"}, Install: "npm install -g @google/gemini-cli", Login: "gemini",
			Mode: "default", NoTools: "Gemini CLI does so only in a directory that it trusts: start `gemini` there once, trust it, and run the writer again",
		}
	case "opencode":
		return Agent{
			Command: []string{"opencode", "acp"}, Install: "npm install -g opencode-ai", Login: "opencode auth login",
			Env: opencodeEnv,
		}
	}
	return Agent{}
}

// codexEnv keeps the adapter from dropping our server for the one of that name from git ws setup, which is not bound.
func codexEnv() ([]string, error) { return []string{"DISABLE_MCP_CONFIG_FILTERING=true"}, nil }

func claudeHooks(gitWS install.Command) (acp.Meta, error) {
	type options struct {
		Settings claude.RunSettings `json:"settings"`
	}
	var meta acp.Meta
	err := meta.Set("claudeCode", map[string]options{"options": {claude.SettingsForRun(gitWS)}})
	return meta, err
}
