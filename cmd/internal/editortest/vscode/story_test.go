//go:build e2e && linux

package vscode_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
)

const (
	thread = ".review-widget"
	button = ".monaco-button"
	icon   = ".action-label"
	row    = ".sidebar .monaco-list-row"
	status = ".statusbar-item"
	toast  = ".notification-list-item"
)

const login = `package auth

// Login checks a password.
func Login(name, password string) error {
	user := find(name)
	if !user.Matches(password) {
		return ErrDenied
	}
	return nil
}
`

// project has an uncommitted change under review.
func project(t *testing.T) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	repo.Write("auth/login.go", strings.Replace(login, "return ErrDenied", "panic(password)", 1))
	repo.Write("日本 語 [1].txt", "one\n")
	repo.Commit("Start")
	repo.Write("auth/login.go", login)
	repo.Write("auth/errors.go", "package auth\n")
	repo.Git("ws", "new", "login")
	repo.Git("ws", "review", "HEAD")
	return repo
}

// stored waits until what a command prints has a text.
func (w *window) stored(repo *gittest.Repo, text string, command ...string) {
	w.t.Helper()
	w.await(fmt.Sprintf("%q from git ws %q", text, command), func() bool {
		return strings.Contains(repo.Git(append([]string{"ws"}, command...)...), text)
	})
}

