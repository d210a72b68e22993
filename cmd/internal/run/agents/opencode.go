package agents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"git-ws/hooks/opencode"
)

const (
	opencodeConfig = "OPENCODE_CONFIG_CONTENT"
	// npmRetries is lowered because opencode loads no plug-in until it has tried to reach npm, which offline takes minutes.
	npmRetries = "npm_config_fetch_retries"
)

// opencodeGate gives opencode our plug-in.
func opencodeGate(start Start) (Gate, error) {
	gate := Gate{Method: Hooked, Proof: start.proof(), Gap: "it has not loaded the plug-in that it was given, as with --pure or OPENCODE_PURE"}
	plugin := filepath.Join(start.Scratch, "git-ws.js")
	source, err := opencode.PluginForRun(start.GitWS, gate.Proof)
	if err != nil {
		return Gate{}, err
	}
	config, err := opencodeSettings(plugin)
	if err != nil {
		return Gate{}, err
	}
	gate.Env = []string{opencodeConfig + "=" + config, npmRetries + "=" + cmp.Or(os.Getenv(npmRetries), "0")}
	return gate, os.WriteFile(plugin, []byte(source), 0o600)
}

// opencodeSettings also has opencode ask about edits, commands and the web, where none of the user's own rules says otherwise.
//
// The last rule that matches decides, and this variable's are merged last. But a
// key that is also under "tools" is moved ahead of all permissions. The stars keep
// the keys from replacing the user's own.
//
// Sub-agents are denied whatever the user says: opencode does not pass on their
// requests for a permission, so they would wait for ever.
func opencodeSettings(plugin string) (string, error) {
	config, err := objectIn(opencodeConfig)
	if err != nil {
		return "", err
	}
	var plugins []json.RawMessage
	if !get(config, "plugin", &plugins) {
		return "", fmt.Errorf("the plugin in %s must be a list; mend or unset it", opencodeConfig)
	}
	ours, err := json.Marshal(plugin)
	err = errors.Join(err, set(config, "plugin", append(plugins, ours)))
	config["tools"] = withMembers(`"bash*":true,"edit*":true,"web*":true`, config["tools"])
	config["permission"] = withMembers(`"bash*":"ask","edit*":"ask","web*":"ask","task*":"deny"`, config["permission"])
	merged, mergeErr := json.Marshal(config)
	return string(merged), errors.Join(err, mergeErr)
}

// withMembers adds to an object, and keeps its order. A single word in its place covers every tool, and stays.
func withMembers(members string, given json.RawMessage) json.RawMessage {
	rest, isObject := bytes.CutPrefix(given, []byte("{"))
	switch {
	case bytes.HasPrefix(given, []byte(`"`)):
		return given
	case !isObject || string(bytes.TrimSpace(rest)) == "}":
		return json.RawMessage("{" + members + "}")
	}
	return json.RawMessage("{" + members + "," + string(rest))
}
