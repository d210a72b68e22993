//go:build unix

package nvim_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review"
	"git-ws/review/prompt"
)

func TestAQuestionIsAnsweredAtItsLineAndItsWorkSettled(t *testing.T) {
	s := newScene(t)
	s.start("login.go")
	id := s.ask("Lock the account?", "--at", "login.go:5") // The repository had no workspace.
	s.see("?", "5", "check(user)", "Asked: Lock the account?")
	s.see("[1 waiting]")

	// A mark does not outlive the deletion of every line, so only the server can find this one again.
	s.keys("ggVGdi// Unsaved.<CR><Esc>p")
	s.see("7", "check(user)", "Asked: Lock the account?")
	s.keys("]w")
	s.see("why: there is no limit")
	s.see("login.go [1 waiting] 7")
	s.keys("rper address<CR>not per name<Esc>:w<CR>")
	s.see("check(user)", "Queued: Lock the account? [1]")
	s.seeNoWindow()
	if said := s.heading("Lock").Thread; len(said) != 1 || said[0].Text != "per address" || !slices.Equal(said[0].Body, []string{"not per name"}) {
		t.Fatalf("the thread is %+v", said)
	}

	s.keys("ggVj:GitWs raise<CR>")
	s.see("New subject at login.go:1-2")
	s.keys("Say more<Esc>ZZ")
	s.see("// Unsaved.", "Queued: Say more")
	if at := s.heading("Say more").Places[0]; at.Line != 1 || at.EndLine != 2 || !strings.Contains(at.Excerpt.Text, "// Unsaved.") {
		t.Fatalf("the subject is at %+v, on %q", at, at.Excerpt.Text)
	}

	s.ws("show", id)
	s.ws("act", id, "work", "--as", "claude")
	s.see("[1 working, 1 queued]")
	if _, err := s.try("act", id, "close", "--as", "claude"); err == nil {
		t.Fatal("the first close was not questioned")
	}
	s.ws("act", id, "close-for-sure", "--as", "claude", "--result", "Locked per address")
	s.see("Finished: Lock the account?")
	s.keys("7G:GitWs thread<CR>")
	s.see("claude: Locked per address")
	s.see("y Yes, it is done")
	s.keys("y")
	s.see("[1 queued]")
	if state := s.heading("Lock").State; state != review.Done {
		t.Fatalf("it is %s", state)
	}
	if s.Read("login.go") != login {
		t.Fatal("the buffer was saved")
	}
}

func TestTheWalkIsInTheQuickfixList(t *testing.T) {
	s := newScene(t)
	s.Write("a [1] |%.txt", "one\n界🙂\n")
	s.ask("Which limit?", "--at", "a [1] |%.txt:2", "--option", "Five", "--option", "Ten")
	s.ask("Ship it today?")
	s.start()
	s.keys(":GitWs wa\t<CR>")
	s.see("a [1] |%.txt|2| Asked: Which limit?")
	s.keys("<CR>")
	s.see("2 Ten")
	s.see("界🙂", "Asked: Which limit?")
	s.keys("2")
	s.see("[1 waiting, 1 queued]")
	s.seeNoWindow()
	s.seeNo("|2| Asked")
	if said := s.heading("Which").Thread; len(said) != 1 || !strings.Contains(said[0].Text, "Ten") {
		t.Fatalf("the thread is %+v", said)
	}
	s.keys(":GitWs prev<CR>")
	s.see("y Yes")
	s.keys("m")
	s.see("[1 queued]")
	s.seeNo("Asked: Ship it today?")
}

