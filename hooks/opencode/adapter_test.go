package opencode_test

import (
	"reflect"
	"testing"

	"git-ws/hooks"
	"git-ws/hooks/hooktest"
	"git-ws/hooks/opencode"
	"git-ws/hooks/toolcall"
)

var client = hooktest.Client{Adapter: opencode.Adapter{}}

func TestCapturedEvents(t *testing.T) {
	cat := toolcall.Call{Tool: toolcall.Bash, Argument: "cat login.go"}
	for name, want := range map[string]hooks.Event{
		"typed":               {Kind: hooks.Typed},
		"idle":                {Kind: hooks.Interrupted, DropsContext: true},
		"before-bash":         {Kind: hooks.BeforeTool, Call: cat},
		"after-bash":          {Kind: hooks.AfterTool, Call: cat},
		"before-read":         {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: toolcall.Read, Paths: []string{"/repo/login.go"}}},
		"before-write":        {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: toolcall.Write, Paths: []string{"/repo/notes.txt"}}},
		"before-grep":         {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: toolcall.Grep, Argument: "Check", Paths: []string{"*.go"}}},
		"before-ws_show_diff": {Kind: hooks.BeforeTool, Call: toolcall.Call{Tool: "mcp__ws__show_diff"}},
	} {
		got := client.Replay(t, name)
		want.Conversation, want.Dir = got.Conversation, "/repo"
		if got.Conversation == "" || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestOtherServersToolsHaveTheirCommonNames(t *testing.T) {
	for tool, want := range map[string]toolcall.Tool{
		"db_query": "mcp__db__query", "db_live_query": "mcp__db_live__query", "ws_other_list": "mcp__ws_other__list", "ws_mine": "ws_mine",
	} {
		payload := `{"event":"tool.execute.before","servers":["db_live","db","ws","ws_other"],"args":7,"tool":"` + tool + `"}`
		if got := client.Event(t, []byte(payload)).Call.Tool; got != want {
			t.Errorf("%s is %s, want %s", tool, got, want)
		}
	}
}

func TestWhatIsNoEventOfTheWriters(t *testing.T) {
	client.WantRefused(t)
	for _, payload := range []string{`{"event":"session.new"}`, `{"event":"chat.message","subagent":true}`, `{"event":"session.idle","subagent":true}`} {
		if got := client.Event(t, []byte(payload)).Kind; got != hooks.Ignored {
			t.Errorf("%s is %q", payload, got)
		}
	}
}

func TestAnswers(t *testing.T) {
	client.WantOutput(t, "before-bash", hooks.Decision{Verdict: hooks.Deny, Text: "No.", Notice: "Denied"}, `{"decision":"deny","reason":"No.","notice":"Denied"}`)
	client.WantOutput(t, "before-bash", hooks.Decision{Verdict: hooks.Allow}, "")
	client.WantOutput(t, "after-bash", hooks.Decision{Text: "News."}, `{"context":"News."}`)
}

func FuzzDecode(f *testing.F) { client.Fuzz(f) }
