//go:build unix

package emacs_test

import "testing"

func TestTheKeysThatTidy(t *testing.T) {
	repo := workspace(t)
	repo.Git("ws", "field", "add", "size", "text")
	ask(t, repo, "Lock it?", "--note", "why :: guesses")
	e := start(t, repo.Dir, "-f", "git-ws")
	e.see("why  guesses")
	e.write(",A\r")
	e.see("[#A] Lock it?")
	e.write("=size\rsmall\r")
	e.see("size=small")
	e.press("m")
	e.see("Later", "Lock it?")
	e.press("u")
	e.see("Asked", "Lock it?")
	e.write("NNo\r")
	e.send("too harsh")
	e.see("Queued", "Lock it?")

	e.press("G ctrl+p tab")
	e.search("Ada Example: ")
	e.press("k y")
	e.see("dropped")
	if all := headings(t, repo); len(all) != 1 || len(all[0].Thread) != 0 {
		t.Fatalf("more or less than the answer was dropped: %+v", all)
	}
	e.press("w")
	e.send("Ship it")
	e.see("Goal", "Ship it")
	e.write("cFor people")
	e.press("ctrl+c ctrl+k ctrl+o")
	e.write("For\t\r\x03\x14everyone\t\r")
	e.send(" only")
	e.see("* Note", "For people only")

	repo.Git("ws", "new", "other")
	e.see("Workspace  other")
	e.write("Plogin\r")
	e.see("Workspace  login")
}

func TestFinishedWorkIsReadAndSettledInItsDiff(t *testing.T) {
	repo := workspace(t)
	repo.Git("ws", "raise", "Say what it is", "--at", "login.txt:1")
	id := string(headings(t, repo)[0].ID)
	repo.Git("ws", "act", id, "work")
	repo.Write("login.txt", "// It logs in.\n"+login)
	finish(repo, id)
	e := start(t, repo.Dir, "-f", "git-ws")
	e.see("Yes, it is done")
	e.press("d")
	e.see("The work")
	e.press("s")
	e.see("Since it was asked")
	e.search("It logs in")
	e.press("enter")
	e.see("┃ Finished Say what it is")
	e.eval(`(progn (pop-to-buffer (git-ws-session-buffer-name git-ws-session "git-ws diff")) nil)`)
	e.press("y")
	e.see("ws:0")
	if state := headings(t, repo)[0].State; state != "DONE" {
		t.Errorf("it is %s", state)
	}
}
