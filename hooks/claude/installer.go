package claude

import (
	"cmp"
	_ "embed"
	"fmt"
	"path/filepath"
	"time"

	"git-ws/gitstore"
	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/hooks/wire"
)

// longestHook is the timeout of the hooks that wait for the user, since the client
// kills even a background hook at its timeout. A JavaScript timer ends at 24.8 days.
const longestHook = 23 * 24 * time.Hour

// leastVersion is the oldest that the hooks are checked with.
var leastVersion = install.Version{2, 1, 358}

//go:embed skill.md
var skill string

// Installer is the [install.Hooked] for Claude Code.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: name, Title: "Claude Code", Program: name, Least: leastVersion}
}

type server struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
	Timeout int64    `json:"timeout"`
	// AlwaysLoad lets a writer call the tool that a denial names without searching for it first.
	AlwaysLoad bool `json:"alwaysLoad"`
}

type hookGroup struct {
	Hooks []hook `json:"hooks"`
}

type hook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitempty"`
	Wakes   bool   `json:"asyncRewake,omitempty"`
	// Summary heads a wake-up for the user, and Preface for the model, in place of "blocking error".
	Summary string `json:"rewakeSummary,omitempty"`
	Preface string `json:"rewakeMessage,omitempty"`
}

// Plan implements [install.Installer].
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	at, err := locate(scope, target)
	if err != nil {
		return install.Plan{}, err
	}
	serve := target.Command.With("mcp")
	entries := []install.Entry{
		install.JSONValue{File: at.servers, Path: append(at.serversUnder, "mcpServers", toolcall.ServerName), Value: server{
			Command: serve.Program(), Args: serve.Args(), Timeout: install.ToolTimeout.Milliseconds(), AlwaysLoad: true,
		}},
		install.JSONItem{File: at.settings, Path: []string{"permissions", "allow"}, Value: "mcp__" + toolcall.ServerName},
		install.File{File: filepath.Join(filepath.Dir(at.settings), "skills", "ws", "SKILL.md"), Content: skill},
	}
	if scope == install.Project {
		entries = append(entries, install.JSONItem{File: at.settings, Path: []string{"enabledMcpjsonServers"}, Value: toolcall.ServerName})
	}
	for _, event := range events() {
		entries = append(entries, install.HookItem(at.settings, name, string(event), hooksFor(event, target.Command)))
	}
	return install.Plan{Entries: entries, NextSteps: []string{"Start claude, and type: /ws review this branch"}}, nil
}

// hooksFor gives an event's hooks. The one that waits wakes the agent only on purpose, never by a crash.
func hooksFor(event wire.Hook, command install.Command) hookGroup {
	command = command.With("hook", name)
	decide := hook{Type: "command", Command: command.HookLine()}
	switch event {
	case wire.PreToolUse:
		decide.Command = gateLine(command.Shell())
	case wire.PermissionRequest:
		decide.Command = gateLine(command.Shell())
		decide.Timeout = int(longestHook.Seconds())
	case wire.SessionStart, wire.UserPromptSubmit, wire.PostToolUse, wire.Stop:
		return hookGroup{[]hook{decide, {
			Type:    "command",
			Command: fmt.Sprintf("%s; test $? != %d || exit 2", command.With("--wait").Shell(), wakeCode),
			Timeout: int(longestHook.Seconds()),
			Wakes:   true,
			Summary: "Work from git ws",
			Preface: "The workspace has work for you.",
		}}}
	default:
	}
	return hookGroup{[]hook{decide}}
}

// location is where a scope keeps its settings and its MCP servers.
type location struct {
	settings, servers string
	serversUnder      []string
}

func locate(scope install.Scope, target install.Target) (location, error) {
	config := target.Getenv("CLAUDE_CONFIG_DIR")
	state := filepath.Join(cmp.Or(config, target.Home), ".claude.json")
	switch scope {
	case install.User:
		return location{settings: filepath.Join(cmp.Or(config, filepath.Join(target.Home, ".claude")), "settings.json"), servers: state}, nil
	case install.Project:
		return location{settings: filepath.Join(target.Top, ".claude", "settings.json"), servers: filepath.Join(target.Top, ".mcp.json")}, nil
	default:
		project, err := projectOf(target.Top)
		return location{
			settings: filepath.Join(target.Top, ".claude", "settings.local.json"),
			servers:  state, serversUnder: []string{"projects", filepath.ToSlash(project)},
		}, err
	}
}

// projectOf gives the directory by which the client knows a repository: its main worktree, from any other too.
func projectOf(top string) (string, error) {
	repo, err := gitstore.Open(top)
	if err != nil {
		return "", err
	}
	if common := repo.CommonDir(); common != repo.GitDir() {
		top = common
		if filepath.Base(common) == ".git" {
			top = filepath.Dir(common)
		}
	}
	return top, repo.Close()
}

// ShellPayload implements [install.Hooked].
func (Installer) ShellPayload(conversation, dir, line string) ([]byte, error) {
	return wire.ShellPayload(conversation, dir, line)
}
