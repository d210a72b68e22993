package main_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// claude plays Claude Code's side of a session: its MCP server and its hooks.
// All of a test's sessions are children of one process, which is the hardest case to tell apart.
type claude struct {
	t            *testing.T
	repo         *gittest.Repo
	conversation string
	server       *mcpclient.Client
}

type fields = map[string]any

func startClaude(t *testing.T, repo *gittest.Repo, conversation, source string) *claude {
	t.Helper()
	c := serveClaude(t, repo, conversation)
	c.hook("SessionStart", fields{"source": source})
	return c
}

// serveClaude starts a session's server alone, as when the hook at its start has come too early to find it.
func serveClaude(t *testing.T, repo *gittest.Repo, conversation string) *claude {
	t.Helper()
	server, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Name: "claude-code"})
	if err != nil {
		t.Fatal(err)
	}
	c := &claude{t: t, repo: repo, conversation: conversation, server: server}
	t.Cleanup(c.quit)
	return c
}

func (c *claude) quit() {
	if c.server != nil {
		if err := c.server.Close(); err != nil {
			c.t.Error(err)
		}
		c.server = nil
	}
}

func (c *claude) command(event string, more fields, flags ...string) *exec.Cmd {
	payload := fields{"hook_event_name": event, "session_id": c.conversation, "cwd": c.repo.Dir}
	maps.Copy(payload, more)
	input, err := json.Marshal(payload)
	if err != nil {
		c.t.Fatal(err)
	}
	hook := exec.CommandContext(c.t.Context(), "git-ws", append([]string{"hook", "claude"}, flags...)...)
	hook.Dir, hook.Stdin = c.repo.Dir, bytes.NewReader(input)
	hook.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+c.repo.Dir, "CLAUDE_CODE_SESSION_ATTENDED=1")
	return hook
}

// hook returns what the client would read.
func (c *claude) hook(event string, more fields) string {
	c.t.Helper()
	output, err := c.command(event, more).Output()
	if err != nil {
		c.t.Fatalf("%s: %v", event, err)
	}
	return string(output)
}

func (c *claude) bash(line string) string {
	c.t.Helper()
	return c.hook("PreToolUse", fields{"tool_name": "Bash", "tool_input": fields{"command": line}, "tool_use_id": rand.Text()})
}

func (c *claude) call(tool string, args mcpclient.Args) mcpclient.Result {
	c.t.Helper()
	id := rand.Text()
	c.hook("PreToolUse", fields{"tool_name": "mcp__ws__" + tool, "tool_input": args, "tool_use_id": id})
	result, err := c.server.CallAs(c.t.Context(), id, tool, args)
	if err != nil {
		c.t.Fatal(err)
	}
	return result
}

// enter binds the session as a user's request would, and ends that turn.
func (c *claude) enter(workspace string) *claude {
	c.t.Helper()
	wantIn(c.t, c.call(prompt.SetWorkspaceTool, mcpclient.Args{"name": workspace}).Text, "Bound to")
	c.hook("Stop", nil)
	return c
}

// sleep starts the hook that waits for the user. Its words arrive when it wakes the session.
func (c *claude) sleep() <-chan string {
	return c.sleepAfter("Stop", nil)
}

