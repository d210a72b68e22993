// Package agents says what is particular to each agent under the Agent Client
// Protocol: how it is started and gated, and how to read its tool calls and its errors.
package agents

import (
	"git-ws/review"
	"git-ws/review/writers"
)

// Agent is one kind of agent. Of one that is not known by name, only the protocol is known.
type Agent struct {
	writers.Agent
	// Gate prepares one start of the agent.
	Gate func(Start) (Gate, error)
	// FailurePrefix, if set, opens the last words of a turn that has failed, which the agent ends as if all were well.
	FailurePrefix string
}

// Named returns the agent of that name.
func Named(name review.WriterName) Agent {
	agent := Agent{Agent: writers.KnownAgent(name)}
	switch name {
	case "claude":
		agent.Gate = claudeGate
	case "codex":
		agent.Gate = codexGate
	case "copilot":
		agent.Gate, agent.FailurePrefix = copilotGate, "Error: "
	case "gemini":
		agent.Gate = geminiGate
	case "opencode":
		agent.Gate = opencodeGate
	default:
		agent.Gate = func(Start) (Gate, error) { return Gate{Gap: "it may make a call without asking"}, nil }
	}
	return agent
}

// AskingMode gives the mode to put the agent in, and whether that is a change. An agent
// with none on record is taken only out of those in which the known agents act unasked.
func (a Agent) AskingMode(current string) (mode string, change bool) {
	if a.Mode != "" {
		return a.Mode, a.Mode != current
	}
	switch current {
	case "bypassPermissions", "acceptEdits", "auto", "yolo", "autoEdit":
		return "default", true
	case "agent-full-access", "workspace-write":
		return "read-only", true
	}
	return current, false
}
