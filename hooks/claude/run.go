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
// The file proof is made as the session starts, to show that hooks run.
func SettingsForRun(command install.Command, proof string) RunSettings {
	settings := RunSettings{Hooks: map[wire.Hook][]hookGroup{}}
	for _, event := range []wire.Hook{wire.SessionStart, wire.PreToolUse, wire.PostToolUse, postToolUseFailure} {
		settings.Hooks[event] = []hookGroup{{[]hook{{Type: "command", Command: command.With("hook", name, "--run").HookLine()}}}}
	}
	prove := hook{Type: "command", Command: install.Command{"touch", proof}.HookLine()}
	settings.Hooks[wire.SessionStart] = append(settings.Hooks[wire.SessionStart], hookGroup{[]hook{prove}})
	return settings
}
