package agents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
)

const opencodeConfig = "OPENCODE_CONFIG_CONTENT"

// opencodeEnv has opencode ask about edits, commands and the web, where none of the user's own rules says otherwise.
//
// The last rule that matches decides, and this variable's are merged last. But a
// key that is also under "tools" is moved ahead of all permissions. The stars keep
// the keys from replacing the user's own.
//
// Reading is left alone: a request that this caused could not be told from one that the user
// wants. Nor is it given a plugin, with which it does not start until it has reached npm.
//
// Sub-agents are denied whatever the user says: opencode does not pass on their
// requests for a permission, so they would wait for ever.
func opencodeEnv() ([]string, error) {
	var config map[string]json.RawMessage
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv(opencodeConfig), "{}")), &config); err != nil || config == nil {
		return nil, fmt.Errorf("%s must be a plain JSON object, so that the runner can add to it; mend or unset it", opencodeConfig)
	}
	config["tools"] = withMembers(`"bash*":true,"edit*":true,"web*":true`, config["tools"])
	config["permission"] = withMembers(`"bash*":"ask","edit*":"ask","web*":"ask","task*":"deny"`, config["permission"])
	merged, err := json.Marshal(config)
	return []string{opencodeConfig + "=" + string(merged)}, err
}

// withMembers adds to an object, and keeps its order. A single word in its place covers every tool, and stays.
func withMembers(members string, object json.RawMessage) json.RawMessage {
	rest, isObject := bytes.CutPrefix(object, []byte("{"))
	switch {
	case bytes.HasPrefix(object, []byte(`"`)):
		return object
	case !isObject || string(bytes.TrimSpace(rest)) == "}":
		return json.RawMessage("{" + members + "}")
	}
	return json.RawMessage("{" + members + "," + string(rest))
}
