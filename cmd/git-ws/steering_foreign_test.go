package main_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// Copilot CLI's payloads are captured. Cursor's and VS Code's were written from their documents.
func TestClaudesHooksDoNothingForAnotherClient(t *testing.T) {
	paths, err := filepath.Glob("../../hooks/claude/testdata/foreign/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	repo := newWorkspace(t)
	raise(repo, "Do this")
	c := startServer(t, repo, "editor") // Its session has no conversation yet, so a hook of Claude Code would take it.
	roster := repo.Read(".git/ws/sessions/roster.json")
	for _, path := range paths {
		payload, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, flags := range [][]string{nil, {"--wait"}} {
			hook := c.command("", nil, flags...)
			hook.Stdin = bytes.NewReader(bytes.ReplaceAll(payload, []byte("/src/repo"), []byte(repo.Dir)))
			if output, err := hook.CombinedOutput(); err != nil || len(output) > 0 {
				t.Errorf("%s %v: got %q, %v", path, flags, output, err)
			}
		}
	}
	if now := repo.Read(".git/ws/sessions/roster.json"); now != roster {
		t.Errorf("the sessions were\n%s\nand are\n%s", roster, now)
	}

	stamped := fields{
		"timestamp": "2027-01-01T00:00:00Z", "transcript_path": "/home/ada/.claude/projects/-src-repo/one.jsonl",
		"tool_name": "Bash", "tool_input": fields{"command": "ls"},
	}
	wantIn(t, c.hook("PreToolUse", stamped), "you hold no question")
}
