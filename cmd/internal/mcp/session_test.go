package mcp_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestUnboundSessionIsRefusedAllButBinding(t *testing.T) {
	u := newUser(t)
	u.ws("new", "login", "--goal", "Harden the login")
	t.Setenv("GIT_WS", "login")
	w := u.connect(mcpclient.Options{})
	for tool, arguments := range map[string]args{
		prompt.ListTool: nil, prompt.QuestionTool: question(nil), prompt.FactTool: {"label": "A fact"}, prompt.WaitTool: nil,
		prompt.StateTool: {"id": "abc", "act": "work"}, prompt.DeleteTool: {"id": "abc"}, prompt.DiffTool: {"revspec": change},
	} {
		w.refused(tool, arguments, prompt.Unbound)
	}
	w.refused(prompt.SetWorkspaceTool, args{"name": "a..b"}, "cannot name a workspace")

	w.do(prompt.SetWorkspaceTool, args{"name": "login"}, "Harden the login", prompt.Briefing)
	wantNoText(t, w.do(prompt.ListTool, nil).Text, prompt.Briefing)
	w.refused(prompt.SetWorkspaceTool, args{"name": "other"}, "only the user moves it")
}

func TestStartedBoundBindsAtTheGreeting(t *testing.T) {
	for name, test := range map[string]struct {
		opts mcpclient.Options
		want string
	}{
		"Claude Code":    {mcpclient.Options{Name: "claude-code", Discover: true}, "claude"},
		"Codex":          {mcpclient.Options{Name: "codex-mcp-client"}, "codex"},
		"Gemini":         {mcpclient.Options{Name: "gemini-cli-mcp-client"}, "gemini"},
		"another client": {mcpclient.Options{Name: "My Editor/2"}, "My-Editor-2"},
		"named":          {mcpclient.Options{Name: "claude-code", Flags: []string{"--as", "tester"}}, "tester"},
	} {
		t.Run(name, func(t *testing.T) {
			u := user{gittest.New(t), t}
			t.Setenv("GIT_WS_BIND", "login")
			w := u.connect(test.opts)
			u.awaitWriters("login", test.want+" working")
			w.do(prompt.ListTool, nil, prompt.Briefing)
			w.refused(prompt.SetWorkspaceTool, args{"name": "login"}, "already")
		})
	}
}

func TestStartsOutsideARepository(t *testing.T) {
	gittest.Isolate(t)
	u := user{gittest.At(t, gittest.TempDir(t)), t}
	w := u.connect(mcpclient.Options{Flags: []string{"-w", "login"}})
	result := w.begin(prompt.ListTool, nil)()
	if !result.IsError {
		t.Errorf("listing outside a repository gives %q", result.Text)
	}
	wantText(t, result.Text, "not in a git repository", "-C DIR")

	u.Git("init")
	w.ask("Does it work without a restart?")
}

func TestStartsWithoutAnIdentity(t *testing.T) {
	u := newUser(t)
	u.Git("config", "--global", "--unset", "user.email")
	w := u.connect(mcpclient.Options{Flags: []string{"-w", "login"}})
	w.refused(prompt.QuestionTool, question(nil), "git config --global user.email")

	u.Git("config", "--global", "user.email", gittest.Email)
	w.ask("Does it work without a restart?")
}

func TestTwoLiveWritersOfOneName(t *testing.T) {
	u, first := start(t)
	second := u.boundWriter()
	u.awaitWriters("login", "claude working", "claude-2 working")
	if by := u.show(second.ask("Whose?")).By; by != "claude-2" {
		t.Errorf("the second writer signs as %q", by)
	}

	// The name is free again once its process ends, and the question that it held goes with it.
	held := first.hold("Still held?")
	check(t, first.Close())
	u.boundWriter().act(held, "put-down")
	u.awaitWriters("login", "claude working", "claude-2 working")
}

func TestRenameCarriesAWaitingWriterAlong(t *testing.T) {
	u, w := start(t)
	id := w.ask("Still there?")
	woken := w.idle()
	u.ws("rename", "login", "team/sign-in")
	u.awaitWriters("team/sign-in", "claude waiting")
	u.ws("yes", id)
	wantText(t, woken().Text, "yours "+id)
	w.act(id, "work")
	wantNoText(t, u.refs(), "workspaces/login")
}

func TestDeleteUnbindsAWaitingWriter(t *testing.T) {
	u := newUser(t)
	w := u.connect(mcpclient.Options{Name: "claude-code", Flags: []string{"-w", "login"}})
	woken := w.idle()
	u.ws("delete", "login", "--yes")
	if result := woken(); !result.IsError || !strings.Contains(result.Text, prompt.Unbound) {
		t.Errorf("the wait ends with %+v", result)
	}
	w.refused(prompt.QuestionTool, question(nil), prompt.Unbound)
	w.do(prompt.SetWorkspaceTool, args{"name": "other"})
}
