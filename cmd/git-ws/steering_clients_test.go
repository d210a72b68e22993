package main_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// hookOf is a hook of another client, whose payloads have the same common part.
func (c *claude) hookOf(client, event string, more fields, flags ...string) *exec.Cmd {
	hook := c.command(event, more, flags...)
	hook.Args[2] = client
	return hook
}

func (c *claude) output(hook *exec.Cmd) string {
	c.t.Helper()
	output, err := hook.Output()
	if err != nil {
		c.t.Fatalf("%s: %v", hook, err)
	}
	return string(output)
}

func (c *claude) do(tool string, args mcpclient.Args) string {
	c.t.Helper()
	result, err := c.server.Do(c.t.Context(), tool, args)
	if err != nil {
		c.t.Fatal(err)
	}
	return result.Text
}

// startServer starts one that is bound to login.
func startServer(t *testing.T, repo *gittest.Repo, client string) *claude {
	t.Helper()
	server, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Name: client, Flags: []string{"-w", "login"}})
	if err != nil {
		t.Fatal(err)
	}
	c := &claude{t: t, repo: repo, conversation: "one", server: server}
	t.Cleanup(c.quit)
	return c
}

func TestASessionFollowsItsAgentIntoAWorktree(t *testing.T) {
	repo := newWorkspace(t)
	repo.Write("sub/moved.go", "package committed\n")
	repo.Commit("Begin")
	side := repo.Worktree("side")
	repo.Write("sub/moved.go", "package inmain\n")
	side.Write("sub/moved.go", "package inside\n")
	c := startClaude(t, repo, "one", "startup").enter("login")
	c.call(prompt.StateTool, mcpclient.Args{"id": raise(repo, "Do this"), "act": "work"})
	diff := func() string { return c.do(prompt.DiffTool, mcpclient.Args{"revspec": "HEAD"}) }
	writeFrom := func(dir, file string, more fields) string {
		more["cwd"], more["tool_name"], more["tool_input"] = dir, "Write", fields{"file_path": file}
		return c.hook("PreToolUse", more)
	}

	writeFrom(side.Dir, "new", fields{"agent_id": "sub"})
	wantIn(t, diff(), "inmain")
	writeFrom(side.Path("sub"), "new", fields{})
	wantIn(t, diff(), "inside")
	added := c.do(prompt.QuestionTool, mcpclient.Args{"label": "Keep it?", "note": "why :: it is new", "file": side.Path("sub/moved.go"), "line": 1})
	wantIn(t, side.Git("ws", "-w", "login", "show", "--org", string(mcpclient.Result{Text: added}.ID())), "package inside")

	writeFrom(gittest.New(t).Dir, "new", fields{})
	wantIn(t, diff(), "inside")

	repo.Git("ws", "rule", "add", "deny", `Write\(sub/secret`, "Not that file")
	wantIn(t, writeFrom(side.Dir, "sub/secret", fields{}), "Not that file")
	repo.Git("ws", "rule", "approve", "on")
	wantIn(t, writeFrom(side.Dir, "new", fields{}), prompt.ProposeTool)
	wantIn(t, writeFrom(side.Dir, repo.Path("new/file"), fields{}), prompt.ProposeTool)
	wantSilence(t, writeFrom(side.Dir, gittest.New(t).Path("plan.md"), fields{}))

	repo.Git("worktree", "remove", "--force", side.Dir)
	wantIn(t, diff(), "inmain")
}

func TestAnOldClaudeCodeWaitsAndItsUserIsToldWhy(t *testing.T) {
	repo := newWorkspace(t)
	c := startServer(t, repo, "claude-code")
	old := func(event string) string {
		hook := c.command(event, nil)
		hook.Env = append(hook.Env, "CLAUDE_CODE_SESSION_ATTENDED=")
		return c.output(hook)
	}
	wantIn(t, old("SessionStart"), "too old", "2.1.358")
	wantIn(t, c.do(prompt.QuestionTool, mcpclient.Args{"label": "Lock it?", "note": "why :: guesses"}), prompt.WaitTool)
	wantIn(t, old("Stop"), "too old")
	wantIn(t, repo.Git("ws", "raise", "Do this"), "cannot be woken")
	wantIn(t, old("UserPromptSubmit"), "Do this")
}

func TestAWakeUpThatFailsIsHeardWithTheNextPrompt(t *testing.T) {
	repo, tools := newWorkspace(t), gittest.At(t, gittest.TempDir(t))
	if err := os.WriteFile(tools.Path("codex"), []byte("#!/bin/sh\necho 'unrecognized subcommand' >&2; exit 2\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools.Dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	c := startServer(t, repo, "codex")
	c.do(toolcall.IntroduceTool, mcpclient.Args{"conversation": c.conversation})
	id := string(mcpclient.Result{Text: c.do(prompt.QuestionTool, mcpclient.Args{"label": "Lock it?", "note": "why :: guesses"})}.ID())
	c.hook("Stop", nil) // Codex's own would start the waiter out of the test's reach.
	repo.Git("ws", "answer", id, "per address")

	if output, err := c.hookOf("codex", "Stop", nil, "--wait").CombinedOutput(); err == nil {
		t.Fatalf("the waiter said %q", output)
	}
	wantIn(t, repo.Read(".git/ws/faults.log"), "codex queue", "unrecognized subcommand")
	wantIn(t, repo.Git("ws", "status"), "idle with work left")
	wantIn(t, c.output(c.hookOf("codex", "UserPromptSubmit", fields{"prompt": "hello"})), "per address")
}

func TestGeminisSecondWaitDoesNotRunOut(t *testing.T) {
	repo := newWorkspace(t)
	c := startServer(t, repo, "gemini-cli-mcp-client")
	c.output(c.hookOf("gemini", "SessionStart", nil))
	brief := mcpclient.Args{"seconds": 0}
	wantIn(t, c.do(prompt.WaitTool, brief), "Nothing came")

	heard := make(chan string, 1)
	go func() {
		result, err := c.server.Call(t.Context(), prompt.WaitTool, brief)
		if err != nil {
			result.Text = err.Error()
		}
		heard <- result.Text
	}()
	for !strings.Contains(repo.Git("ws", "status", "--json"), `"activity":"waiting"`) {
		select {
		case text := <-heard:
			t.Fatalf("the wait ended: %s", text)
		case <-time.After(10 * time.Millisecond):
		}
	}
	raise(repo, "Do this")
	wantIn(t, receive(t, heard), "Do this")
}