func TestE2EAReviewInVSCode(t *testing.T) {
	configure(t, install(t))
	repo := project(t)
	call := writer(t, repo)
	address, _ := serve(t, "folder", repo.Dir)
	w := openWindow(t, address)
	w.click(".activitybar "+icon, "git ws")
	w.see(row, "login.go")

	t.Log("A question arrives at its line.")
	const question = "Lock the account after five failures?"
	id := call("set_workspace_question", mcpclient.Args{"label": question, "note": []string{"why :: nothing limits the guesses"}, "file": "auth/login.go", "line": 7})
	w.click(status, "1 waiting")
	w.seeUnder("return ErrDenied", question)

	t.Log("It follows an edit that is not saved.")
	w.click(".view-line", "package auth")
	w.press(kb.End)
	w.write("\n\n// é界🙂 unsaved")
	w.see(".view-line", "é界🙂 unsaved")
	w.see(row, "login.go:9")
	w.seeUnder("return ErrDenied", question)

	t.Log("It is answered.")
	w.reply(question, "Yes, for ten minutes")
	w.photograph("question")
	w.press(kb.Enter, kb.ModifierCtrl)
	w.stored(repo, "Yes, for ten minutes", "show", string(id))
	w.miss(status, "1 waiting")

	t.Log("A subject from a selection quotes what is on screen.")
	w.click(".view-line", "é界🙂 unsaved")
	w.press(kb.End)
	w.press(kb.Home, kb.ModifierShift)
	w.command("git ws: Raise a Subject")
	w.writeInBox("Explain this comment")
	w.await("a draft that has the line", func() bool {
		files, err := filepath.Glob(repo.Path(".git/ws/workspaces/login/drafts/subject-*.json"))
		must(t, err)
		return len(files) == 1 && strings.Contains(repo.Read(strings.TrimPrefix(files[0], repo.Dir+"/")), `"lines":[{"new":3,`)
	})
	w.click(button, "Raise Subject")
	w.stored(repo, "// é界🙂 unsaved", "show")
	w.seeUnder("é界🙂 unsaved", "Explain this comment")
	if repo.Read("auth/login.go") != login {
		t.Error("the file was saved")
	}
	w.command("File: Revert File")

	t.Log("Finished work opens in the diff editor, and is settled.")
	call("list_workspace_questions", nil)
	call("set_workspace_state", mcpclient.Args{"id": id, "act": "work"})
	repo.Write("auth/errors.go", "package auth\n\nvar ErrLocked error\n")
	call("set_workspace_state", mcpclient.Args{"id": id, "act": "close-for-sure", "result": "It locks for ten minutes"})
	w.see(thread, "It locks for ten minutes")
	w.clickIn(question, icon, "Open Changes")
	w.see(".monaco-diff-editor .view-line", "var ErrLocked")
	w.click(status, "1 waiting")
	w.miss(".monaco-diff-editor", "")
	w.seeUnder("return ErrDenied", question)
	w.clickIn(question, icon, "Yes, It Is Done")
	w.stored(repo, `"state":"DONE"`, "show", string(id), "--json")
	w.miss(thread, question)

	t.Log("A proposal is read in the diff editor, and applied.")
	call("propose_change", mcpclient.Args{"label": "Count to two?", "note": []string{"why :: one is too few"},
		"actions": []mcpclient.Args{{"action": "edit", "file": "日本 語 [1].txt", "old": "one", "new": "one, two"}}})
	w.click(row, "Count to two?")
	w.see(".monaco-diff-editor .view-line", "one, two")
	w.see(thread, "Count to two?")
	w.photograph("proposal")
	w.clickIn("Count to two?", icon, "Apply")
	w.await("the proposal to be applied", func() bool { return repo.Read("日本 語 [1].txt") == "one, two\n" })

	t.Log("A file of the change is read, commented on from the gutter, and marked as viewed.")
	w.click(row, "threads")
	w.see(".monaco-diff-editor .view-line", "panic(password)")
	w.seeUnder("// Login checks", "Explain this comment")
	w.click(".modified .view-line", "return nil")
	w.hover(".modified .view-line", "return nil")
	must(t, chromedp.Do(w.ctx, chromedp.MouseClickXY(w.aim(`all(".modified .comment-range-glyph.line-hover", "")[0]`))))
	w.writeInBox("Log the success")
	w.click(button, "Note to People")
	w.stored(repo, "auth/login.go:9", "list", "--grep", "Log the success")
	w.see(row, "3 threads")
	must(t, chromedp.Do(w.ctx, chromedp.MouseClickXY(w.aim(`all(a, "login.go").map((e) => e.querySelector(".monaco-checkbox")).find(Boolean)`, row))))
	w.stored(repo, `"viewed":"yes"`, "review", "--json")
	w.see(".sidebar", "1 of 3 files viewed")
	w.photograph("change")
	repo.Write("auth/login.go", login+"// more\n")
	w.see(row, "changed since viewed")

	t.Log("A proposal of several files shows them all, and is rejected.")
	call("propose_change", mcpclient.Args{"label": "Add two files?", "note": []string{"why :: both are missing"}, "actions": []mcpclient.Args{
		{"action": "create", "file": "a.txt", "text": "first file\n"}, {"action": "create", "file": "b.txt", "text": "second file\n"},
	}})
	w.see(status, "1 waiting")
	w.press("k", kb.ModifierCtrl)
	w.press("[")
	w.see(".view-line", "second file")
	w.clickIn("Add two files?", icon, "Reject")
	w.stored(repo, `"decision":"rejected"`, "show", "--json")
	w.miss(toast, "git ws")
}

