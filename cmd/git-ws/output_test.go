package main_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestHooksLogTheCallsOfABoundSession(t *testing.T) {
	git := gittest.New(t)
	git.Git("ws", "new", "login")
	git.Git("ws", "rule", "add", "deny", `Bash\(git push`)
	c := startClaude(t, git, "first", "startup")
	call := func(event, tool, key, value string) {
		c.hook(event, fields{"tool_name": tool, "tool_input": fields{key: value}})
	}
	call("PreToolUse", "Bash", "command", "echo unbound")
	if _, err := c.server.Call(t.Context(), prompt.SetWorkspaceTool, fields{"name": "login"}); err != nil {
		t.Fatal(err)
	}
	call("PreToolUse", "Read", "file_path", git.Path("auth/login.go"))
	call("PostToolUseFailure", "Read", "file_path", git.Path("auth/login.go"))
	call("PreToolUse", "Bash", "command", "git push")

	repo, err := workspace.Open(git.Dir)
	if err != nil {
		t.Fatal(err)
	}
	ws, err := repo.Select("login")
	if err != nil {
		t.Fatal(err)
	}
	entries, _, err := writers.ReadOutput(ws, writers.OutputOffset{})
	if err = errors.Join(err, repo.Close()); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		got = append(got, fmt.Sprintf("%s %s %s %s", entry.Writer, entry.Kind, entry.Text, entry.Outcome))
	}
	want := []string{"claude call Read(auth/login.go) ", "claude update Read(auth/login.go) failed", "claude call Bash(git push) denied"}
	if !slices.Equal(got, want) {
		t.Errorf("the log has %q, want %q", got, want)
	}
}
