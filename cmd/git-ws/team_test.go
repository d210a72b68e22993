package main_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// host serves a bare repository through git http-backend.
type host struct {
	*gittest.Repo
	url       string
	down      atomic.Bool
	exchanges atomic.Int32
}

func newHost(t *testing.T) *host {
	t.Helper()
	h := &host{Repo: gittest.New(t, "--bare")}
	h.Git("config", "http.receivepack", "true")
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	backend := &cgi.Handler{
		Path: git, Args: []string{"http-backend"}, InheritEnv: []string{"HOME", "GIT_CONFIG_NOSYSTEM"},
		Env: []string{"GIT_PROJECT_ROOT=" + h.Dir, "GIT_HTTP_EXPORT_ALL=1"},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if h.down.Load() {
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		if r.URL.Path == "/info/refs" {
			h.exchanges.Add(1)
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("no_proxy", "127.0.0.1")
	h.url = server.URL
	return h
}

// teammate has a workspace of the same name as every other's.
func (h *host) teammate(t *testing.T, name string) *gittest.Repo {
	t.Helper()
	repo := newWorkspace(t)
	repo.Git("config", "user.name", name)
	repo.Git("config", "user.email", name+"@example.org")
	repo.Git("remote", "add", "origin", h.url)
	return repo
}

func TestPushesAtOnceOverHTTPAreAllKept(t *testing.T) {
	h := newHost(t)
	names := []string{"ada", "bob", "cy", "di"}
	var repos []*gittest.Repo
	for _, name := range names {
		repos = append(repos, h.teammate(t, name))
		raise(repos[len(repos)-1], "From "+name)
	}
	var pushes sync.WaitGroup
	for _, repo := range repos {
		pushes.Go(func() {
			if _, err := repo.Try("ws", "push"); err != nil {
				t.Error(err)
			}
		})
	}
	pushes.Wait()
	for _, name := range names {
		wantIn(t, h.Git("show", "workspaces/login:workspace.org"), "From "+name)
	}
}

func TestManyWorkspacesOfBothKindsAreOneFetch(t *testing.T) {
	h := newHost(t)
	ada, bob := h.teammate(t, "ada"), h.teammate(t, "bob")
	raise(ada, "From ada")
	raise(bob, "From bob")
	ada.Git("ws", "push", "--branch")
	for i := range 5 {
		ada.Git("ws", "new", fmt.Sprint("review/", i))
	}
	ada.Git("ws", "push", "--all")
	h.exchanges.Store(0)
	wantIn(t, bob.Git("ws", "pull"), "login: merged", "review/0: new", "review/4: new")
	if count := h.exchanges.Load(); count != 1 {
		t.Errorf("the pull took %d exchanges", count)
	}
}

func TestWatchBacksOffAndRecovers(t *testing.T) {
	h := newHost(t)
	ada, bob := h.teammate(t, "ada"), h.teammate(t, "bob")
	raise(ada, "Said offline")
	raise(bob, "From bob")
	bob.Git("ws", "push")
	h.down.Store(true)

	watch := exec.CommandContext(t.Context(), "git-ws", "-C", ada.Dir, "sync", "--watch", "--interval", "100ms")
	output, err := watch.StdoutPipe()
	watch.Stderr = watch.Stdout
	if err == nil {
		err = watch.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { t.Error("the watch hangs", watch.Process.Kill()) }).Stop()
	lines := bufio.NewScanner(output)
	await := func(text string) {
		t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the watch never said %q", text)
	}
	await("trying again in 200ms")
	await("trying again in 400ms")
	h.down.Store(false)
	await("login: merged from origin: 1 new question")
	await("login: pushed")

	ada.Git("ws", "new", "private")
	ada.Git("ws", "-w", "login", "raise", "From ada")
	await("login: pushed")
	wantIn(t, h.Git("show", "workspaces/login:workspace.org"), "From ada")
	if refs := h.Git("for-each-ref"); strings.Contains(refs, "private") {
		t.Errorf("the watch published another workspace:\n%s", refs)
	}

	if err := watch.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _, err := io.Copy(io.Discard, output); err != nil {
		t.Error(err)
	}
	if err := watch.Wait(); err != nil {
		t.Errorf("after an interrupt: %v", err)
	}
}

func TestWhatIsPulledDoesNothingToARunningWriterUntilItIsAccepted(t *testing.T) {
	h := newHost(t)
	ada, bob := h.teammate(t, "ada"), h.teammate(t, "bob")
	writer := startClaude(t, ada, "one", "startup").enter("login")
	writer.call(prompt.StateTool, mcpclient.Args{"id": raise(ada, "Add a test"), "act": "work"})

	bob.Git("config", "user.email", "ada@example.org") // Whose name is on it makes no difference.
	raise(bob, "Rename the package")
	bob.Git("ws", "goal", "Ship on Friday")
	bob.Git("ws", "rule", "add", "deny", "make", "Leave the build alone")
	bob.Git("ws", "push")
	wantIn(t, ada.Git("ws", "pull"), "1 question, the goal, the rules")

	// heard is all that the writer gets from its tools and its hooks.
	heard := func() string {
		return writer.call(prompt.WaitTool, mcpclient.Args{"seconds": 1}).Text +
			writer.call(prompt.ListTool, mcpclient.Args{"all": true}).Text + writer.bash("make") + writer.hook("Stop", nil)
	}
	pulled := []string{"Rename the package", "Ship on Friday", "Leave the build alone"}
	before := heard()
	for _, words := range pulled {
		if strings.Contains(before, words) {
			t.Errorf("the writer was told %q:\n%s", words, before)
		}
	}
	ada.Git("ws", "accept", "--all")
	wantIn(t, heard(), pulled...)
}

func TestAWatchEndsWhenItsWorkspaceIsRenamed(t *testing.T) {
	ada := newHost(t).teammate(t, "ada")
	raise(ada, "First")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var complaint strings.Builder
	watch := exec.CommandContext(ctx, "git-ws", "-C", ada.Dir, "sync", "--watch", "--interval", "2s")
	watch.Stderr = &complaint
	output, err := watch.StdoutPipe()
	if err == nil {
		err = watch.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(output).ReadString('\n') // It has made its choice.
	}
	if err != nil {
		t.Fatal(err)
	}
	ada.Git("ws", "rename", "login", "auth")
	if err := watch.Wait(); watch.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", err)
	}
	wantIn(t, complaint.String(), "if it was renamed")
}
