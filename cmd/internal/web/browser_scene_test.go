//go:build unix

package web_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
)

// browsing is a repository with the workspace login, its writer and, once opened, its page.
type browsing struct {
	*tab
	t       *testing.T
	repo    *gittest.Repo
	writer  *mcpclient.Client
	openTab func(address string) *tab
	// address and stopServer are those of the last server that was started.
	address    string
	stopServer func()
}

// newBrowsing makes a branch that changes every tenth line of login.go's 60.
func newBrowsing(browser context.Context, t *testing.T) *browsing {
	t.Helper()
	s := &browsing{t: t, repo: gittest.New(t), openTab: func(address string) *tab { return openTab(browser, t, address) }}
	s.repo.Git("config", "ws.reactionTime", "0")
	var code strings.Builder
	for line := 1; line <= 60; line++ {
		fmt.Fprintf(&code, "step%d()\n", line)
	}
	s.repo.Write("login.go", code.String())
	s.repo.Commit("Start")
	s.repo.Git("switch", "--create", "login")
	s.repo.Write("login.go", strings.ReplaceAll(code.String(), "0()", "0(changed)"))
	s.repo.Commit("Change the login")

	writer, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: s.repo.Dir, Name: "claude-code", Flags: []string{"-w", "login"}})
	s.check(err)
	t.Cleanup(func() { s.check(writer.Close()) })
	s.writer = writer
	s.call(prompt.ListTool, nil)
	return s
}

func (s *browsing) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// open starts git ws web, and goes to the address that it prints.
func (s *browsing) open() {
	s.t.Helper()
	s.serve(exec.Command("git-ws", "web"))
}

func (s *browsing) serve(server *exec.Cmd) {
	s.t.Helper()
	server.Dir, server.Stderr = s.repo.Dir, os.Stderr
	out, err := server.StdoutPipe()
	s.check(err)
	s.check(server.Start())
	s.stopServer = sync.OnceFunc(func() {
		s.check(server.Process.Signal(os.Interrupt))
		s.check(server.Wait())
	})
	s.t.Cleanup(s.stopServer)
	address, err := bufio.NewReader(out).ReadString('\n')
	s.check(err)
	s.address = strings.TrimSpace(address)
	s.tab = s.openTab(s.address)
	s.until(`$(".frame") && document.body.ariaBusy === "false"`)
}

// isOn waits until a heading has the cursor, and is open.
func (s *browsing) isOn(id string) {
	s.t.Helper()
	s.until(`$("#rows > [aria-selected]")?.id === "row-" + a && $("#shown[aria-busy=false] .frame")?.dataset.id === a &&
		document.body.ariaBusy === "false"`, id)
}

func (s *browsing) isListedAs(id string, state review.State) {
	s.t.Helper()
	s.until(`$("#row-" + a + " .row")?.dataset.state === b`, id, string(state))
}

// acting does something that sends an act, and waits for the receipt, before which the page takes no other.
func (s *browsing) acting(do func()) {
	s.t.Helper()
	s.holds(`$("#said").textContent = ""`)
	do()
	s.until(`$("#said:not(.failed)")?.textContent.match(/[^…]$/) && document.body.ariaBusy !== "true"`)
}

func (s *browsing) hasDraft(text string) {
	s.t.Helper()
	s.until(`document.activeElement === $("#draft") && $("#draft").value === a`, text)
}

// drafts returns the texts that the repository keeps, in the order of their keys.
func (s *browsing) drafts() (texts []string) {
	s.t.Helper()
	files, err := filepath.Glob(s.repo.Path(".git/ws/workspaces/login/drafts/*.txt"))
	s.check(err)
	for _, file := range files {
		if text, err := os.ReadFile(file); !errors.Is(err, fs.ErrNotExist) {
			s.check(err)
			texts = append(texts, string(text))
		}
	}
	return texts
}

func (s *browsing) workspaceAt(commit string) *review.Workspace {
	s.t.Helper()
	ws, err := review.Parse(s.repo.Git("show", commit+":workspace.org")+"\n", s.repo.Dir)
	s.check(err)
	return ws
}

func (s *browsing) hasAnswers(id string, want ...string) {
	s.t.Helper()
	var heading view.Heading
	s.check(json.Unmarshal([]byte(s.repo.Git("ws", "show", id, "--json")), &heading))
	var answers []string
	for _, entry := range heading.Thread {
		if entry.Role == "user" {
			answers = append(answers, entry.Text)
		}
	}
	if !slices.Equal(answers, want) {
		s.t.Fatalf("%s has the answers %q, want %q", id, answers, want)
	}
}

func (s *browsing) call(tool string, args mcpclient.Args) mcpclient.Result {
	s.t.Helper()
	result, err := s.writer.Call(s.t.Context(), tool, args)
	s.check(err)
	if result.IsError {
		s.t.Fatalf("%s was refused:\n%s", tool, result.Text)
	}
	return result
}

// ask has the writer ask about the first changed lines.
func (s *browsing) ask(questions int) (ids []string) {
	s.t.Helper()
	for n := 1; n <= questions; n++ {
		ids = append(ids, string(s.call(prompt.QuestionTool, mcpclient.Args{
			"label": fmt.Sprintf("Keep change %d?", n), "note": "why :: it is new", "file": "login.go", "line": 10 * n, "revspec": "main...HEAD",
		}).ID()))
	}
	return ids
}

func (s *browsing) rewrite(id, label string) {
	s.t.Helper()
	s.call(prompt.QuestionTool, mcpclient.Args{"id": id, "label": label, "note": "why :: it was unclear"})
}

// hears waits until the writer is woken, with a text.
func (s *browsing) hears(text string) {
	s.t.Helper()
	if heard := s.call(prompt.WaitTool, mcpclient.Args{"seconds": browserPatience.Seconds()}).Text; !strings.Contains(heard, text) {
		s.t.Fatalf("the writer did not hear %q, but:\n%s", text, heard)
	}
}

func (s *browsing) work(id string) {
	s.t.Helper()
	s.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"})
}

func (s *browsing) finish(id, result string) {
	s.t.Helper()
	_, err := s.writer.Call(s.t.Context(), prompt.StateTool, mcpclient.Args{"id": id, "act": "close"}) // A first try is always refused.
	s.check(err)
	s.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "close-for-sure", "result": result})
}
