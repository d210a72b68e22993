//go:build unix

package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func (s *browsing) openingOnTheReview() {
	openers := s.t.TempDir()
	for _, name := range []string{"xdg-open", "open"} {
		s.check(os.WriteFile(filepath.Join(openers, name), []byte("#!/bin/sh\n"), 0o700))
	}
	s.repo.Write("new.go", "brandNew()\n")
	server := exec.Command("git-ws", "review", "--web")
	server.Env = append(os.Environ(), "PATH="+openers+string(os.PathListSeparator)+os.Getenv("PATH"))
	s.serve(server)
	s.see("#shown", "step10(changed)")
	s.see("#shown", "brandNew()")
}

// readReview opens the change under review from the header.
func (s *browsing) readReview() {
	s.t.Helper()
	s.click("#header button", "Read the change")
	s.until(`$("#shown[aria-busy=false] .file-rows > *")`)
}

// isReading waits until a file is the one that the list marks, and has the cursor.
func (s *browsing) isReading(name string) {
	s.t.Helper()
	s.until(`$(".file-rows [aria-current] b")?.textContent === a && $(".file:has(.picked) .where")?.textContent.endsWith(a) && !$("[aria-busy=true]")`, name)
}

func (s *browsing) readingAChange() {
	for i := range 30 {
		s.repo.Write(fmt.Sprintf("more/file%02d.txt", i), strings.Repeat(fmt.Sprintf("line of %d\n", i), 30))
	}
	s.repo.Write("go.sum", "generated()\n")
	s.repo.Commit("Add more\n\nIt is <needed>.")
	s.open()
	s.readReview()
	s.see(".progress", "0 of 32 files viewed")
	s.see(".file", "A generated file, folded")
	s.until(`$(".file:last-child .lines").children.length === 0`)
	s.press("X")
	s.see(".line", "generated()")
	s.acting(func() { s.press("x") })
	s.isReading("login.go")
	s.press("fe")
	s.see(".line", "step1()")
	s.acting(func() { s.press("x") })
	s.isReading("file00.txt")
	s.see(".progress", "2 of 32")

	// A file that changes opens on what is new.
	s.repo.Write("login.go", strings.Replace(s.repo.Read("login.go"), "step35()", "step35(later)", 1))
	s.see(".progress", "1 of 32")
	s.press("[")
	s.see(".line.added", "step35(later)")
	s.until(`!$(".stack").textContent.includes("step10(changed)")`)
	s.press("s")
	s.see(".line.added", "step10(changed)")

	// The position outlasts the view, and Back.
	s.holds(`$(".file-rows [aria-current]").focus()`)
	s.press(kb.ArrowDown)
	s.isReading("file00.txt")
	s.press("/file 29" + kb.Enter)
	s.isReading("file29.txt")
	s.press("fq")
	s.until(`$("#shown[aria-busy=false] .frame[data-view=thread]")`)
	s.holds(`history.back()`)
	s.isReading("file29.txt")

	s.press(">>")
	s.see(".commit", "It is <needed>.")
	s.see(".steps summary", "Commit 2 of 2")
	s.press(">>")
	s.see(".steps summary", "Whole change")

	s.repo.Git("ws", "viewed", "more", "go.sum")
	s.press("_")
	s.see(".progress", "31 of 32")
	s.click(".file-rows > *", "login.go")
	s.isReading("login.go")
	s.acting(func() { s.press("x") })
	s.click(".all-viewed button", "Approve")
	s.see("#confirm[open]", "Approve the change")
	s.acting(func() { s.press("y") })
	s.repo.Write("late.txt", "new\n")
	s.see(".approval", "changed since")
}

