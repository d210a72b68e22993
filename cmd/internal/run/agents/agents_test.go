package agents_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/hooks/toolcall"
)

// The updates are shortened from those of real agents. The last of each is its request for a permission.
func TestCall(t *testing.T) {
	ours := toolcall.Call{Tool: toolcall.MCP("ws", "show_diff")}
	touch := toolcall.Call{Tool: toolcall.Bash, Argument: "touch /x"}
	touchThere := toolcall.Call{Tool: toolcall.Bash, Argument: "touch /x", Dir: "/r"}
	edit := toolcall.Call{Tool: toolcall.Edit, Paths: []string{"/r/a.txt"}}
	for name, test := range map[string]struct {
		updates []string
		want    toolcall.Call
	}{
		"claude shell": {[]string{
			`{"_meta":{"claudeCode":{"toolName":"Bash"}},"name":"Bash","rawInput":{},"title":"Terminal","kind":"execute"}`,
			`{"name":"Bash","rawInput":{"command":"touch /x"},"title":"touch /x","kind":"execute"}`,
		}, touch},
		"claude ours": {[]string{`{"name":"mcp__ws__show_diff","title":"ws: show_diff","kind":"other"}`}, ours},
		"codex shell": {[]string{`{"title":"touch /x","rawInput":{"command":"touch /x","cwd":"/r"},"kind":"execute"}`}, touchThere},
		"codex edit":  {[]string{`{"title":"Edit files","locations":[{"path":"/r/a.txt"}],"kind":"edit"}`}, edit},
		"codex ours": {[]string{
			`{"kind":"execute","title":"ws: show_diff","rawInput":{"server":"ws","tool":"show_diff"},"_meta":{"is_mcp_tool_call":true}}`,
			`{"kind":"execute"}`,
		}, ours},
		"gemini shell": {[]string{`{"title":"touch /x","locations":[],"kind":"execute"}`}, touch},
		"gemini ours": {[]string{
			`{"title":"show_diff()","kind":"other"}`,
			`{"title":"show_diff()","kind":"other","_meta":{"gemini-cli":{"mcp":{"server_name":"ws","tool_name":"show_diff"}}}}`,
		}, ours},
		"gemini search": {
			[]string{`{"title":"'a' in b' in *.go within api","kind":"search"}`},
			toolcall.Call{Tool: toolcall.Grep, Argument: "a' in b", Paths: []string{"api", "api/*.go"}},
		},
		"gemini web search": {
			[]string{`{"title":"Searching the web for: \"go\"","kind":"search"}`},
			toolcall.Call{Tool: toolcall.WebSearch, Argument: "go"},
		},
		"opencode edit": {[]string{`{"title":"/r/a.txt","kind":"edit","rawInput":{"filepath":"/r/a.txt"}}`}, edit},
		"opencode ours": {[]string{`{"title":"ws_show_diff","kind":"other","rawInput":{}}`}, ours},
		"opencode shell outside the repository": {[]string{
			`{"title":"bash","kind":"execute","rawInput":{"cwd":"/r"}}`,
			`{"title":"touch /x","kind":"other","rawInput":{"command":"touch /x","directories":["/"]}}`,
		}, touch},
		"a command named like our tool": {
			[]string{`{"title":"ws_show_diff","kind":"execute"}`, `{"title":"ws_show_diff","kind":"other"}`},
			toolcall.Call{Tool: toolcall.Bash, Argument: "ws_show_diff"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var report agents.Report
			for _, text := range test.updates {
				var update acp.ToolCallUpdate
				if err := json.Unmarshal([]byte(`{"toolCallId":"1",`+text[1:]), &update); err != nil {
					t.Fatal(err)
				}
				report.Add(update)
			}
			if got := report.Call(); !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}

func TestAnnouncesFailure(t *testing.T) {
	for update, want := range map[string]bool{
		`{"_meta":{"codex":{"threadStatus":{"type":"systemError"}}}}`: true,
		`{"_meta":{"codex":{"threadStatus":{"type":"idle"}}}}`:        false,
		`{"title":"systemError"}`:                                     false,
	} {
		if got := agents.AnnouncesFailure(json.RawMessage(update)); got != want {
			t.Errorf("%s: got %t", update, got)
		}
	}
}
