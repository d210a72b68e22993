package codex

import (
	"reflect"
	"strings"
	"testing"

	"git-ws/hooks"
	"git-ws/hooks/hooktest"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// The payloads are those of Codex 0.177.4.
var client = hooktest.Client{Adapter: Adapter{}}

func capturedEvents() map[string]hooks.Event {
	ours := toolcall.Call{Tool: "mcp__ws__set_workspace"}
	patch := toolcall.Call{Tool: toolcall.Edit, Paths: []string{"b.txt", "a.txt", "c.txt"}}
	return map[string]hooks.Event{
		"start-startup":   {Kind: hooks.Started},
		"start-resume":    {Kind: hooks.Started},
		"start-clear":     {Kind: hooks.Cleared},
		"start-compact":   {Kind: hooks.Compacted},
		"typed":           {Kind: hooks.Typed},
		"typed-ws-off":    {Kind: hooks.Left},
		"queued":          {Kind: hooks.Typed},
		"before-ours":     {Kind: hooks.BeforeTool, Call: ours},
		"before-subagent": {Kind: hooks.BeforeTool, Call: ours, Subagent: true},
		"before-bash":     {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: toolcall.Bash, Argument: "cat a.txt"}},
		"before-patch":    {Kind: hooks.BeforeTool, Call: patch},
		"before-spawn":    {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: toolcall.Agent}},
		"before-sleep":    {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: "clocksleep"}},
		"permission":      {Kind: hooks.PermissionAsked, Call: toolcall.Call{Tool: toolcall.Bash, Argument: "touch z"}},
		"after-patch":     {Kind: hooks.AfterTool, Call: patch},
		"stop":            {Kind: hooks.Stopped, Prose: "ok 1"},
		"interrupt":       {Kind: hooks.Interrupted},
		"subagent-stop":   {},
	}
}

func TestCapturedPayloads(t *testing.T) {
	for fixture, want := range capturedEvents() {
		if want.Kind != hooks.Ignored {
			want.Conversation, want.Dir = "01a2d5e8-2174-7191-9b3b-b5884b9e647a", "/home/user/repo"
		}
		if got := client.Replay(t, fixture); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", fixture, got, want)
		}
	}
}

func TestQueuedWakeUpIsNoChat(t *testing.T) {
	wakeUp := strings.Replace(string(hooktest.Captured(t, "queued")), "-wake", `Work.\n\n`+prompt.WakeUpMark, 1)
	if kind := client.Event(t, []byte(wakeUp)).Kind; kind != hooks.Woken {
		t.Errorf("got %q", kind)
	}
}

func TestBadPayloads(t *testing.T) {
	client.WantRefused(t, `{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": 1}}`)
}

func TestOutputs(t *testing.T) {
	context := func(event string) string {
		return `{"hookSpecificOutput":{"hookEventName":"` + event + `","additionalContext":"T"}}`
	}
	told := hooks.Decision{Text: "T"}
	for _, test := range []struct {
		fixture  string
		decision hooks.Decision
		want     string
	}{
		{"start-clear", told, context("SessionStart")},
		{"typed", told, context("UserPromptSubmit")},
		{"after-patch", told, context("PostToolUse")},
		{"before-bash", hooks.Decision{Verdict: hooks.Allow, Text: "T"}, context("PreToolUse")},
		{"before-ours", hooks.Decision{Verdict: hooks.Allow}, ""},
		{
			"before-bash", hooks.Decision{Verdict: hooks.Deny, Text: "T", Notice: "N", EndTurn: true},
			`{"systemMessage":"N","hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"T"}}`,
		},
		{
			"permission", hooks.Decision{Verdict: hooks.Allow},
			`{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}`,
		},
		{
			"permission", hooks.Decision{Verdict: hooks.Deny, Text: "T", EndTurn: true},
			`{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny","message":"T"}}}`,
		},
		{"stop", hooks.Decision{Verdict: hooks.GoOn, Text: "T"}, `{"decision":"block","reason":"T"}`},
		{"stop", hooks.Decision{Notice: "N"}, `{"systemMessage":"N"}`},
		{"interrupt", told, ""},
	} {
		client.WantOutput(t, test.fixture, test.decision, test.want)
	}
}

func TestShellPayloadIsACallOfBash(t *testing.T) {
	data, err := Installer{}.ShellPayload("id", "/repo", "ls")
	if err != nil {
		t.Fatal(err)
	}
	want := hooks.Event{Kind: hooks.BeforeTool, Conversation: "id", Dir: "/repo", Call: toolcall.Call{Tool: toolcall.Bash, Argument: "ls"}}
	if got := client.Event(t, data); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestDecodeIgnoresOtherEvents(t *testing.T) { client.WantIgnored(t) }

func FuzzDecode(f *testing.F) { client.Fuzz(f) }
