// Package agents says what is particular to each agent under the Agent Client
// Protocol: how it is started, and how to read its tool calls and its errors.
package agents

import (
	"github.com/coder/acp-go-sdk"

	"git-ws/hooks/claude"
	"git-ws/hooks/install"
	"git-ws/review"
	"git-ws/review/writers"
)

// Agent is one kind of agent. The zero value is one of which only the protocol is known.
type Agent struct {
	writers.Agent
	// Env gives what is added to its environment. It is nil if nothing is.
	Env func() ([]string, error)
	// Hooks gives the _meta of a session in which every call first goes through git-ws. It is nil where that cannot be.
	Hooks func(gitWS install.Command) (acp.Meta, error)
}

// Named returns the agent of that name.
func Named(name review.WriterName) Agent {
	agent := Agent{Agent: writers.KnownAgent(name)}
	switch name {
	case "claude":
		agent.Hooks = claudeHooks
	case "codex":
		agent.Env = codexEnv
	case "opencode":
		agent.Env = opencodeEnv
	}
	return agent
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
