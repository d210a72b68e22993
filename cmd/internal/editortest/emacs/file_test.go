//go:build unix

package emacs_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestAQuestionIsAnsweredAtItsLine(t *testing.T) {
	repo := workspace(t)
	e := start(t, repo.Dir, "-f", "global-git-ws-mode", "login.txt")
	e.see("ws:0")
	id := ask(t, repo, "Compare in constant time?", "--note", "why :: timing tells", "--at", "login.txt:5")
	e.seeUnder("return hash ==", "Asked Compare in constant time?")
	e.see("why  timing tells")
	e.see("ws:1")

	// An overlay alone would not follow a line that is cut and put back elsewhere.
	e.write("// é界🙂 never saved\r")
	e.search("return hash")
	e.press("ctrl+x ctrl+t")
	e.seeUnder("func Login", "return hash ==")
	e.seeUnder("return hash ==", "Compare in constant time?")

	e.press("alt+< ctrl+c ; f ctrl+c ; r")
	e.send("yes, with subtle")
	e.see("Queued Compare in constant time?")
	e.see("ws:0")

	e.press("alt+< ctrl+@ ctrl+n ctrl+n ctrl+c ; c")
	e.see("login.txt:1-2")
	e.send("Say what this is")
	e.seeUnder("package auth", "Queued Say what this is")
	all := headings(t, repo)
	if answers := all[0].Thread; len(answers) != 1 || answers[0].Text != "yes, with subtle" {
		t.Errorf("the thread is %+v", answers)
	}
	if quote := all[1].Places[0].Quote; !slices.Equal(quote, []string{"// é界🙂 never saved", "package auth"}) {
		t.Errorf("the subject quotes %q", quote)
	}

	repo.Git("ws", "act", id, "work")
	finish(repo, id)
	e.see("Finished Compare in constant time?")
	e.press("ctrl+c ; f ctrl+c ; y")
	e.seeNo("┃ Finished")
	if state := headings(t, repo)[0].State; state != "DONE" || repo.Read("login.txt") != login {
		t.Errorf("the question is %s, and the file %q", state, repo.Read("login.txt"))
	}
}

// finish closes a question as a writer does, which is asked whether it is sure.
func finish(repo *gittest.Repo, id string) {
	if _, err := repo.Try("ws", "act", id, "close", "--result", "Done"); err != nil {
		repo.Git("ws", "act", id, "close-for-sure", "--result", "Done")
	}
}

func TestAKilledEmacsLosesNoText(t *testing.T) {
	repo := workspace(t)
	ask(t, repo, "Lock it?", "--note", "why :: guesses")
	e := start(t, repo.Dir, "-f", "git-ws")
	e.see("why  guesses")
	e.write("rhalf an answer")
	eventually(t, "the draft", func() bool {
		files, err := filepath.Glob(repo.Path(".git/ws/workspaces/login/drafts/*.txt"))
		check(t, err)
		return slices.ContainsFunc(files, func(file string) bool {
			text, err := os.ReadFile(file)
			return err == nil && string(text) == "half an answer"
		})
	})
	check(t, e.Signal(syscall.SIGKILL))

	e = start(t, repo.Dir, "-f", "git-ws")
	e.see("why  guesses")
	e.write("r, and more")
	e.press("ctrl+c ctrl+k")
	e.see("Kept as a draft")
	e.press("r")
	e.send(".")
	e.see("Queued")
	if thread := headings(t, repo)[0].Thread; len(thread) != 1 || thread[0].Text != "half an answer, and more." {
		t.Errorf("the thread is %+v", thread)
	}
}

func TestWithNoWorkspaceNothingRunsUntilASubjectIsRaised(t *testing.T) {
	repo := project(t)
	e := start(t, repo.Dir, "-f", "global-git-ws-mode", "login.txt")
	e.see("package auth")
	e.eval(`(progn (git-ws-wait-until (lambda () (not (process-list)))) (list 'server (git-ws-session-process git-ws-session)))`)
	e.see("(server nil)")
	e.press("ctrl+c ; c")
	e.write("Name the")
	e.press("ctrl+c ctrl+k ctrl+c ; c")
	e.send(" package")
	e.seeUnder("package auth", "Queued Name the package")
}

func TestEachFaultIsSaidOnce(t *testing.T) {
	repo := workspace(t)
	repo.Write("other.txt", "other\n")
	later := filepath.Join(gittest.TempDir(t), "later")
	check(t, os.WriteFile(later, []byte("#!/bin/sh\nread _\necho '{\"id\":1,\"result\":{\"version\":\"9\",\"protocol\":2}}'\ncat >/dev/null\n"), 0o755))
	e := start(t, repo.Dir, "--eval", `(setq git-ws-program "no-such-git-ws")`, "-f", "global-git-ws-mode", "login.txt")
	e.see("Cannot run no-such-git-ws")
	e.write("\x18\x06other.txt\r")
	e.see("other.txt")
	e.press("ctrl+h e")
	if screen := e.see("*Messages*").String(); strings.Count(screen, "Cannot run") != 1 || strings.Contains(screen, " times]") {
		t.Errorf("it was not said once:\n%s", screen)
	}
	e.eval(`(let ((default-directory "` + filepath.Dir(later) + `/")) (with-temp-buffer (condition-case fault (git-ws) (user-error fault))))`)
	e.see("is in no git repository")
	e.eval(`(setq git-ws-program "` + later + `")`)
	e.write("\x1bxgit-ws\r")
	e.see("git-ws 9 speaks protocol 2")
}
