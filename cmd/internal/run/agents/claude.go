package agents

import "git-ws/hooks/claude"

func claudeGate(start Start) (Gate, error) {
	type options struct {
		Settings claude.RunSettings `json:"settings"`
	}
	gate := Gate{Method: Hooked, Proof: start.proof(), Gap: "it has not run the hooks that it was given, as when its settings have disableAllHooks"}
	err := gate.Meta.Set("claudeCode", map[string]options{"options": {claude.SettingsForRun(start.GitWS, gate.Proof)}})
	return gate, err
}