func TestAKilledEditorLosesNoAnswerAndAChangedQuestionIsReadFirst(t *testing.T) {
	s := newScene(t)
	id := s.ask("Lock the account?", "--at", "login.go:5")
	s.start("+call writefile([getpid()], '.git/pid')", "login.go")
	s.keys(":GitWs answer " + id + "<CR>")
	s.see(":w send")
	s.keys("half an answer")
	s.awaitDraft("half an answer")
	pid, err := strconv.Atoi(strings.TrimSpace(s.Read(".git/pid")))
	s.check(err)
	s.check(syscall.Kill(pid, syscall.SIGKILL))

	s.start("login.go")
	s.see("Asked: Lock the account?")
	s.keys("5G:GitWs answer<CR>")
	s.see("half an answer")
	s.ask("Delete the account?", "--id", id)
	s.see("│Delete the account?")
	s.keys("<Esc>:w<CR>")
	s.see("git-ws:", "changed")
	if state := s.heading("Delete").State; state != review.Refine {
		t.Fatalf("the answer landed on words that it was not begun on: it is %s", state)
	}
	s.keys(":w<CR>")
	s.see("[1 queued]")
	if said := s.heading("Delete").Thread; said[len(said)-1].Text != "half an answer" {
		t.Fatalf("the thread is %+v", said)
	}
}

func TestTheFirstSubjectIsADraftToo(t *testing.T) {
	s := newScene(t)
	s.start("login.go")
	s.keys("4G:GitWs raise<CR>Who is found?")
	s.awaitDraft("Who is found?")
	s.keys("<Esc>\x17p:wall<CR>dd:qall!<CR>")
	_, err := s.terminal.Wait()
	s.check(err)

	s.start("login.go")
	s.keys(":GitWs drafts<CR>")
	s.see("raise: Who is found?")
	s.keys("1<CR>")
	s.see(":w send")
	s.keys("<Esc>:write | qall<CR>")
	_, err = s.terminal.Wait()
	s.check(err)
	if at := s.heading("Who is found").Places[0]; at.Line != 4 {
		t.Fatalf("the subject is at %+v", at)
	}
}

func (s *scene) awaitDraft(text string) {
	s.t.Helper()
	s.eventually("the draft", func() bool {
		files, err := filepath.Glob(s.Path(".git/ws/workspaces/main/drafts/*.txt"))
		s.check(err)
		return slices.ContainsFunc(files, func(file string) bool {
			kept, err := os.ReadFile(file)
			return err == nil && string(kept) == text
		})
	})
}

func TestAProposalAndTheChangeAreDiffs(t *testing.T) {
	s := newScene(t)
	s.Write("日本 語.sql", "-- note\nkept\n")
	s.Commit("Add a query")
	s.Write("日本 語.sql", "++ n;\nkept\n")
	s.ws("new", "main")
	writer, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: s.Dir, Name: "claude", Flags: []string{"-w", "main"}})
	s.check(err)
	t.Cleanup(func() { s.check(writer.Close()) })
	_, err = writer.Do(t.Context(), prompt.ProposeTool, mcpclient.Args{"label": "Rename it?", "note": "why :: it says nothing",
		"actions": []mcpclient.Args{{"action": "edit", "file": "login.go", "old": "check(", "new": "verify("}}})
	s.check(err)

	s.start("login.go")
	s.keys(":GitWs diff HEAD<CR>")
	s.see("+++ n;")
	s.keys("Gcwhy keep it<Esc>:w<CR>")
	s.see("1 queued]")
	s.seeNoWindow()
	if at := s.heading("why keep").Places[0]; at.Path != "日本 語.sql" || at.Line != 2 {
		t.Fatalf("the subject is at %+v", at)
	}
	s.keys("q:GitWs next<CR>")
	s.see("y Apply")
	s.keys("d")
	s.see("/diff [")
	s.keys("d")
	s.see("check(user)", "verify(user)")
	s.keys("qq:GitWs next<CR>")
	s.see("y Apply")
	s.keys("y")
	s.seeNoWindow()
	s.see("5", "verify(user)")
	s.keys(":GitWs diffthis<CR>")
	s.see("check(user)", "verify(user)")
}