func (c *claude) sleepAfter(event string, more fields) <-chan string {
	woken := make(chan string, 1)
	waiter := c.command(event, more, "--wait")
	go func() {
		output, err := waiter.CombinedOutput()
		if err == nil {
			output = []byte("the waiter left")
		}
		woken <- string(output)
	}()
	return woken
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

func wantSilence(t *testing.T, output string) {
	t.Helper()
	if output != "" {
		t.Fatalf("the hook said:\n%s", output)
	}
}

func receive(t *testing.T, texts <-chan string) string {
	t.Helper()
	select {
	case text := <-texts:
		return text
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
		return ""
	}
}

func TestASessionThatIsNotBoundHearsNothing(t *testing.T) {
	repo := newWorkspace(t)
	raise(repo, "Do this")
	startClaude(t, repo, "bound", "startup").enter("login")
	c := startClaude(t, repo, "free", "startup")
	wantSilence(t, c.hook("UserPromptSubmit", fields{"prompt": "hello"}))
	wantSilence(t, c.bash("git ws settle abc"))
	wantSilence(t, c.hook("Stop", nil))
	woken := c.sleep()
	c.quit()
	wantIn(t, receive(t, woken), "the waiter left")
}

func TestBindWakesAnIdleSession(t *testing.T) {
	repo := newWorkspace(t)
	raise(repo, "Do this")
	c := startClaude(t, repo, "one", "startup")
	woken := c.sleep()
	wantSilence(t, c.hook("UserPromptSubmit", fields{"prompt": "hello"}))
	wantSilence(t, c.hook("Stop", nil))
	repo.Git("ws", "bind")
	wantIn(t, receive(t, woken), "How this workspace works", "Do this")
}

func TestANewSessionIsWokenForWhatTheLastOneHeld(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "one", "startup").enter("login")
	id := raise(repo, "Do this")
	c.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"})
	c.hook("Stop", nil)
	c.quit()

	t.Setenv("GIT_WS_BIND", "login")
	woken := serveClaude(t, repo, "two").sleepAfter("SessionStart", fields{"source": "startup"})
	wantIn(t, receive(t, woken), "How this workspace works", "held "+id)
}

func TestTwoSessionsKeepTheirOwnWorkspaces(t *testing.T) {
	repo := gittest.New(t)
	one, two := startClaude(t, repo, "one", "startup"), startClaude(t, repo, "two", "startup")
	two.enter("second")
	one.enter("first")
	repo.Git("ws", "-w", "first", "raise", "Work of the first")
	repo.Git("ws", "-w", "second", "raise", "Work of the second")
	wantIn(t, one.bash("ls"), "deny", "Work of the first")
	wantIn(t, two.bash("ls"), "deny", "Work of the second")
}

func TestABindingSurvivesCompactClearAndResume(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "first", "startup").enter("login")
	id := raise(repo, "Do this")
	c.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"})
	const briefing = "How this workspace works"
	wantIn(t, c.hook("SessionStart", fields{"source": "compact"}), briefing, "held "+id)

	c.hook("SessionEnd", fields{"reason": "clear"})
	c.conversation = "second"
	wantIn(t, c.hook("SessionStart", fields{"source": "clear"}), briefing, "held "+id)

	c.quit()
	wantIn(t, repo.Git("ws", "answer", id, "and that"), "claude is not running", "--resume second")
	c = startClaude(t, repo, "second", "resume")
	wantIn(t, c.hook("Stop", nil), "Do not stop yet", "held "+id, "me: and that")

	repo.Git("ws", "rename", "login", "auth")
	wantIn(t, c.bash("git ws settle "+id), "deny")
}

func TestAnAnswerWakesAnIdleWriterAndNothingElseDoes(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "one", "startup").enter("login")
	id := string(c.call(prompt.QuestionTool, mcpclient.Args{"label": "Lock it?", "note": "why :: guesses"}).ID())
	wantIn(t, c.hook("Stop", nil), "1 question waits for you")
	wantIn(t, repo.Git("ws", "status"), "idle with nothing left")

	woken := c.sleep()
	repo.Git("ws", "goal", "Harden it")
	repo.Git("ws", "later", id)
	repo.Git("ws", "answer", id, "yes, per address")
	wantIn(t, receive(t, woken), "Goal: Harden it", "yours "+id, "me: yes, per address", prompt.StateTool)

	wantIn(t, c.hook("Stop", nil), "Do not stop yet")
	wantIn(t, c.hook("Stop", nil), "no progress")
	wantIn(t, repo.Git("ws", "status"), "idle with work left")
	woken = c.sleep()
	repo.Git("ws", "nudge")
	wantIn(t, receive(t, woken), "yours "+id)

	woken = c.sleep()
	c.quit()
	wantIn(t, receive(t, woken), "the waiter left")
}

