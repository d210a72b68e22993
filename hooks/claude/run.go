package claude

import (
	"git-ws/hooks/install"
	"git-ws/hooks/wire"
)

// RunSettings are Claude Code's settings for one session of git ws run.
type RunSettings struct {
	Hooks map[wire.Hook][]hookGroup `json:"hooks"`
}

// SettingsForRun has every tool call gated, and the briefing given again after a compaction.
func SettingsForRun(command install.Command) RunSettings {
	settings := RunSettings{Hooks: map[wire.Hook][]hookGroup{}}
	for _, event := range []wire.Hook{wire.SessionStart, wire.PreToolUse, wire.PostToolUse, postToolUseFailure} {
		settings.Hooks[event] = []hookGroup{{[]hook{{Type: "command", Command: command.With("hook", name, "--run").HookLine()}}}}
	}
	return settings
}
