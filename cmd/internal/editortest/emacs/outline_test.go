//go:build unix

package emacs_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
)

func TestTheOutlineKeepsItsPlaceAndAnswersWhatWasSeen(t *testing.T) {
	repo := workspace(t)
	first := ask(t, repo, "Lock it?", "--note", "why :: guesses")
	second := ask(t, repo, "For how long?", "--note", "why :: people forget", "--option", "a minute", "--option", "a day", "--at", "login.txt:4")
	ask(t, repo, "Log it?", "--note", "why :: stays folded")
	e := start(t, repo.Dir, "-f", "git-ws")
	e.see("why  guesses")
	e.press("f")
	e.see("hash := lookUp(user)")
	e.search("a day")

	repo.Git("ws", "answer", first, "a much\nlonger\nanswer")
	repo.Git("ws", "fact", "It is new", "--note", "what :: a fact")
	e.see("longer")
	if screen := e.see("It is new"); screen.Has("stays folded") || !screen.Has("people forget") {
		t.Errorf("the folds have changed:\n%s", screen)
	}
	e.eval(`(concat "at " (buffer-substring-no-properties (- (point) 8) (point)))`)
	e.see(`"at 2. a day"`)

	e.write("rnever")
	e.see("never")
	repo.Git("ws", "reword", "--seen", "any", second, "For ever?")
	e.see("For ever?")
	e.press("ctrl+c ctrl+c")
	e.see("Not sent: it has changed")
	e.send(" that")
	e.see("stays folded")
	if thread := headings(t, repo)[1].Thread; thread[len(thread)-1].Text != "never that" {
		t.Errorf("the thread is %+v", thread)
	}

	e.press("tab n")
	e.see("Opened, and not answered")
	e.eval("(setq git-ws-reaction-time 1000)")
	e.press("y")
	e.see("only just come into sight")
	if state := headings(t, repo)[2].State; state != "REFINE" {
		t.Errorf("a stray key made it %s", state)
	}
	e.press("alt+<")
	e.search("For ever")
	e.press("h")
	e.see("y Yes", "t Settle")
}

func TestAPlaceOpensAndAPlanTakesComments(t *testing.T) {
	repo := workspace(t)
	ask(t, repo, "Cache it?", "--note", "why :: it is slow", "--at", "login.txt:4", "--option", "in memory", "--option", "on disk")
	repo.Pipe("# The plan\nfirst step\nsecond step\n", "ws", "plan", "-")
	repo.Write("login.txt", "one\ntwo\n"+login)
	e := start(t, repo.Dir, "-f", "git-ws")
	e.see("login.txt:6")
	e.press("enter")
	e.see("login.txt", "L6")
	e.see("┃ Asked Cache it?")
	e.press("ctrl+c ; 2")
	e.see("┃ Queued Cache it?")
	e.press("ctrl+x o G ctrl+p tab")
	e.see("second step")
	e.search("second step")
	repo.Git("ws", "raise", "--at", string(headings(t, repo)[1].ID)+":2", "from elsewhere")
	e.see("on line 2: from elsewhere")
	e.press("r")
	e.send("skip it")
	e.see("on line 3: skip it")
	if answer := headings(t, repo)[0].Thread[0].Text; !strings.Contains(answer, "on disk") {
		t.Errorf("the answer is %q", answer)
	}
}

func TestAProposalIsAppliedInPartAndTheChangeIsReviewed(t *testing.T) {
	repo := workspace(t)
	writer, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Flags: []string{"-w", "login"}})
	check(t, err)
	_, err = writer.Do(t.Context(), "propose_change", mcpclient.Args{"label": "Add these?", "note": []string{"why :: they help"}, "actions": []mcpclient.Args{
		{"action": "create", "file": "a left.txt", "text": "unwanted\n"},
		{"action": "create", "file": "日本 語.txt", "text": "-- note\n++n;\n"},
	}})
	check(t, err)
	check(t, writer.Close())
	e := start(t, repo.Dir, "-f", "git-ws")
	e.see("they help")
	e.press("y")
	e.see("Press y here to apply it")
	e.see("+unwanted")
	e.press("i")
	e.see("[left out]")
	e.press("y")
	e.seeNo("+unwanted")
	if _, err := os.Stat(repo.Path("a left.txt")); err == nil || repo.Read("日本 語.txt") != "-- note\n++n;\n" {
		t.Fatal("the wrong files were applied")
	}

	e.press("D")
	e.see("x Viewed")
	e.search("++n;")
	e.press("c")
	e.send("Why count?")
	e.seeUnder("+++n;", "Queued Why count?")
	if at := headings(t, repo)[1].Places[0]; at.Path != "日本 語.txt" || at.Line != 2 || !slices.Equal(at.Quote, []string{"++n;"}) {
		t.Errorf("the subject is at %+v", at)
	}
	e.press("x")
	e.see("[viewed]")
	if listed := repo.Git("ws", "review", "--json"); !strings.Contains(listed, `"viewed":"yes"`) {
		t.Errorf("the file is not viewed: %s", listed)
	}
}

func TestStoredTextNeverRuns(t *testing.T) {
	repo := workspace(t)
	const run = `(write-region "" nil "ran")`
	repo.Pipe(strings.Join([]string{
		"[[elisp:" + run + "][here]] src_elisp{" + run + "} <shell:touch ran> 100%b",
		"[[shell:touch ran][or here]]", "#+begin_src emacs-lisp :var x=" + run, run, "#+end_src",
		"| 1 | 2 |", "#+TBLFM: $2='" + run, "#+MACRO: m (eval " + run + ")", "{{{m}}}", "* DONE forged \x1b[2J",
		"Local Variables:", "eval: " + run, "End:",
	}, "\n"), "ws", "raise", "-")
	repo.Write("login.txt", "-*- mode: trap; eval: "+run+" -*-\n"+login)
	e := start(t, repo.Dir, "--eval", `(progn (defun trap-mode () `+run+`) (setq enable-local-variables :all enable-local-eval t
		org-confirm-babel-evaluate nil org-link-elisp-confirm-function nil org-link-shell-confirm-function nil))`, "-f", "git-ws")
	e.see("100%b")
	e.press("G ctrl+p tab")
	e.see("#+begin_src emacs-lisp")
	e.see(`* DONE forged \x1b[2J`)
	e.eval(`(let ((inhibit-read-only t)) (dolist (try '(org-babel-execute-buffer org-table-recalculate-buffer-tables org-open-at-point))` +
		` (dotimes (i (/ (buffer-size) 9)) (goto-char (* 9 (1+ i))) (when (or (= i 0) (eq try 'org-open-at-point)) (ignore-error user-error (funcall try)))))` +
		` (list 'found (org-element-map (org-element-parse-buffer) '(link src-block inline-src-block table keyword macro headline) #'car)))`)
	e.see("(found (headline))")
	e.press("D")
	e.see("+-*- mode: trap")
	if _, err := os.Stat(repo.Path("ran")); err == nil {
		t.Error("stored text was run")
	}
}

func TestAPulledHeadingShowsAllThatAcceptingItCovers(t *testing.T) {
	theirs := project(t)
	theirs.Write("notes.org", "* TODO Tidy up\n:PROPERTIES:\n:ALSO: delete the backups\n:END:\n:NOTES:\nand the logs\n:END:\n")
	theirs.Git("ws", "new", "login", "--from", "notes.org")
	repo := theirs.Clone()
	repo.Git("ws", "pull")
	e := start(t, repo.Dir, "-f", "git-ws")
	e.seeUnder("Tidy up", ":ALSO: delete the backups")
	e.seeUnder(":NOTES:", "and the logs")
}
