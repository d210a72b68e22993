package copilot

import (
	"reflect"
	"strings"
	"testing"

	"git-ws/hooks"
	"git-ws/hooks/hooktest"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// The payloads are those of Copilot CLI 1.0.102.
var client = hooktest.Client{Adapter: Adapter{}}

func call(tool toolcall.Tool, argument string, paths ...string) toolcall.Call {
	return toolcall.Call{Tool: tool, Argument: argument, Paths: paths}
}

func TestCapturedEvents(t *testing.T) {
	for name, want := range map[string]hooks.Event{
		"start":           {Kind: hooks.Started},
		"typed":           {Kind: hooks.Typed},
		"stop":            {Kind: hooks.Stopped},
		"compact":         {Kind: hooks.Compacted, DropsContext: true},
		"permission":      {Kind: hooks.PermissionShown},
		"end":             {},
		"subagent-prompt": {},
		"subagent-stop":   {},
		"after-bash":      {Kind: hooks.AfterTool, Call: call(toolcall.Bash, "touch askme")},
		"failure":         {Kind: hooks.ToolFailed, Call: call(toolcall.Read, "", "/src/repo/missing")},
		"before-ours":     {Kind: hooks.BeforeTool, Call: call("mcp__ws__list_workspace_questions", "")},
		"before-bash":     {Kind: hooks.BeforeTool, Call: call(toolcall.Bash, "touch askme")},
		"before-create":   {Kind: hooks.BeforeTool, Call: call(toolcall.Write, "", "/src/repo/n.go")},
		"before-edit":     {Kind: hooks.BeforeTool, Call: call(toolcall.Edit, "", "/src/repo/n.go")},
		"before-grep":     {Kind: hooks.BeforeTool, Call: call(toolcall.Grep, "Check", "/src/repo/login.go")},
		"before-glob":     {Kind: hooks.BeforeTool, Call: call(toolcall.Glob, "*.go", "/src/repo")},
		"before-task":     {Kind: hooks.BeforeTool, Call: call(toolcall.Agent, "general-purpose")},
	} {
		got := client.Replay(t, name)
		if got.Kind != hooks.Ignored && (got.Conversation == "" || got.Dir != "/src/repo" || !got.Unwakeable) {
			t.Errorf("%s: got %+v", name, got)
		}
		if got.Kind != want.Kind || got.DropsContext != want.DropsContext || got.Subagent || !reflect.DeepEqual(got.Call, want.Call) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestASubagentsCallCountsForItsParent(t *testing.T) {
	got, parent := client.Replay(t, "before-subagent"), client.Replay(t, "before-task").Conversation
	if got.Kind != hooks.BeforeTool || !got.Subagent || got.Conversation != parent || got.Agent == "" || got.Agent == parent {
		t.Errorf("got %+v", got)
	}
}

func TestKindsOfOtherPayloads(t *testing.T) {
	invoked := func(words string) string {
		text := `<skill-context name=\"ws\">\n` + strings.NewReplacer("$ARGUMENTS", words, "\n", `\n`).Replace(skill)
		return `{"prompt":"` + text + `"}`
	}
	for payload, want := range map[string]hooks.EventKind{
		invoked("off"):                                                             hooks.Left,
		invoked("offer a second look"):                                             hooks.Typed,
		`{"prompt":"Go on. ` + prompt.WakeUpMark + `"}`:                            hooks.Woken,
		`{"extensionReport":"rate-limited"}`:                                       hooks.RateLimited,
		`{"extensionReport":"stopped"}`:                                            hooks.Stopped,
		`{"extensionReport":"left"}`:                                               hooks.Ignored,
		`{"error":{"message":"no"},"errorContext":"model"}`:                        hooks.Ignored,
		`{"hook_event_name":"Notification","notification_type":"shell_completed"}`: hooks.Ignored,
		// VS Code's, as its documents have them.
		`{"hookEventName":"SessionStart","sessionId":"s1","source":"new"}`:       hooks.Ignored,
		`{"hook_event_name":"UserPromptSubmit","session_id":"s1","prompt":"hi"}`: hooks.Ignored,
	} {
		if got := client.Event(t, []byte(payload)).Kind; got != want {
			t.Errorf("%s: got %q, want %q", payload, got, want)
		}
	}
}

func TestOnlyTheExtensionShowsThatItCanBeWoken(t *testing.T) {
	if !(Adapter{}).Wakeable(client.Event(t, []byte(`{"sessionId":"s1","extensionReport":"started"}`))) || (Adapter{}).Wakeable(client.Replay(t, "start")) {
		t.Error("want only the extension's report to be wakeable")
	}
}

func TestCallsOfOtherShapes(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		want        toolcall.Call
	}{
		{"bash", `"{\"command\":\"ls\"}"`, call(toolcall.Bash, "ls")},
		{"write_bash", `{"input":"rm x"}`, call(toolcall.Bash, "rm x")},
		{"apply_patch", `"*** Begin Patch\n*** Update File: a.go\n*** Add File: b.go\n"`, call(toolcall.Edit, "", "a.go", "b.go")},
		{"str_replace_editor", `{"command":"view","path":"a.go"}`, call(toolcall.Read, "", "a.go")},
		{"rg", `{"pattern":"x","paths":["a","b"],"glob":".env"}`, call(toolcall.Grep, "x", "a", "a/.env", "b", "b/.env")},
		{"ws-other-set_workspace", `[]`, call("mcp__ws-other__set_workspace", "")},
		{"sql", `7`, call("sql", "")},
	} {
		if got, err := Call(c.tool, []byte(c.input)); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s: got %+v, %v", c.tool, c.input, got, err)
		}
	}
}

func TestOutput(t *testing.T) {
	client.WantOutput(t, "before-bash", hooks.Decision{Verdict: hooks.Allow}, `{"permissionDecision":"allow"}`+"\n")
	client.WantOutput(t, "before-bash", hooks.Decision{Verdict: hooks.Deny, Text: "No.", Notice: "Stopped\nit", EndTurn: true},
		`{"type":"progress","message":"Stopped\nit"}`+"\n"+`{"permissionDecision":"deny","permissionDecisionReason":"No."}`+"\n")
	client.WantOutput(t, "stop", hooks.Decision{Verdict: hooks.GoOn, Text: "More."}, `{"decision":"block","reason":"More.\n\n`+prompt.WakeUpMark+"\"}\n")
	client.WantOutput(t, "typed", hooks.Decision{Text: "News."}, `{"additionalContext":"News."}`+"\n")
}

func TestBadPayloadsAreRefused(t *testing.T) {
	for _, payload := range []string{``, `[]`, `{"sessionId":7}`, `{"toolName":"view","toolArgs":{"path":7}}`} {
		if event, err := client.Decode([]byte(payload)); err == nil {
			t.Errorf("%q gave %+v", payload, event)
		}
	}
}

func FuzzDecode(f *testing.F) { client.Fuzz(f) }
