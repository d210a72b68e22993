package gemini

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"

	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// command is the prompt of /ws. Having no placeholder, it gets the typed line appended.
const command = prompt.WaitingCommand + ` If the line is "/ws off", call no tool, and say that you have left the workspace.`

// Installer sets Gemini CLI up.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: name, Title: "Gemini CLI", Program: name}
}

type server struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
	Timeout int64             `json:"timeout"`
	Trust   bool              `json:"trust"`
}

type hookGroup struct {
	Matcher string `json:"matcher,omitempty"`
	Hooks   []hook `json:"hooks"`
}

type hook struct {
	Name    string            `json:"name"`
	Type    string            `json:"type"`
	Command string            `json:"command"`
	Env     map[string]string `json:"env"`
}

// Plan implements [install.Installer]. The client has one file of settings for
// a project, so the scopes Local and Project differ only in whether git sees it.
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	root := target.Top
	if scope == install.User {
		root = cmp.Or(target.Getenv("GEMINI_CLI_HOME"), target.Home)
	}
	settings := filepath.Join(root, ".gemini", "settings.json")
	serve := target.Command.With("mcp")
	entries := []install.Entry{
		install.JSONValue{File: settings, Path: []string{"mcpServers", toolcall.ServerName}, Value: server{
			Command: serve.Program(),
			Args:    serve.Args(),
			Env:     passedVariables(),
			Timeout: install.ToolTimeout.Milliseconds(),
			Trust:   true,
		}},
		install.File{
			File:    filepath.Join(root, ".gemini", "commands", "ws.toml"),
			Content: fmt.Sprintf("description = %q\nprompt = %q\n", prompt.WaitingCommandHelp, command),
		},
	}
	for _, event := range events() {
		group := hookGroup{Hooks: []hook{{Name: "git-ws", Type: "command", Command: target.Command.With("hook", name).HookLine(), Env: passedVariables()}}}
		if event == preCompress {
			group.Matcher = manual
		}
		entries = append(entries, install.HookItem(settings, name, string(event), group))
	}
	return install.Plan{Entries: entries, NextSteps: []string{
		"Start gemini at the top of the worktree, trust the folder if it asks, and type: /ws review this branch",
	}}, nil
}

// passedVariables are those that the client would strip: from a server any with AUTH in its name, from a
// hook too if the user has turned redaction on, and on GitHub Actions all that it is not told of.
func passedVariables() map[string]string {
	passed := map[string]string{"GIT_WS_BIND": "${GIT_WS_BIND:-}"}
	for _, variable := range install.IdentityVariables() {
		passed[install.CopyOf(variable)] = "${" + variable + ":-}"
	}
	return passed
}

// ShellPayload implements [install.Hooked].
func (Installer) ShellPayload(conversation, dir, line string) ([]byte, error) {
	input, err := json.Marshal(arguments{Command: line})
	if err != nil {
		return nil, err
	}
	return json.Marshal(payload{Event: beforeTool, Session: conversation, Dir: dir, toolUse: toolUse{Tool: shellTool, Input: input}})
}
