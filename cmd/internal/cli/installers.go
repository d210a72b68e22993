package cli

import (
	"git-ws/hooks/claude"
	"git-ws/hooks/codex"
	"git-ws/hooks/copilot"
	"git-ws/hooks/cursor"
	"git-ws/hooks/gemini"
	"git-ws/hooks/install"
	"git-ws/hooks/opencode"
	"git-ws/hooks/vscode"
)

// installers lists the clients that setup and doctor know.
func installers() []install.Installer {
	return []install.Installer{
		claude.Installer{},
		codex.Installer{},
		copilot.Installer{},
		cursor.Installer{},
		gemini.Installer{},
		opencode.Installer{},
		vscode.Installer{},
	}
}
