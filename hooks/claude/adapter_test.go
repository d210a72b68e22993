package claude_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"git-ws/hooks"
	"git-ws/hooks/claude"
	"git-ws/hooks/hooktest"
	"git-ws/hooks/toolcall"
)

// The payloads are those of Claude Code 2.1.358.
var client = hooktest.Client{Adapter: claude.Adapter{}}

func TestDecode(t *testing.T) {
	t.Setenv("CLAUDE_PROJECT_DIR", "/src")
	before := func(call toolcall.Call) hooks.Event { return hooks.Event{Kind: hooks.BeforeTool, Call: call} }
	bash := func(line string) toolcall.Call { return toolcall.Call{Tool: toolcall.Bash, Argument: line} }
	for name, want := range map[string]hooks.Event{
		"start-startup":     {Kind: hooks.Started},
		"start-resume":      {Kind: hooks.Started},
		"start-clear":       {Kind: hooks.Cleared},
		"start-compact":     {Kind: hooks.Compacted},
		"end":               {Kind: hooks.Ended},
		"prompt-typed":      {Kind: hooks.Typed},
		"prompt-off":        {Kind: hooks.Left},
		"prompt-wake-up":    {Kind: hooks.Woken},
		"prompt-report":     {Kind: hooks.Woken},
		"before-ours":       before(toolcall.Call{Tool: "mcp__ws__set_workspace"}),
		"before-bash":       before(bash("ls nothing")),
		"before-read":       before(toolcall.Call{Tool: toolcall.Read, Paths: []string{"/src/repo/login.go"}}),
		"before-edit":       before(toolcall.Call{Tool: toolcall.Edit, Paths: []string{"/src/repo/login.go"}}),
		"before-write":      before(toolcall.Call{Tool: toolcall.Write, Paths: []string{"/src/repo/free.txt"}}),
		"before-agent":      before(toolcall.Call{Tool: toolcall.Agent, Argument: "general-purpose"}),
		"before-search":     before(toolcall.Call{Tool: toolcall.Think}),
		"before-subagent":   {Kind: hooks.BeforeTool, Call: bash("rm login.go"), Subagent: true},
		"permission":        {Kind: hooks.PermissionAsked, Call: bash("touch made")},
		"after-bash":        {Kind: hooks.AfterTool, Call: bash("ls")},
		"failure":           {Kind: hooks.ToolFailed, Call: bash("ls nothing")},
		"stop":              {Kind: hooks.Stopped, Prose: "All done."},
		"stop-for-subagent": {Kind: hooks.Ignored, Prose: "I wait for it."},
		"rate-limit":        {Kind: hooks.RateLimited, Prose: "API Error: Request rejected (429) · Too Many Requests"},
	} {
		t.Run(name, func(t *testing.T) {
			got := client.Replay(t, name)
			want.Dir, want.Project, want.Call.ID = "/src/repo", "/src", got.Call.ID
			// The client names a transcript after its session.
			want.Conversation, want.Transcript = got.Conversation, "/home/ada/.claude/projects/-src-repo/"+got.Conversation+".jsonl"
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
	if id := client.Replay(t, "before-ours").Call.ID; id != "toolu_000002" {
		t.Errorf("the call's id is %q", id)
	}
}

func TestDecodeIgnoresOtherEvents(t *testing.T) { client.WantIgnored(t, hooktest.Captured(t, "other")) }

func TestDecodeRefusesWhatIsMalformed(t *testing.T) {
	client.WantRefused(t, `{"tool_name": "Bash", "tool_input": {"command": []}}`)
}

func TestEncode(t *testing.T) {
	allow, deny := hooks.Decision{Verdict: hooks.Allow}, hooks.Decision{Verdict: hooks.Deny, Text: "no"}
	end := hooks.Decision{Verdict: hooks.Deny, Text: "no", Notice: "why", EndTurn: true}
	tell, notice := hooks.Decision{Text: "news"}, hooks.Decision{Notice: "why"}
	const open = `"hookSpecificOutput":{"hookEventName":`
	for _, test := range []struct {
		payload  string
		decision hooks.Decision
		want     string
	}{
		{"before-bash", allow, `{` + open + `"PreToolUse","permissionDecision":"allow"}}`},
		{"before-bash", tell, `{` + open + `"PreToolUse","additionalContext":"news"}}`},
		{"before-bash", deny, `{` + open + `"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"no"}}`},
		{"before-bash", end, `{"continue":false,"stopReason":"why",` + open + `"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"no"}}`},
		{"permission", allow, `{` + open + `"PermissionRequest","decision":{"behavior":"allow"}}}`},
		{"permission", deny, `{` + open + `"PermissionRequest","decision":{"behavior":"deny","message":"no"}}}`},
		{"permission", end, `{"systemMessage":"why",` + open + `"PermissionRequest","decision":{"behavior":"deny","message":"no","interrupt":true}}}`},
		{"start-clear", tell, `{` + open + `"SessionStart","additionalContext":"news"}}`},
		{"prompt-off", tell, `{` + open + `"UserPromptSubmit","additionalContext":"news"}}`},
		{"after-bash", tell, `{` + open + `"PostToolUse","additionalContext":"news"}}`},
		{"failure", tell, `{` + open + `"PostToolUseFailure","additionalContext":"news"}}`},
		{"stop", hooks.Decision{Verdict: hooks.GoOn, Text: "more"}, `{` + open + `"Stop","additionalContext":"more"}}`},
		{"stop", notice, `{"systemMessage":"why"}`},
		{"rate-limit", notice, `{"systemMessage":"why"}`},
	} {
		client.WantOutput(t, test.payload, test.decision, test.want)
	}
}

func TestOnlyAnAttendedSessionIsWaitedFor(t *testing.T) {
	for value, want := range map[string]bool{"1": true, "0": false, "": false} {
		t.Setenv("CLAUDE_CODE_SESSION_ATTENDED", value)
		if adapter := (claude.Adapter{}); adapter.Wakeable(hooks.Event{}) != want || adapter.Traits().HoldsPermission != want {
			t.Errorf("attended is %q: want %t", value, want)
		}
	}
}

func TestIsIdle(t *testing.T) {
	config := t.TempDir()
	if err := os.Mkdir(filepath.Join(config, "sessions"), 0o750); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CLAUDE_PID", "30")
	event := hooks.Event{Transcript: filepath.Join(config, "projects", "-src-repo", "session.jsonl")}
	expect := func(status string, want bool) {
		if got, err := (claude.Adapter{}).IsIdle(event); got != want || err != nil {
			t.Errorf("%s: got %t, %v", status, got, err)
		}
	}
	expect("no record", false)
	for status, want := range map[string]bool{"busy": false, "waiting": false, "idle": true, "shell": true} {
		if err := os.WriteFile(filepath.Join(config, "sessions", "30.json"), []byte(`{"pid":30,"status":"`+status+`"}`), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(status, want)
	}
}

func FuzzDecode(f *testing.F) { client.Fuzz(f) }
