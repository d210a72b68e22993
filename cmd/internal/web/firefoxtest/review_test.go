//go:build e2e && linux

package firefoxtest_test

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestE2EAReviewInFirefox(t *testing.T) {
	f := startFirefox(t)
	repo := gittest.New(t)
	repo.Git("config", "ws.reactionTime", "0")
	repo.Write("login.go", "package login\n\nconst limit = 5\n")
	repo.Commit("Start")
	repo.Write("login.go", "package login\n\nconst limit = 10\n")
	writer, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Name: "claude-code", Flags: []string{"-w", "login"}})
	f.check(err)
	t.Cleanup(func() { f.check(writer.Close()) })
	write := func(tool string, args mcpclient.Args) {
		args["note"] = "why :: it matters"
		result, err := writer.Call(t.Context(), tool, args)
		if f.check(err); result.IsError {
			t.Fatal(result.Text)
		}
	}
	for _, label := range []string{"Is ten right?", "Is the name right?"} {
		write(prompt.QuestionTool, mcpclient.Args{"label": label, "file": "login.go", "line": 3, "revspec": "HEAD"})
	}

	server := exec.Command("git-ws", "web")
	server.Dir, server.Stderr = repo.Dir, os.Stderr
	out, err := server.StdoutPipe()
	f.check(err)
	f.check(server.Start())
	t.Cleanup(func() {
		f.check(server.Process.Signal(os.Interrupt))
		f.check(server.Wait())
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	f.check(err)
	f.call("WebDriver:Navigate", object{"url": strings.TrimSpace(address)})

	f.see(".frame h2", "Is ten right?")
	f.press("y")
	f.see(".frame h2", "Is the name right?")
	f.press("rcall it ")
	f.click(".point", "it matters")
	f.press("most")
	f.see("#drafts", "Drafts (1)")
	f.call("WebDriver:Refresh", object{})
	f.see("#composer", "Answer · Is the name right?")
	f.press(enter)
	f.see(".all-done", "Nothing waits on you")

	write(prompt.ProposeTool, mcpclient.Args{"label": "Check first?", "actions": []mcpclient.Args{{"action": "create", "file": "check.go", "text": "check()\n"}}})
	f.see(".proposal .line", "check()")
	f.click(".acts button", "Apply")
	f.see("#said", "applied")

	f.click("#rows .title", "Is ten right?")
	f.see(".frame h2", "Is ten right?")
	f.press("d")
	f.see(".file-rows", "login.go")
	f.click(".line.removed", "limit = 5")
	f.press("cWhy not five?" + enter)
	f.click(".talk .title", "Why not five?")
	f.see(".frame h2", "Why not five?")
	f.see(".place .line", "limit = 5")
	f.call("WebDriver:Back", object{})
	f.see(".frame[data-view=diff] h2", "Is ten right?")

	file := repo.Git("show", "refs/workspaces/login:workspace.org")
	for _, want := range []string{"me: yes", "me: call it most", "Why not five?"} {
		if !strings.Contains(file, want) {
			t.Errorf("%q is not in:\n%s", want, file)
		}
	}
	if got := repo.Read("check.go"); got != "check()\n" {
		t.Errorf("check.go has %q", got)
	}
}
