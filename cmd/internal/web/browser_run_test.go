//go:build unix

package web_test

import (
	"encoding/json"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/run/runtest"
)

func (s *browsing) raiseFor(writer, script string) string {
	s.t.Helper()
	var raised struct{ ID string }
	s.check(json.Unmarshal([]byte(s.repo.Git("ws", "raise", "--json", "--for", writer, script)), &raised))
	return raised.ID
}

func (s *browsing) running() {
	ada := runtest.Writer(s.t, s.repo, "ada")
	runtest.Writer(s.t, s.repo, "bo", "-no-login")
	s.repo.Git("config", "ws.writer.ada.description", "Writes <b>tests</b>")
	id := s.raiseFor("bo", "say <img src=x> first; await go; think Hmm; edit notes.txt; permit make deploy")
	s.open()
	s.isOn(id)

	// Assigning it to a writer that is not running offers to start that one.
	s.press("@")
	s.acting(func() { s.click("[data-action=assign] button", "ada") })
	s.see("#rows", "for ada")
	s.click("#offers button", "Start ada")
	s.see("#said", "ada is running")
	s.press("O")
	s.see("#output", "<img src=x> first")
	s.see("[data-writer=ada] a", "await go")
	s.see("[data-writer=ada]", "Writes <b>tests</b>")
	ada.Open("go")
	s.see("#output [data-kind=thinking]", "Hmm")

	s.see(".request .call", "notes.txt")
	s.until(`$(".request [data-mark='+']") && document.title.startsWith("(1)")`)
	s.acting(func() { s.click(".request button", "Permit") })
	s.see(".request .call", "Bash(make deploy)")
	if s.repo.Read("notes.txt") == "" {
		s.t.Error("the allowed edit was not made")
	}
	s.see("#output [data-outcome=prompted]", "prompted")
	s.until(`!$(".request button").disabled`)
	s.press("Yy")
	s.see("#said", "That key answers questions")
	s.acting(func() { s.press(kb.Tab + kb.Tab + kb.Enter) })
	s.see("#output [data-outcome=denied]", "denied")
	s.until(`!$(".request") && $$("#output .words").filter((e) => e.textContent === "Bash(make deploy)").length === 1`)
	s.see(".frame [data-state=REFINE]", "Asked")

	s.acting(func() { s.click("[data-writer=ada] button", "Stop") })
	s.see("[data-writer=ada]", "1 turn")
	s.acting(func() { s.press("rsay Once more" + kb.Enter) })
	s.click("#offers button", "Resume ada")
	ada.Await(runtest.Loaded, "")
	s.see("#output [data-kind=text]", "Once more")

	s.see("#said", "ada is running")
	s.acting(func() { s.click("[data-writer=bo] button", "Start") })
	s.see("[data-writer=bo] p.stuck", "log")
	s.see("#header .stuck", "log")

	// On a phone the writers take the heading's place, and a key does not answer what is out of sight.
	s.do(chromedp.EmulateViewport(390, 780))
	s.until(`!$("#pane").checkVisibility() && document.documentElement.scrollWidth === innerWidth`)
	s.press("y")
	s.see("#said", "Nothing was sent yet")
	s.see(".frame h2", "await go")
	s.hasAnswers(id, "say Once more")
}

func (s *browsing) longRequest() {
	ada := runtest.Writer(s.t, s.repo, "ada")
	s.raiseFor("ada", "permit echo "+strings.Repeat("word ", 3000))
	s.repo.Git("ws", "run", "ada", "--detach")
	s.open()
	s.click(".request button", "Permit")
	s.see("#question", "not scrolled to the end")
	s.click("#confirm button", "No")
	s.until(`!$("#confirm").open`)
	if answers := ada.Events(runtest.Answered); len(answers) > 0 {
		s.t.Fatalf("the agent got %v", answers)
	}
	s.holds(`$(".wanted").scrollTo(0, 1e6)`)
	s.acting(func() { s.click(".request button", "Permit") })
	ada.Await(runtest.Answered, "")
}

// holdStop keeps the page's request to stop a writer on its way, until the test lets it go.
const holdStop = `((send) => (window.fetch = async (url, options) => {
	if (options?.body.includes('"stop"')) await new Promise((letGo) => (window.letGo = letGo));
	return send(url, options);
}))(window.fetch)`

func (s *browsing) twoWriters() {
	ada := runtest.Writer(s.t, s.repo, "ada")
	runtest.Writer(s.t, s.repo, "bo")
	s.repo.Git("config", "ws.writer.cy.command", "no-such-program")
	s.repo.Git("ws", "run", "ada", "--detach")
	s.repo.Git("ws", "run", "bo", "--detach")
	s.open()
	s.press("Ocpermit make one; permit make two")
	s.see("#assignee", "ada")
	s.holds(`$("#assignee").value = "ada", $("#assignee").dispatchEvent(new Event("input"))`)
	s.acting(func() { s.press(kb.Enter) })
	if writer := s.workspaceAt("refs/workspaces/login").Headings()[0].For(); writer != "ada" {
		s.t.Fatalf("the subject is for %q, want ada", writer)
	}

	s.see(".request", "make one")
	s.press("!")
	s.acting(func() { s.click(".request button", "Permit") })
	s.see(".request", "make two")
	s.until(`$("#now").checked`)

	// A request shows in the other workspaces too.
	home := s.tab
	s.repo.Git("ws", "new", "other")
	s.repo.Git("ws", "switch", "login")
	s.tab = s.openTab(s.address + "?w=other")
	s.see(".tally", "1 permission request")
	s.until(`document.title.startsWith("(1) other") && !$("#header").textContent.includes("Nothing waits")`)
	s.leave()
	s.tab = home

	s.holds(holdStop)
	s.click("[data-writer=bo] button", "Stop")
	s.see("#said", "Stopping bo…")
	s.acting(func() { s.click(".request button", "Deny") })
	ada.AwaitNth(2, runtest.Answered, "")
	s.holds(`window.letGo()`)
	s.see("#said", "bo has stopped")

	s.click("[data-writer=cy] button", "Start")
	s.see("#said.failed", "no-such-program")
	s.logged("Failed to load")
}
