package agents_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"git-ws/cmd/internal/run/agents"
	"git-ws/gitstore/gittest"
	"git-ws/hooks/install"
	"git-ws/review"
)

func gateOf(t *testing.T, name review.WriterName) (_ agents.Gate, scratch string, _ error) {
	scratch = t.TempDir()
	gate, err := agents.Named(name).Gate(agents.Start{GitWS: install.Command{"git-ws"}, Dir: t.TempDir(), Scratch: scratch, Denies: true})
	return gate, scratch, err
}

// settingsOf gives what becomes of the user's value of an agent's variable.
func settingsOf(t *testing.T, name review.WriterName, variable, given string) gjson.Result {
	t.Helper()
	t.Setenv(variable, given)
	gate, _, err := gateOf(t, name)
	if err != nil {
		t.Fatal(err)
	}
	return gjson.Parse(strings.TrimPrefix(gate.Env[0], variable+"="))
}

func TestOpencodeKeepsTheUsersConfig(t *testing.T) {
	const variable, asks = "OPENCODE_CONFIG_CONTENT", `"bash*":"ask","edit*":"ask","web*":"ask","task*":"deny"`
	for given, want := range map[string]string{
		``:                                     `{` + asks + `}`,
		`{"permission": { }}`:                  `{` + asks + `}`,
		`{"permission": null}`:                 `{` + asks + `}`,
		`{"permission": "deny"}`:               `"deny"`,
		`{"permission":{"z":"ask","*":"ask"}}`: `{` + asks + `,"z":"ask","*":"ask"}`,
	} {
		if got := settingsOf(t, "opencode", variable, given).Get("permission").Raw; got != want {
			t.Errorf("%s becomes %s; want %s", given, got, want)
		}
	}
	got := settingsOf(t, "opencode", variable, `{"model": "m", "plugin": ["mine"]}`)
	if got.Get("[model,plugin.0,plugin.#,tools]").Raw != `["m","mine",2,{"bash*":true,"edit*":true,"web*":true}]` {
		t.Errorf("the settings are %s", got)
	}
}

func TestCodexTrustsOnlyOurHook(t *testing.T) {
	got := settingsOf(t, "codex", "CODEX_CONFIG", `{"model": "m", "hooks": {"PreToolUse": [{"hooks": [{"command": "mine"}]}]}}`)
	const want = `["m",["mine","git-ws hook codex --run || exit 1"],["/<session-flags>/config.toml:pre_tool_use:1:0"]]`
	found, err := json.Marshal(got.Get("[model,hooks.PreToolUse.#.hooks.0.command,hooks.state.@keys]").Value())
	if err != nil || strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(string(found)) != want {
		t.Errorf("the settings are %s: %v", got, err)
	}
}

func TestSettingsThatCannotBeAddedToAreRefused(t *testing.T) {
	for name, test := range map[review.WriterName]struct{ variable, misfit string }{
		"codex":    {"CODEX_CONFIG", `{"hooks": {"PreToolUse": 1}}`},
		"opencode": {"OPENCODE_CONFIG_CONTENT", `{"plugin": 1}`},
	} {
		for _, bad := range []string{"null", "[]", "{", test.misfit} {
			t.Setenv(test.variable, bad)
			if _, _, err := gateOf(t, name); err == nil || !strings.Contains(err.Error(), test.variable) {
				t.Errorf("%s gives %v", bad, err)
			}
		}
	}
}

func TestGeminisPolicyVoidsNoneOfTheUsers(t *testing.T) {
	home := gittest.At(t, t.TempDir())
	t.Setenv("GEMINI_CLI_HOME", home.Dir)
	home.Write(".gemini/extensions/extension-enablement.json", "{}")
	home.Write(".gemini/extensions/strict/policies/p.toml", "[[rule]]\ntoolName = 'glob'\ndecision = 'deny'\npriority = 5\n")
	home.Write(".gemini/policies/p.toml", "[[rule]]\ntoolName = 'read_file'\ndecision = 'allow'\npriority = 999\n")
	gate, scratch, err := gateOf(t, "gemini")
	if err != nil || !gate.Holds() {
		t.Fatalf("%+v, %v", gate, err)
	}
	for file, want := range map[string]string{
		"1-p.toml": "decision = 'deny'\npriority = 7",
		"2-p.toml": "argsPattern = '.'\ndecision = 'ask_user'\npriority = 998",
	} {
		if text, err := os.ReadFile(filepath.Join(scratch, file)); !strings.Contains(string(text), want) {
			t.Errorf("%s has %s: %v", file, text, err)
		}
	}
	for update, want := range map[string]bool{
		`"kind":"read","locations":[{"path":"/r/a"}]`:  true,
		`"kind":"search","title":"'a...' within api"`:  true,
		`"kind":"search","title":"'a' within b/.../c"`: false,
		`"kind":"execute","title":"ls"`:                false,
	} {
		var said acp.ToolCallUpdate
		var report agents.Report
		err := json.Unmarshal([]byte(`{"toolCallId":"1",`+update+`}`), &said)
		if report.Add(said); err != nil || gate.Routine(&report) != want {
			t.Errorf("%s is routine: want %t, %v", update, want, err)
		}
	}

	home.Write(".gemini/policies/p.toml", "[[rule]]\ntoolName = ['replace', 'read_file']\ndecision = 'ask_user'\npriority = 1\n")
	if gate, _, err := gateOf(t, "gemini"); err != nil || gate.Routine != nil {
		t.Errorf("a read that the user wants to be asked about is routine: %v", err)
	}
	home.Write(".gemini/policies/p.toml", "[[rule")
	if _, _, err := gateOf(t, "gemini"); err == nil || !strings.Contains(err.Error(), "p.toml") {
		t.Errorf("a broken policy gives %v", err)
	}
	home.Write(".gemini/settings.json", `{"policyPaths": ["elsewhere"]}`)
	if gate, _, err := gateOf(t, "gemini"); err != nil || gate.Holds() || !strings.Contains(gate.Gap, "policyPaths") {
		t.Errorf("%+v, %v", gate, err)
	}
}
