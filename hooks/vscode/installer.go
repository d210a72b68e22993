// Package vscode says what belongs in the settings of Visual Studio Code. Its agent is
// not steered: it has the MCP server alone, and its writer waits in wait_for_workspace.
package vscode

import (
	"os"
	"path/filepath"

	"git-ws/hooks/install"
)

// Installer sets VS Code up.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: "vscode", Title: "VS Code", Program: "code", Variants: []string{"code-insiders", "codium", "code-server"}}
}

// Plan implements [install.Installer].
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	dir, command := filepath.Join(target.Top, ".vscode"), target.Command
	switch scope {
	case install.Local:
		command = command.With("-C", target.Top)
	case install.Project:
		command = command.With("-C", install.OpenFolder)
	case install.User: // A window need have no folder, so the server asks for the client's roots.
		config, err := os.UserConfigDir()
		if err != nil {
			return install.Plan{}, err
		}
		dir = filepath.Join(config, "Code", "User")
	}
	return install.Plan{
		Entries:   []install.Entry{install.StdioServer(filepath.Join(dir, "mcp.json"), "servers", command)},
		NextSteps: []string{"Trust the server ws when VS Code asks, and ask its agent: review this branch with git ws"},
	}, nil
}