func TestBindAndUnbindFromTheCommandLine(t *testing.T) {
	repo := newWorkspace(t)
	raise(repo, "Do this")
	if output, err := repo.Try("ws", "bind"); err == nil {
		t.Fatalf("bound nothing: %s", output)
	}
	c, other := startClaude(t, repo, "one", "startup"), startClaude(t, repo, "two", "startup")
	if output, err := repo.Try("ws", "bind"); err == nil || !strings.Contains(err.Error(), "several sessions") {
		t.Fatalf("got %s, %v", output, err)
	}
	wantIn(t, repo.Git("ws", "bind", "one"), "claude is bound to login")
	wantIn(t, c.bash("ls"), "deny", "How this workspace works", "Do this")
	wantSilence(t, other.bash("ls"))

	wantIn(t, repo.Git("ws", "unbind"), "claude has left login")
	wantIn(t, c.hook("UserPromptSubmit", fields{"prompt": "hello"}), "normally again")
	wantSilence(t, c.bash("ls"))
}

func TestAnAgentStartedBoundIsSteeredOnlyIfItHasTheTools(t *testing.T) {
	repo := newWorkspace(t)
	raise(repo, "Do this")
	t.Setenv("GIT_WS_BIND", "login")
	toolless := &claude{t: t, repo: repo, conversation: "toolless"}
	wantSilence(t, toolless.bash("ls"))
	wantIn(t, toolless.hook("Stop", nil), "git ws setup claude")
	wantIn(t, startClaude(t, repo, "one", "startup").bash("ls"), "deny", "Do this")
}

func TestAskingForAMissingDiffGoesToTheWriter(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "one", "startup").enter("login")
	id := string(c.call(prompt.QuestionTool, mcpclient.Args{"label": "Lock it?", "note": "why :: guesses"}).ID())
	c.hook("Stop", nil)
	woken := c.sleep()
	if output, err := repo.Try("ws", "diff", id); err == nil {
		t.Fatalf("showed a diff: %s", output)
	}
	wantIn(t, receive(t, woken), id, "has no revspec")
}

func TestAwayIsOneSwitchForEveryRepository(t *testing.T) {
	repo := newWorkspace(t)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	c := startClaude(t, repo, "one", "startup").enter("login")
	c.call(prompt.StateTool, mcpclient.Args{"id": raise(repo, "Do this"), "act": "work"})
	wantIn(t, gittest.New(t).Git("ws", "away", "on"), "git ws rule add allow")
	wantIn(t, repo.Git("ws", "status", "--short"), "away")
	wantIn(t, c.hook("PermissionRequest", fields{"tool_name": "Bash", "tool_input": fields{"command": "make"}}), "deny", "user is away")
}

func TestAFaultNeverBlocksTheAgentButAnUnreadableWorkspaceDoes(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "one", "startup").enter("login")
	for _, input := range []string{"", "{", "[]", `{"hook_event_name":"Stop"}`, `{"hook_event_name":"New","session_id":"one"}`, strings.Repeat(" ", 33<<20)} {
		for _, args := range [][]string{{"hook", "claude"}, {"hook", "claude", "--wait"}, {"hook", "nobody"}, {"hook"}} {
			hook := exec.Command("git-ws", args...)
			hook.Dir, hook.Stdin = repo.Dir, strings.NewReader(input)
			if output, err := hook.Output(); len(output) > 0 || hook.ProcessState.ExitCode() > 1 {
				t.Errorf("%q on %.20q gave %q, %v", args, input, output, err)
			}
		}
	}
	wantIn(t, repo.Read(".git/ws/faults.log"), "32 MiB")

	outside := &claude{t: t, repo: gittest.At(t, gittest.TempDir(t)), conversation: "elsewhere"}
	wantSilence(t, outside.bash("ls"))

	repo.Git("update-ref", "refs/workspaces/login", repo.Commit("Not a workspace"))
	wantIn(t, c.bash("ls"), "deny", "cannot be read")
}

// Between two changes of the workspace, a hook reads only the rules and the held question.
func TestEveryChangeBitesAtTheNextCall(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "one", "startup").enter("login")
	id, other := raise(repo, "Do this"), raise(repo, "Then that")
	c.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"})
	for _, change := range []struct{ command, heard string }{
		{"rule add steer ls Why?", "this once"},
		{"answer " + id + " quickly", "me: quickly"},
		{"nudge", other},
		{"drop " + id, other},
	} {
		wantSilence(t, c.bash("ls")+c.bash("ls"))
		repo.Git(strings.Fields("ws " + change.command)...)
		wantIn(t, c.bash("ls"), change.heard)
	}
}
