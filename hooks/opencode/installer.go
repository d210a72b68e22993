package opencode

import (
	"cmp"
	"encoding/json"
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
	file, pluginPath := settingsFile(scope, target), pluginFile(scope)
	source, err := plugin(pluginSettings{Command: target.Command.With("hook", name)})
	if err != nil {
		return install.Plan{}, err
	}
	entries := []install.Entry{
		// The client adds this to a file that lacks it, which would then outlast --remove.
		install.JSONValue{File: file, Path: []string{"$schema"}, Value: "https://opencode.ai/config.json"},
		install.JSONValue{File: file, Path: []string{"mcp", toolcall.ServerName}, Value: server{
			Type: "local", Command: target.Command.With("mcp"), Timeout: install.ToolTimeout.Milliseconds(),
		}},
		install.JSONValue{File: file, Path: []string{"command", "ws"}, Value: command{
			Description: prompt.WaitingCommandHelp, Template: prompt.WaitingCommand + "\n\n/ws $ARGUMENTS",
		}},
		install.File{File: filepath.Join(filepath.Dir(file), pluginPath), Content: source},
		install.JSONItem{File: file, Path: []string{"plugin"}, Value: pluginPath},
	}
	// One by one, since ws_* would also cover the tools of a server named ws_other.
	for _, tool := range append(prompt.WritersTools(), prompt.ProposeTool) {
		entries = append(entries, install.JSONValue{File: file, Path: []string{"permission", toolcall.ServerName + "_" + tool}, Value: "allow"})
	}
	return install.Plan{Entries: entries, NextSteps: []string{"Start opencode, and type: /ws review this branch"}}, nil
}

// pluginFile is a path from the directory of the settings.
func pluginFile(scope install.Scope) string {
	switch scope {
	case install.User:
		return "./git-ws.js"
	case install.Project:
		return "./.git-ws/opencode.js"
	default:
		return "./.git-ws/opencode.local.js"
	}
}

// ShellPayload implements [install.Hooked].
func (Installer) ShellPayload(conversation, dir, line string) ([]byte, error) {
	args, err := json.Marshal(map[string]string{"command": line})
	if err != nil {
		return nil, err
	}
	return json.Marshal(payload{Event: beforeTool, Session: conversation, Dir: dir, Tool: "bash", Args: args})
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
