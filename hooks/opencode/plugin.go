package opencode

import (
	_ "embed"
	"encoding/json"
	"strings"

	"git-ws/hooks/install"
)

//go:embed plugin.js
var pluginSource string

type pluginSettings struct {
	Command install.Command `json:"command"`
	Proof   string          `json:"proof,omitempty"`
}

func plugin(settings pluginSettings) (string, error) {
	literal, err := json.Marshal(settings)
	return strings.Replace(pluginSource, "SETTINGS", string(literal), 1), err
}

// PluginForRun is the source of the plug-in for one start by git ws run. Once loaded, it makes the file proof.
func PluginForRun(command install.Command, proof string) (string, error) {
	return plugin(pluginSettings{Command: command.With("hook", name, "--run"), Proof: proof})
}
