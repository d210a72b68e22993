//go:build e2e

package mcp_test

import (
	"bytes"
	"context"
	"os/exec"
	"testing"

	"git-ws/review/prompt"
)

// This drives the server with the protocol's own client, which starts it anew for each call.
func TestE2EInspectorListsAndCallsTheTools(t *testing.T) {
	inspector, err := exec.LookPath("mcp-inspector")
	if err != nil {
		t.Fatalf("%v; install npm's @modelcontextprotocol/inspector, and put it on the PATH", err)
	}
	u := newUser(t)
	run := func(flags ...string) string {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		var stderr bytes.Buffer
		command := exec.CommandContext(ctx, inspector, append([]string{"--cli", "git", "ws", "mcp"}, flags...)...)
		command.Dir, command.Stderr = u.Dir, &stderr
		output, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s%s", command, err, output, &stderr)
		}
		return string(output)
	}
	call := func(tool string, arguments ...string) string {
		t.Helper()
		flags := []string{"--method", "tools/call", "--tool-name", tool}
		if tool != prompt.SetWorkspaceTool {
			flags = append(flags, "-e", "GIT_WS_BIND=login")
		}
		for _, argument := range arguments {
			flags = append(flags, "--tool-arg", argument)
		}
		return run(flags...)
	}

	wantText(t, run("--method", "tools/list"), prompt.SetWorkspaceTool, prompt.ListTool, prompt.QuestionTool,
		prompt.FactTool, prompt.StateTool, prompt.DeleteTool, prompt.DiffTool, prompt.PlanTool, prompt.RecallTool, prompt.WaitTool, prompt.ProposeTool)
	wantText(t, call(prompt.SetWorkspaceTool, "name=login"), "Bound to workspace login")
	wantText(t, call(prompt.DiffTool, "revspec="+change), "changed 10")
	wantText(t, call(prompt.QuestionTool, "label=Keep it?", `note=["`+bullet+`"]`, "file=login.go", "line=10", "revspec="+change), "with its hunk")
	id := u.write("next")
	wantText(t, call(prompt.FactTool, "label=It is new", "about="+id), "added ")

	u.ws("yes", id)
	wantText(t, call(prompt.WaitTool, "seconds=5"), "yours "+id)
	wantText(t, call(prompt.StateTool, "id="+id, "act=work"), "work "+id)
	wantText(t, call(prompt.ListTool, "all=true"), "held "+id, "It is new")
	u.ws("settle", id)
	wantText(t, call(prompt.DeleteTool, "id="+id), "dropped "+id)
}