func (s *browsing) threadsInTheDiff() {
	ids := s.ask(2)
	s.open()
	s.readReview()
	s.press("y")
	s.see("#said", "does nothing here")
	s.press("}}")
	s.see(".talk.picked", "Keep change 2?")
	s.press("rit is fine")
	s.acting(func() { s.press(kb.Enter) })
	s.see(".talk.picked .entry", "it is fine")
	s.hasAnswers(ids[1], "it is fine")
	s.press("{")
	s.see(".talk.picked", "Keep change 1?")
	s.acting(func() { s.press("n") })
	s.hasAnswers(ids[0], "no")

	s.acting(func() { s.press("z") })
	s.pick("step30(changed)", false)
	s.press("cSplit this")
	s.acting(func() { s.press(kb.Enter) })
	s.see(".line.picked + .talk", "held")
	s.press("E, please")
	s.acting(func() { s.press(kb.Enter) })
	s.see(".talk", "Split this, please")
	s.press("D")
	s.see("#confirm[open]", "Drop")
	s.acting(func() { s.press("y") })
	s.until(`$$(".talk").length === 2`)

	// A thread that has been scrolled away is not answered.
	s.press("g}")
	s.see(".talk.picked", "Keep change 1?")
	s.holds(`$(".body").scrollTop = 1e6`)
	s.press("y")
	s.see("#said", "does nothing here")
	s.hasAnswers(ids[0], "no")
}

func (s *browsing) movingDiff() {
	s.repo.Git("config", "ws.reactionTime", never)
	s.open()
	s.readReview()
	s.press("ffff")
	s.see(".line.picked", "step40()")
	const top = `Math.round($(".line.picked").getBoundingClientRect().top)`
	before := evaluate[int](s.tab, top)
	s.repo.Write("a.txt", strings.Repeat("above\n", 50))
	s.repo.Write("login.go", "inserted()\n"+s.repo.Read("login.go"))
	s.repo.Commit("Insert")
	s.see(".line.added", "inserted()")
	s.see(".line.added", "above")
	if after := evaluate[int](s.tab, top); after < before-1 || after > before+1 {
		s.t.Errorf("the line that was being read has moved from %d to %d", before, after)
	}
	s.refuses("x", "was not marked")
}

func (s *browsing) ticksInTheDraft() {
	id := s.propose("", "a.go", "b.go")
	s.open()
	s.isOn(id)
	s.press("iNnot the first" + kb.Enter)
	s.await("the draft to have the text and the ticks", func() bool {
		request, err := os.ReadFile(s.repo.Path(".git/ws/workspaces/login/drafts/reply-" + id + ".json"))
		return err == nil && strings.Contains(string(request), "b.go") && slices.Contains(s.drafts(), "not the first")
	})
	s.tab = s.openTab(s.address)
	s.see(".acts button", "Apply 1 of 2")
	s.acting(func() { s.press("y") })
	s.await("the draft to go", func() bool { return len(s.drafts()) == 0 })
}

// proposalOnItsWay finds a diff's files with their names alone, as they are until their lines come.
func (s *browsing) proposalOnItsWay() {
	id := s.propose("", "a.go")
	s.open()
	s.isOn(id)
	s.press("d")
	s.until(`$(".reading .line.added") && !$("[aria-busy=true]")`)
	s.holds(`delete $(".reading .file").dataset.has`)
	s.refuses("y", "only just come on screen")
}

func (s *browsing) readingWorkReadOnly() {
	id := s.ask(1)[0]
	s.repo.Git("ws", "yes", id)
	s.work(id)
	s.repo.Write("done.go", "theWork()\n")
	s.finish(id, "It is done.")
	s.serve(exec.Command("git-ws", "web", "--read-only"))
	s.see(".file", "theWork()")
	s.press("d")
	s.see(".scopes [aria-pressed=true]", "The work")
	s.see(".lines", "theWork()")
	s.press("s")
	s.see(".label", "as asked")
	s.press("s")
	s.see(".scopes [aria-pressed=true]", "Today")
	s.see(".talk", "It is done.")
	s.press("+")
	s.see(".line", "step1()")
	s.lacks("[data-offer], .viewed")
}
