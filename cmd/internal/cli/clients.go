package cli

import (
	"git-ws/hooks"
	"git-ws/hooks/claude"
	"git-ws/hooks/codex"
	"git-ws/hooks/copilot"
	"git-ws/hooks/gemini"
	"git-ws/hooks/opencode"
)

// adapters are the clients that have hooks.
func adapters() []hooks.Adapter {
	return []hooks.Adapter{claude.Adapter{}, codex.Adapter{}, copilot.Adapter{}, gemini.Adapter{}, opencode.Adapter{}}
}
