// Package cursor says what belongs in Cursor's settings. That client is not
// steered: it has the MCP server alone, and its writer waits in wait_for_workspace.
package cursor

import (
	"path/filepath"

	"git-ws/hooks/install"
)

// Installer sets Cursor up.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: "cursor", Title: "Cursor", Program: "cursor"}
}

// Plan implements [install.Installer]. The client does not start a server in the project, so it is told where that is.
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	root, project := target.Top, install.OpenFolder
	switch scope {
	case install.User:
		root = target.Home
	case install.Local:
		project = target.Top
	case install.Project:
	}
	return install.Plan{
		Entries:   []install.Entry{install.StdioServer(filepath.Join(root, ".cursor", "mcp.json"), "mcpServers", target.Command.With("-C", project))},
		NextSteps: []string{"Turn the server ws on in Cursor's MCP settings, and ask its agent: review this branch with git ws"},
	}, nil
}
