package claude

import "git-ws/hooks/install"

// RunSettings are Claude Code's settings for one session of git ws run.
type RunSettings struct {
	Hooks map[string][]hookGroup `json:"hooks"`
}

// SettingsForRun has every tool call gated, and the briefing given again after a compaction.
func SettingsForRun(command install.Command) RunSettings {
	settings := RunSettings{Hooks: map[string][]hookGroup{}}
	for _, event := range []string{sessionStart, preToolUse, postToolUse, postToolUseFailure} {
		settings.Hooks[event] = []hookGroup{{[]hook{deciding(command.With("hook", name, "--run"))}}}
	}
	return settings
}