func TestE2EVSCodeKeepsTextsAndShowsThemAsText(t *testing.T) {
	data := install(t)
	configure(t, data)
	first, second, plain := project(t), project(t), t.TempDir()
	const marked = "[run](command:workbench.action.closeWindow) ![p](http://127.0.0.1/p.png) <img src=x> www.example.org $(bug)?"
	ask := func(repo *gittest.Repo, label string, more ...string) {
		repo.Git(append([]string{"ws", "ask", label, "--note", "why :: " + label}, more...)...)
	}
	ask(first, "Is the name checked?", "--at", "auth/login.go:1")
	ask(first, "Is the error right?", "--at", "auth/login.go:3")
	ask(second, marked, "--option", "<b>a</b>", "--option", "`b`")
	folders := filepath.Join(plain, "all.code-workspace")
	must(t, os.WriteFile(folders, fmt.Appendf(nil, `{"folders": [{"path": %q}, {"path": %q}, {"path": %q}, {"path": %q}]}`,
		first.Dir, first.Path("auth"), plain, second.Dir), 0o600))
	address, kill := serve(t, "workspace", folders)
	w := openWindow(t, address)
	w.click(".activitybar "+icon, "git ws")
	w.see(status, "3 waiting")

	t.Log("Stored text is no link, picture or HTML.")
	w.click(row, "[run]")
	w.see(".comment-body", marked)
	w.see(".comment-body", "<b>a</b>")
	w.miss(".comment-body :is(a, img, b, code, .codicon)", "")
	w.clickIn("[run]", icon, "Pick an Option")
	w.click(".quick-input-list .monaco-list-row", "`b`")
	w.see(status, "2 waiting")
	w.stored(second, "\"text\":\"`b`\"", "show", "--json")

	t.Log("A plan takes a comment on a line, and is approved.")
	second.Pipe("# Steps\n\nCount failures\n", "ws", "plan", "-", "--label", "Limit the guesses")
	w.click(row, "Limit the guesses")
	w.click(".view-line", "Count failures")
	w.command("git ws: Raise a Subject")
	w.writeInBox("For each address")
	w.click(button, "Comment")
	w.seeUnder("Count failures", "For each address")
	w.stored(second, `"line":3`, "show", "--json")
	w.photograph("plan")
	w.clickIn("Limit the guesses", icon, "Approve")
	w.stored(second, `"status":"approved"`, "show", "--json")

	t.Log("Half an answer outlives a killed editor, at its own question.")
	w.click(row, "Is the name checked?")
	w.see(status, "Ln 1,")
	w.seeUnder("package auth", "Is the name checked?")
	w.press("k", kb.ModifierCtrl)
	w.press("]")
	w.see(status, "Ln 3,")
	w.reply("Is the error right?", "No, it should")
	isDrafted := func() bool {
		files, err := filepath.Glob(first.Path(".git/ws/workspaces/login/drafts/reply-*.txt"))
		must(t, err)
		return len(files) == 1
	}
	w.await("the draft", isDrafted)
	kill()
	must(t, w.quit())
	address, _ = serve(t, "workspace", folders)
	w = openWindow(t, address)
	w.click(".activitybar "+icon, "git ws")
	w.click(row, "No, it should")
	w.hover(".comment-body", "No, it should")
	w.photograph("draft")
	w.clickIn("Is the error right?", icon, "Send Draft")
	w.stored(first, "Is the error right?", "list", "--grep", "No, it should")
	w.miss(thread, "Draft")

	t.Log("An answer to words that have changed is refused, and stays in its box.")
	w.reply("Is the name checked?", "It is")
	w.await("the draft", isDrafted)
	id := regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(first.Git("ws", "list", "--json", "--grep", "Is the name checked"))[1]
	ask(first, marked, "--id", id, "--at", "auth/login.go:1")
	w.see(thread, marked)
	w.clickIn(marked, button, "Reply")
	w.see(toast, "changed")
	w.miss(toast+" a[href]", "run")
	w.see(thread+" .view-line", "It is")
	w.clickIn(marked, button, "Reply")
	w.stored(first, `"text":"It is"`, "show", id, "--json")

	t.Log("A missing program is said once, however many folders there are.")
	w.command("Notifications: Clear All Notifications")
	must(t, os.MkdirAll(filepath.Join(data, "Machine"), 0o700))
	must(t, os.WriteFile(filepath.Join(data, "Machine", "settings.json"), []byte(`{"git-ws.path": "no-such-program"}`), 0o600))
	must(t, chromedp.Do(w.ctx, chromedp.Reload()))
	w.see(toast, "no-such-program could not be started")
	w.until(`all(a, "could not be started").length === 1`, toast)
}
