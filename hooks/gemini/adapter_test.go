package gemini

import (
	"reflect"
	"testing"

	"git-ws/hooks"
	"git-ws/hooks/hooktest"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// The payloads are those of Gemini CLI 0.72.0.
var client = hooktest.Client{Adapter: Adapter{}}

func before(tool toolcall.Tool, argument string, paths ...string) hooks.Event {
	return hooks.Event{Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: tool, Argument: argument, Paths: paths}}
}

func capturedEvents() map[string]hooks.Event {
	return map[string]hooks.Event{
		"start-startup":   {Kind: hooks.Started},
		"start-resume":    {Kind: hooks.Started},
		"start-clear":     {Kind: hooks.Cleared},
		"end":             {Kind: hooks.Ended},
		"compress-manual": {Kind: hooks.Compacted, DropsContext: true},
		"compress-auto":   {},
		"typed":           {Kind: hooks.Typed},
		"typed-ws":        {Kind: hooks.Typed},
		"typed-ws-off":    {Kind: hooks.Left},
		"sent-on":         {Kind: hooks.Woken},
		"stop":            {Kind: hooks.Stopped, Prose: "done"},
		"permission":      {Kind: hooks.PermissionShown},
		"after-replace":   {Kind: hooks.AfterTool, Call: toolcall.Call{Tool: toolcall.Edit, Paths: []string{"login.go"}}},
		"after-failure":   {Kind: hooks.ToolFailed, Call: toolcall.Call{Tool: toolcall.Read, Paths: []string{"missing.go"}}, DropsContext: true},

		"before-mcp_ws_set_workspace":                 before("mcp__ws__set_workspace", ""),
		"before-mcp_my_docs_list_workspace_questions": before("mcp__my_docs__list_workspace_questions", ""),

		"before-run_shell_command": {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: toolcall.Bash, Argument: "touch made", Paths: []string{"."}, Dir: "."}},
		"before-read_file":         before(toolcall.Read, "", "login.go"),
		"before-list_directory":    before(toolcall.Read, "", "."),
		"before-replace":           before(toolcall.Edit, "", "login.go"),
		"before-write_file":        before(toolcall.Write, "", "notes.txt"),
		"before-glob":              before(toolcall.Glob, "*.go"),
		"before-grep_search":       before(toolcall.Grep, "password", "."),
		"before-invoke_agent":      before(toolcall.Agent, "generalist"),
		"before-update_topic":      before(toolcall.Think, ""),
	}
}

func TestCapturedPayloads(t *testing.T) {
	for fixture, want := range capturedEvents() {
		t.Run(fixture, func(t *testing.T) {
			got := client.Replay(t, fixture)
			if got.Conversation == "" {
				t.Error("the event has no conversation")
			}
			if want.Conversation, want.Dir = got.Conversation, "/repo"; !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestUnknownThingsAreNoFault(t *testing.T) {
	for data, want := range map[string]hooks.Event{
		`{"hook_event_name": "BeforeModel", "llm_request": {}}`: {},
		// A name alone does not make a tool ours, and its arguments may have any shape.
		`{"hook_event_name": "BeforeTool", "tool_name": "mcp_ws_show_diff", "tool_input": {"command": 1}}`: before("mcp_ws_show_diff", ""),
	} {
		if got := client.Event(t, []byte(data)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, want %+v", data, got, want)
		}
	}
}

func TestMalformedPayloadsAreRefused(t *testing.T) {
	client.WantRefused(t, `{"hook_event_name": "BeforeTool", "tool_name": "run_shell_command", "tool_input": {"command": 1}}`)
}

func TestEncode(t *testing.T) {
	const shell = "before-run_shell_command"
	for _, c := range []struct {
		fixture  string
		decision hooks.Decision
		want     string
	}{
		{shell, hooks.Decision{Verdict: hooks.Allow}, `{}`},
		{shell, hooks.Decision{Verdict: hooks.Deny, Text: "No."}, `{"decision":"deny","reason":"No."}`},
		{
			shell, hooks.Decision{Verdict: hooks.Deny, Text: "Stop.", Notice: "No work.", EndTurn: true},
			`{"decision":"deny","reason":"Stop.","continue":false,"systemMessage":"No work."}`,
		},
		{"typed", hooks.Decision{Text: "News."}, `{"hookSpecificOutput":{"additionalContext":"News."}}`},
		{"stop", hooks.Decision{Notice: "1 waits."}, `{"systemMessage":"1 waits."}`},
		{"stop", hooks.Decision{Verdict: hooks.GoOn, Text: "Go on."}, `{"decision":"deny","reason":"Go on.\n\n` + prompt.WakeUpMark + `"}`},
	} {
		client.WantOutput(t, c.fixture, c.decision, c.want)
	}
}

func TestDoctorsPayloadIsAShellCall(t *testing.T) {
	data, err := Installer{}.ShellPayload("talk", "/repo", `echo "a"`)
	if err != nil {
		t.Fatal(err)
	}
	want := before(toolcall.Bash, `echo "a"`)
	want.Conversation, want.Dir = "talk", "/repo"
	if got := client.Event(t, data); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestDecodeIgnoresOtherEvents(t *testing.T) { client.WantIgnored(t) }

func FuzzDecode(f *testing.F) { client.Fuzz(f) }
