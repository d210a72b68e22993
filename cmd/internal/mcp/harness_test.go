package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) { bintest.Main(m) }

type args = mcpclient.Args

const (
	// patience bounds whatever a test waits for.
	patience = time.Minute
	change   = "main...HEAD"
	bullet   = "why :: it matters"
)

// user runs git ws in a directory.
type user struct {
	*gittest.Repo
	t *testing.T
}

// newUser makes a repository on a branch that changes every tenth line of login.go's 70.
func newUser(t *testing.T, initArgs ...string) user {
	t.Helper()
	repo := gittest.New(t, initArgs...)
	var before, after strings.Builder
	for line := 1; line <= 70; line++ {
		fmt.Fprintf(&before, "line %d\n", line)
		if line%10 == 0 {
			fmt.Fprintf(&after, "changed %d\n", line)
		} else {
			fmt.Fprintf(&after, "line %d\n", line)
		}
	}
	repo.Write("login.go", before.String())
	repo.Commit("Start")
	repo.Git("switch", "--create", "login")
	repo.Write("login.go", after.String())
	repo.Commit("Change the login")
	return user{repo, t}
}

// start gives a user and a writer that share the workspace login. The writer has had its briefing.
func start(t *testing.T) (user, writer) {
	t.Helper()
	u := newUser(t)
	return u, u.boundWriter()
}

func (u user) ws(command ...string) string {
	u.t.Helper()
	return u.Git(append([]string{"ws"}, command...)...)
}

func decoded[T any](u user, command ...string) (value T) {
	u.t.Helper()
	if err := json.Unmarshal([]byte(u.ws(append(command, "--json")...)), &value); err != nil {
		u.t.Fatalf("git ws %s: %v", command, err)
	}
	return value
}

// write runs a command that writes, and returns the id of what it wrote.
func (u user) write(command ...string) string {
	u.t.Helper()
	return decoded[struct{ ID string }](u, command...).ID
}

func (u user) show(id string) view.Heading {
	u.t.Helper()
	return decoded[view.Heading](u, "show", id)
}

func (u user) wantIDs(listFlags []string, want ...string) {
	u.t.Helper()
	var got []string
	for _, heading := range decoded[view.Workspace](u, append([]string{"list"}, listFlags...)...).Headings {
		got = append(got, string(heading.ID))
	}
	if !slices.Equal(got, want) {
		u.t.Fatalf("git ws list %s gives %q, want %q", listFlags, got, want)
	}
}

func (u user) wantState(id string, want review.State) {
	u.t.Helper()
	if got := u.show(id).State; got != want {
		u.t.Fatalf("%s is %s, want %s", id, got, want)
	}
}

func (u user) refs() string { return u.Git("for-each-ref", "refs/workspaces") }

// awaitWriters waits until the running writers of a workspace are these, as in "claude waiting".
func (u user) awaitWriters(name string, want ...string) {
	u.t.Helper()
	repo, err := workspace.Open(u.Dir)
	check(u.t, err)
	defer func() { check(u.t, repo.Close()) }()
	ws, err := repo.Select(name)
	check(u.t, err)
	snapshot, err := ws.Read()
	check(u.t, err)

	for deadline := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		status, err := writers.StatusOf(ws, snapshot)
		check(u.t, err)
		var got []string
		for _, writer := range status.Writers {
			got = append(got, string(writer.Name)+" "+string(writer.Activity))
		}
		if slices.Equal(got, want) {
			return
		}
		if time.Now().After(deadline) {
			u.t.Fatalf("the writers are %q, want %q", got, want)
		}
	}
}

// writer calls the tools of a server process of its own.
type writer struct {
	*mcpclient.Client
	user user
}

func (u user) connect(opts mcpclient.Options) writer {
	u.t.Helper()
	opts.Dir = u.Dir
	client, err := mcpclient.Start(u.t.Context(), opts)
	check(u.t, err)
	u.t.Cleanup(func() { check(u.t, client.Close()) })
	return writer{client, u}
}

func (u user) boundWriter() writer {
	u.t.Helper()
	w := u.connect(mcpclient.Options{Name: "claude-code"})
	w.do(prompt.SetWorkspaceTool, args{"name": "login"})
	return w
}

// begin starts a call, and returns a function that waits for its result.
func (w writer) begin(tool string, arguments args) func() mcpclient.Result {
	var result mcpclient.Result
	failure := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(w.user.t.Context(), patience)
		defer cancel()
		var err error
		result, err = w.Call(ctx, tool, arguments)
		failure <- err
	}()
	return func() mcpclient.Result {
		w.user.t.Helper()
		check(w.user.t, <-failure)
		return result
	}
}

// do makes a call that must succeed, and whose text must hold each of want.
func (w writer) do(tool string, arguments args, want ...string) mcpclient.Result {
	w.user.t.Helper()
	result := w.begin(tool, arguments)()
	if result.IsError {
		w.user.t.Fatalf("%s was refused:\n%s", tool, result.Text)
	}
	wantText(w.user.t, result.Text, want...)
	return result
}

// refused makes a call that must be refused, with each of want, and must write no commit.
func (w writer) refused(tool string, arguments args, want ...string) {
	w.user.t.Helper()
	before := w.user.refs()
	result := w.begin(tool, arguments)()
	if !result.IsError {
		w.user.t.Fatalf("%s was not refused:\n%s", tool, result.Text)
	}
	wantText(w.user.t, result.Text, want...)
	if after := w.user.refs(); after != before {
		w.user.t.Fatalf("a refused %s moved the workspace from %q to %q", tool, before, after)
	}
}

// add makes a call that adds a heading, and returns its id.
func (w writer) add(tool string, arguments args, want ...string) string {
	w.user.t.Helper()
	return string(w.do(tool, arguments, append(want, "added ")...).ID())
}

func (w writer) ask(label string) string {
	w.user.t.Helper()
	return w.add(prompt.QuestionTool, args{"label": label, "note": []string{bullet}})
}

func (w writer) act(id, act string, want ...string) {
	w.user.t.Helper()
	w.do(prompt.StateTool, args{"id": id, "act": act}, append(want, act+" "+id)...)
}

// hold asks a question, has the user answer it, and takes it up.
func (w writer) hold(label string) string {
	w.user.t.Helper()
	id := w.ask(label)
	w.user.ws("yes", id)
	w.act(id, "work")
	return id
}

func (w writer) finish(id, result string) {
	w.user.t.Helper()
	w.refused(prompt.StateTool, args{"id": id, "act": "close"}, "unfinished, unclear or guessed")
	w.do(prompt.StateTool, args{"id": id, "act": "close-for-sure", "result": result}, "close-for-sure "+id)
}

// idle starts a wait, and returns once the user can see that the writer waits.
func (w writer) idle() func() mcpclient.Result {
	w.user.t.Helper()
	woken := w.begin(prompt.WaitTool, args{"seconds": 2 * patience.Seconds()})
	w.user.awaitWriters("login", "claude waiting")
	return woken
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, text string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

func wantNoText(t *testing.T, text, unwanted string) {
	t.Helper()
	if strings.Contains(text, unwanted) {
		t.Fatalf("want no %q in:\n%s", unwanted, text)
	}
}
