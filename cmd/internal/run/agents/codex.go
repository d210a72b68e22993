package agents

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-ws/hooks/toolcall"
	"git-ws/hooks/wire"
)

const (
	codexConfig = "CODEX_CONFIG"
	// codexHookKey names the nth hook before a tool, among those of the session's own settings.
	codexHookKey = "/<session-flags>/config.toml:pre_tool_use:%d:0"
)

// codexHook has its members in the order of the alphabet, as Codex hashes them.
type codexHook struct {
	Async   bool   `json:"async"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
	Type    string `json:"type"`
}

// codexGate gives Codex a hook before every tool. Codex runs a hook only once its hash is trusted, so the same
// settings trust this one. They end with the process, and no other hook gains by them.
func codexGate(start Start) (Gate, error) {
	const timeout = 600
	hook := codexHook{Command: start.GitWS.With("hook", "codex", "--run").HookLine(), Timeout: timeout, Type: "command"}
	config, err := withCodexHook(hook)
	return Gate{
		Method: Assisted,
		Unseen: toolcall.WebSearch, // The model's provider runs it.
		// The second keeps the adapter from dropping our server for the one of that name from git ws setup, which is not bound.
		Env:     []string{codexConfig + "=" + config, "DISABLE_MCP_CONFIG_FILTERING=true"},
		Gap:     "it does not run the hook that it was given; upgrade codex-acp, and see that Codex's settings allow hooks",
		Confirm: func(ask Ask) (bool, error) { return hook.isInForce(ask, start.Dir) },
	}, err
}

func withCodexHook(hook codexHook) (string, error) {
	config, err := objectIn(codexConfig)
	if err != nil {
		return "", err
	}
	hash, err := hook.hash()
	if err != nil {
		return "", err
	}
	var groups []json.RawMessage
	hooks, state := object{}, object{}
	if !get(config, "hooks", &hooks) || !get(hooks, "state", &state) || !get(hooks, string(wire.PreToolUse), &groups) {
		return "", fmt.Errorf("the hooks in %s are not in Codex's form; mend or unset it", codexConfig)
	}
	ours, err := json.Marshal(map[string][]codexHook{"hooks": {hook}})
	if err != nil {
		return "", err
	}
	err = errors.Join(
		set(state, fmt.Sprintf(codexHookKey, len(groups)), map[string]string{"trusted_hash": hash}),
		set(hooks, "state", state),
		set(hooks, string(wire.PreToolUse), append(groups, ours)),
		set(config, "hooks", hooks))
	merged, mergeErr := json.Marshal(config)
	return string(merged), errors.Join(err, mergeErr)
}

func (h codexHook) hash() (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		Event string      `json:"event_name"`
		Hooks []codexHook `json:"hooks"`
	}{"pre_tool_use", []codexHook{h}})
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.TrimSpace(text.String())))), err
}

func (h codexHook) isInForce(ask Ask, dir string) (bool, error) {
	reply, err := ask("_codex/hooks/list", map[string]string{"cwd": dir})
	if err != nil {
		return false, err
	}
	type listed struct {
		Command, TrustStatus string
		Enabled              bool
	}
	var list struct{ Hooks []listed }
	isList := json.Unmarshal(reply, &list) == nil
	return isList && slices.Contains(list.Hooks, listed{h.Command, "trusted", true}), nil
}
