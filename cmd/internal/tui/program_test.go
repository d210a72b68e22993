//go:build unix

package tui_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review/prompt"
)

func TestAWritersDeathShows(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.ws("yes", ids[1])
	s.ws("assign", ids[1], "doomed")
	doomed, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: s.Dir, Name: "doomed", Flags: []string{"-w", "login"}})
	s.check(err)
	s.callOn(doomed, prompt.StateTool, args{"id": ids[1], "act": "work"})
	s.see("doomed working", title(1))
	s.check(syscall.Kill(doomed.Pid(), syscall.SIGKILL))
	s.see("doomed not running", title(1))
	t.Log("the server ended with:", doomed.Close())
}

func TestAnAnswerFollowsARenamedWorkspace(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.press("f")
	s.draft("r", "still typing")
	s.ws("rename", "login", "other")
	s.see("renamed to other")
	s.isOn(2)
	s.press("enter")
	s.see("answered")
	s.contains(s.ws("show", ids[2], "-w", "other"), "still typing")

	s.ws("delete", "other", "--yes")
	s.see("other has been deleted")
}

func TestAnAnswerToADroppedHeadingCanBecomeASubject(t *testing.T) {
	for name, keys := range map[string][]string{"at once": {"enter", "enter"}, "later": {"ctrl+c", "c", "enter"}} {
		t.Run(name, func(t *testing.T) {
			s, ids := reviewing(t, 1)
			s.draft("r", "worth keeping")
			s.ws("drop", ids[1])
			s.see("Answer", "(dropped)")
			s.press(keys...)
			s.titled("worth keeping")
		})
	}
}

func TestARewordingCanBeSentOnceTheRewriteWasShown(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.draft("e", " Really?")
	s.rewrite(ids[1], "Remove the change?")
	s.press("enter")
	s.see("changed, so nothing was sent")
	s.press("enter")
	s.titled(title(1) + " Really?")
}

func TestALongPasteIsSentWhole(t *testing.T) {
	s, ids := reviewing(t, 1)
	text := "the log:" + strings.Repeat("\nat\tlogin.go", 12000)
	s.press("r")
	s.check(s.terminal.Paste(text))
	s.see("12001 lines")
	s.press("enter")
	s.hasAnswers(ids[1], text)
}

func TestTheFirstWorkspaceCanBeMade(t *testing.T) {
	s := newScene(t)
	s.ws("delete", "login", "--yes")
	s.run("git-ws")
	s.see("no workspace yet")
	s.press("enter", "enter")
	s.enter("c", "A first subject")
	s.see("Queued", "A first subject")
	s.titled("A first subject")
}

func TestOneKeyTooManyRaisesNothingOnAFact(t *testing.T) {
	s, ids := reviewing(t, 1)
	fact := s.tell("It is old", "")
	s.see("It is old")
	s.press("y", "y")
	s.see("> yes")
	s.holds(ids[1], fact)
	s.check(s.terminal.Type(", so replace it\r"))
	s.titled("yes, so replace it")
}

func TestAnEditElsewhereShowsWhenTheUserIsBack(t *testing.T) {
	s, _ := reviewing(t, 2)
	s.see("step10(changed)")
	s.Write("login.go", "first()\n"+s.Read("login.go"))
	s.check(s.terminal.Type(ansi.Focus))
	s.see("moved to login.go:11")

	s.Write("login.go", "second()\n"+s.Read("login.go"))
	s.press("f")
	s.see("moved to login.go:22")
}

func TestTheDemoOpensTheUI(t *testing.T) {
	s := newScene(t)
	s.run("git-ws", "demo")
	s.see("the writer is a script")
	s.press("y")
	s.see("Finished", "password")
	s.press("q")
	if state := s.ends(); !state.Success() {
		t.Errorf("it ended with %s", state)
	}
}

func TestOddFileNames(t *testing.T) {
	for name, shown := range map[string]string{"日本 語.txt": "日本 語.txt", "a [1].md": "a [1].md", "-x.go": "-x.go", "b\x1b[2J": `b\x1b[2J`} {
		t.Run(shown, func(t *testing.T) {
			s := newScene(t)
			s.Write(name, "first\nsecond\n")
			s.Commit("Add it")
			s.write(prompt.QuestionTool, args{"label": "Odd?", "note": "why :: it is odd", "file": name, "line": 2, "revspec": "HEAD^!"})
			s.useEditor(`test -f "$2" && echo edited >> "$2"`)
			s.open()
			s.see("Odd?", shown+":2")
			s.press("d")
			s.see(shown, "added +2")
			s.enter("c", "Why this name?")
			if at := s.titled("Why this name?").Places[0]; at.Path != name || at.Line != 2 {
				t.Errorf("it was raised at %+v", at)
			}
			s.press("enter")
			s.until("the editor", func(tuitest.Screen) bool { return strings.Contains(s.Read(name), "edited") })
		})
	}
}