func TestAPlanTakesCommentsOnItsLines(t *testing.T) {
	s := newScene(t)
	s.ws("new", "main")
	s.Write(".git/plan.md", "# Limit logins\n\nCount failures.\nLock after five.\n")
	s.ws("plan", ".git/plan.md")
	s.start("login.go")
	s.keys(":GitWs list<CR>")
	s.see("||", "Limit logins")
	s.keys("<CR>")
	s.see("4 Lock after five.")
	s.keys("Gc")
	s.see("Comment on line 4")
	s.keys("make it ten<Esc>:w<CR>")
	s.see("on line 4: make it ten")

	// A file does not open inside the thread's window.
	s.keys(":edit +3 .git/plan.md<CR>")
	s.see(".git/plan.md [", "] 3")
	s.seeNoWindow()
}

func TestStoredTextStaysText(t *testing.T) {
	s := newScene(t)
	const title = `%{execute('let g:ran=1')} | let g:ran=1 vim: set tw=77 :`
	s.ws("raise", title+"\n\x1b[2J\nvim: set tw=77 :", "--at", "login.go:5")
	s.start("login.go")
	s.see("Queued: " + title)
	const probe = `:doautocmd User Probe | echo 'ran' get(g:, 'ran') &tw &filetype<CR>`
	s.keys(":autocmd User Probe let x = 1<CR>:GitWs list<CR>")
	s.see("login.go|5| Queued")
	s.keys(probe)
	s.see("ran 0 0 qf")
	s.keys("<CR>")
	s.see(`\x1b[2J`)
	s.keys(probe)
	s.see("ran 0 0 git-ws-thread")
}

func TestTroubleIsSaidOnce(t *testing.T) {
	for want, program := range map[string]string{
		"is not on the PATH": "",
		"it has protocol 2":  `read -r call; echo '{"id":1,"result":{"protocol":2}}'; read -r call`,
		"unknown command":    `echo 'unknown command "api"' >&2; exit 2`,
		"not JSON-RPC":       `echo hello; read -r call; read -r call`,
	} {
		t.Run(want, func(t *testing.T) {
			s := newScene(t)
			s.ask("Lock the account?", "--at", "login.go:5")
			if program != "" {
				s.check(os.WriteFile(s.Path(".git/server"), []byte("#!/bin/sh\n"+program), 0o700))
			}
			s.start("--cmd", "let g:git_ws = {'program': getcwd() . '/.git/server'}", "login.go")
			s.see("git-ws:")
			s.keys("x:write<CR>:edit other.go<CR>:checkhealth git-ws<CR>")
			s.see("ERROR")
			if said := s.Read(".git/said"); strings.Count(said, "git-ws:") != 1 || !strings.Contains(said, want) {
				t.Fatalf("it said:\n%s", said)
			}
		})
	}
}

func TestHelpHealthAndNothingToShow(t *testing.T) {
	s := newScene(t)
	s.start("login.go")
	s.keys(":GitWs next<CR>")
	s.see("git-ws:", "no workspace")
	s.ask("Lock the account?")
	s.see("[1 waiting]")
	s.keys(":checkhealth git-ws<CR>")
	s.see("OK", "Workspace main: 1 waiting on you")
	s.keys(":help :GitWs<CR>")
	s.see("With no subcommand")
	s.keys(":cd / | new | GitWs walk<CR>")
	s.see("This is not in a git repository.")
}

func TestANoteNamesItsAuthorOnce(t *testing.T) {
	s := newScene(t)
	s.ws("new")
	s.Git("-c", "user.name=Bob", "-c", "user.email=bob@example.org", "ws", "note", "Is this needed?", "--at", "login.go:5")
	s.start("login.go")
	s.see("check(user)", "Is this needed?")
	s.keys("5G:GitWs thread<CR>")
	if screen := s.see("from Bob"); strings.Contains(screen.String(), "by Bob") {
		t.Errorf("the author is named twice:\n%s", screen)
	}
}
