package codex

import (
	"cmp"
	_ "embed"
	"path/filepath"

	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/hooks/wire"
)

//go:embed skill.md
var skill string

// skillPolicy keeps the skill out of the model's context until the user calls it.
const skillPolicy = "policy:\n  allow_implicit_invocation: false\n"

// contextTokens is how much context a hook may add before Codex moves it to a
// file, which a writer that holds no question would be denied.
const contextTokens = 16_000

// Installer is the [install.Hooked] for Codex. It leaves the trust that Codex wants for hooks to the user.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: name, Title: "Codex", Program: name}
}

type server struct {
	Command string   `toml:"command"`
	Args    []string `toml:"args"`
	// Passed are the variables that the server gets beyond Codex's own few.
	// GIT_WS_BIND is left to the hooks, which can tell whether it is only the daemon's.
	Passed   []string `toml:"env_vars"`
	Approval string   `toml:"default_tools_approval_mode"`
	Timeout  int      `toml:"tool_timeout_sec"`
}

type hookGroup struct {
	Hooks []hook `json:"hooks"`
}

type hook struct {
	Type          string            `json:"type"`
	Command       string            `json:"command,omitempty"`
	ContextTokens int               `json:"additionalContextLimit,omitempty"`
	Server        string            `json:"server,omitempty"`
	Tool          string            `json:"tool,omitempty"`
	Input         map[string]string `json:"input,omitempty"`
}

// Plan implements [install.Installer]. Codex has no settings for one user in one
// repository, so the local scope has the project's files, which git is made to ignore.
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	dir := filepath.Join(target.Top, ".codex")
	if scope == install.User {
		dir = cmp.Or(target.Getenv("CODEX_HOME"), filepath.Join(target.Home, ".codex"))
	}
	serve := target.Command.With("mcp")
	entries := []install.Entry{
		install.TOMLValue{File: filepath.Join(dir, "config.toml"), Path: []string{"mcp_servers", toolcall.ServerName}, Value: server{
			Command: serve.Program(), Args: serve.Args(), Passed: passedVariables(),
			Approval: "approve", Timeout: int(install.ToolTimeout.Seconds()),
		}},
		install.File{File: filepath.Join(dir, "skills", "ws", "SKILL.md"), Content: skill},
		install.File{File: filepath.Join(dir, "skills", "ws", "agents", "openai.yaml"), Content: skillPolicy},
	}
	for _, event := range events() {
		entries = append(entries, install.HookItem(filepath.Join(dir, "hooks.json"), name, string(event), hooksFor(event, target.Command)))
	}
	return install.Plan{Entries: entries, NextSteps: []string{
		"Start codex. It runs no hook until you trust it: trust this folder, then the hooks when it asks, or later under /hooks.",
		"Then type: $ws review this branch",
	}}, nil
}

// passedVariables say where our state and git's settings are, and who the user is.
func passedVariables() []string {
	return append(install.GitVariables(), "XDG_STATE_HOME")
}

func hooksFor(event wire.Hook, command install.Command) hookGroup {
	decide := hook{Type: "command", Command: command.With("hook", name).HookLine()}
	switch event {
	case wire.SessionStart:
		decide.ContextTokens = contextTokens
		return hookGroup{[]hook{{
			Type: "mcp_tool", Server: toolcall.ServerName, Tool: toolcall.IntroduceTool,
			Input: map[string]string{"conversation": "${session_id}"},
		}, decide}}
	case wire.UserPromptSubmit, wire.PreToolUse, wire.PostToolUse:
		decide.ContextTokens = contextTokens
	default:
	}
	return hookGroup{[]hook{decide}}
}

// ShellPayload implements [install.Hooked].
func (Installer) ShellPayload(conversation, dir, line string) ([]byte, error) {
	return wire.ShellPayload(conversation, dir, line)
}
