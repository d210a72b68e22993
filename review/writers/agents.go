package writers

import "git-ws/review"

// Agent is an agent that can be run with no settings.
type Agent struct {
	Name review.WriterName
	// Command is its program and arguments. Install and Login are what a user runs to get it, and to log in.
	Command        []string
	Install, Login string
	// Mode is the session mode in which it asks before it edits a file or runs a command.
	Mode string
	// NoTools tells the user why it has not started our server. It is set for an
	// agent that starts servers with its session, and can drop them in silence.
	NoTools string
}

var knownAgents = []Agent{{
	Name: "claude", Command: []string{"claude-agent-acp"}, Mode: "default",
	Install: "npm install -g @agentclientprotocol/claude-agent-acp", Login: "claude /login",
}, {
	Name: "codex", Command: []string{"codex-acp"}, Mode: "read-only",
	Install: "npm install -g @agentclientprotocol/codex-acp", Login: "codex login",
}, {
	Name: "copilot", Command: []string{"copilot", "--acp"}, Mode: "https://agentclientprotocol.com/protocol/session-modes#agent",
	Install: "npm install -g @github/copilot", Login: "copilot login",
	NoTools: "Copilot CLI takes no server from a runner: with a command of your own, run `git ws setup copilot --user`",
}, {
	Name: "gemini", Command: []string{"gemini", "--acp"}, Mode: "default",
	Install: "npm install -g @google/gemini-cli", Login: "gemini",
	NoTools: "Gemini CLI does so only in a directory that it trusts: start `gemini` there once, trust it, and run the writer again",
}, {
	Name: "opencode", Command: []string{"opencode", "acp"},
	Install: "npm install -g opencode-ai", Login: "opencode auth login",
}}

// KnownAgents names the agents that can be run with no settings.
func KnownAgents() (names []review.WriterName) {
	for _, agent := range knownAgents {
		names = append(names, agent.Name)
	}
	return names
}

// KnownAgent returns the agent of that name, or the zero value.
func KnownAgent(name review.WriterName) Agent {
	for _, agent := range knownAgents {
		if agent.Name == name {
			return agent
		}
	}
	return Agent{}
}
