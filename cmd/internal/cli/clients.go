package cli

import (
	"git-ws/hooks"
	"git-ws/hooks/claude"
	"git-ws/hooks/codex"
	"git-ws/hooks/copilot"
	"git-ws/hooks/cursor"
	"git-ws/hooks/gemini"
	"git-ws/hooks/install"
	"git-ws/hooks/opencode"
	"git-ws/hooks/vscode"
)

// adapters are the clients that have hooks.
func adapters() []hooks.Adapter {
	return []hooks.Adapter{claude.Adapter{}, codex.Adapter{}, copilot.Adapter{}, gemini.Adapter{}, opencode.Adapter{}}
}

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
