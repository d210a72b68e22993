// Package opencode says what belongs in opencode's settings. That client is not
// steered: it has the MCP server alone, and its writer waits in wait_for_workspace.
package opencode

import (
	"cmp"
	"path/filepath"

	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

const name = "opencode"

// Installer sets opencode up.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: name, Title: name, Program: name}
}

type server struct {
	Type    string   `json:"type"`
	Command []string `json:"command"`
	Timeout int64    `json:"timeout"`
}

type command struct {
	Description string `json:"description"`
	Template    string `json:"template"`
}

// Plan implements [install.Installer].
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	file := settingsFile(scope, target)
	entries := []install.Entry{
		// The client adds this to a file that lacks it, which would then outlast --remove.
		install.JSONValue{File: file, Path: []string{"$schema"}, Value: "https://opencode.ai/config.json"},
		install.JSONValue{File: file, Path: []string{"mcp", toolcall.ServerName}, Value: server{
			Type: "local", Command: target.Command.With("mcp"), Timeout: install.ToolTimeout.Milliseconds(),
		}},
		install.JSONValue{File: file, Path: []string{"command", "ws"}, Value: command{
			Description: prompt.WaitingCommandHelp, Template: prompt.WaitingCommand + "\n\n/ws $ARGUMENTS",
		}},
	}
	// One by one, since ws_* would also cover the tools of a server named ws_other.
	for _, tool := range append(prompt.WritersTools(), prompt.ProposeTool) {
		entries = append(entries, install.JSONValue{File: file, Path: []string{"permission", toolcall.ServerName + "_" + tool}, Value: "allow"})
	}
	return install.Plan{Entries: entries, NextSteps: []string{"Start opencode, and type: /ws review this branch"}}, nil
}

// settingsFile keeps the scopes apart by the two names that the client reads and
// merges. A directory .opencode would have it install npm packages there.
func settingsFile(scope install.Scope, target install.Target) string {
	switch scope {
	case install.User:
		return filepath.Join(cmp.Or(target.Getenv("XDG_CONFIG_HOME"), filepath.Join(target.Home, ".config")), name, "opencode.json")
	case install.Project:
		return filepath.Join(target.Top, "opencode.json")
	default:
		return filepath.Join(target.Top, "opencode.jsonc")
	}
}
