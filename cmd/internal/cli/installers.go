package cli

import (
	"git-ws/hooks/claude"
	"git-ws/hooks/codex"
	"git-ws/hooks/gemini"
	"git-ws/hooks/install"
	"git-ws/hooks/opencode"
)

// installers lists the clients that setup and doctor know.
func installers() []install.Installer {
	return []install.Installer{
		claude.Installer{},
		codex.Installer{},
		gemini.Installer{},
		opencode.Installer{},
	}
}
