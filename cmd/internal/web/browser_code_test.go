//go:build unix

package web_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
)

func TestCodeInChromium(t *testing.T) {
	gittest.Isolate(t)
	browser := startChromium(t)
	for name, story := range map[string]func(*browsing){
		"picking lines of a diff":       (*browsing).pickingLines,
		"code that moves or is absent":  (*browsing).movingCode,
		"asking why, and finishing":     (*browsing).askingWhyAndFinishing,
		"answering a pull request":      (*browsing).answeringAPullRequest,
		"reading checks":                (*browsing).readingChecks,
		"reading a change":              (*browsing).readingAChange,
		"threads in the diff":           (*browsing).threadsInTheDiff,
		"the work, read-only":           (*browsing).readingWorkReadOnly,
		"a diff that moves":             (*browsing).movingDiff,
		"ticks in the draft":            (*browsing).ticksInTheDraft,
		"a proposal that is on its way": (*browsing).proposalOnItsWay,
		"a plan":                        (*browsing).planning,
		"searching a diff":              (*browsing).searchingADiff,
	} {
		t.Run(name, func(t *testing.T) { story(newBrowsing(browser, t)) })
	}
}

// pick clicks the line that has a text, with Shift if it extends the selection.
func (s *browsing) pick(text string, extend bool) {
	s.t.Helper()
	s.until(`$("#shown[aria-busy=false]") && $$(".line").find((line) => line.querySelector("code").textContent === a)
		?.dispatchEvent(new MouseEvent("click", {bubbles: true, shiftKey: b === "true"}))`, text, fmt.Sprint(extend))
}

// showDiff opens a heading's diff by its address.
func (s *browsing) showDiff(id, query string) {
	s.t.Helper()
	s.holds(`(window.before = $(".frame"), location.hash = a + "/diff?" + b)`, id, query)
	s.until(`$("#shown[aria-busy=false] .frame[data-view=diff]") && $(".frame") !== window.before`)
}

// raises types a subject on what is picked, and checks its places.
func (s *browsing) raises(want ...string) {
	s.t.Helper()
	s.press("cWhy?")
	s.sendsSubject(want...)
}

func (s *browsing) sendsSubject(want ...string) {
	s.t.Helper()
	s.hasDraft("Why?")
	s.acting(func() { s.press(kb.Enter) })
	var subject view.Heading
	s.check(json.Unmarshal([]byte(s.repo.Git("ws", "show", "--json", string(s.workspaceAt("refs/workspaces/login").InState(review.Todo)[0].ID()))), &subject))
	s.repo.Git("ws", "settle", string(subject.ID))
	var got []string
	for _, at := range subject.Places {
		got = append(got, review.Place{Path: at.Path, Line: at.Line, EndLine: at.EndLine, Side: at.Side}.WithSide()+" "+strings.Join(at.Quote, " "))
	}
	if !slices.Equal(got, want) {
		s.t.Fatalf("the subject is on %q, want %q", got, want)
	}
}

func (s *browsing) pickingLines() {
	s.repo.Write("login.go", strings.Replace(s.repo.Read("login.go"), "step11()", "step11(too)", 1))
	s.repo.Commit("Change one more")
	id := s.ask(1)[0]
	s.open()
	s.showDiff(id, "")
	s.see(".line.picked", "step10(changed)")
	s.pick("step10(changed)", false)
	s.raises("login.go:10 step10(changed)")

	s.showDiff(id, "")
	s.press("|")
	s.until(`$(".paired")`)
	s.pick("step10()", false)
	s.pick("step11()", true)
	s.raises("login.go:10-11 (old) step10() step11()")

	// With the field open, and across two hunks.
	s.showDiff(id, "")
	s.pick("step23()", false)
	s.press("cWhy?")
	s.hasDraft("Why?")
	s.pick("step27()", true)
	s.see("#composer label", "login.go:23-27")
	s.sendsSubject("login.go:23 step23()", "login.go:27 step27()")

	// A draft keeps its place in another diff, where the same line is other code.
	s.showDiff(id, "")
	s.pick("step20(changed)", false)
	s.press("cWhy?" + kb.Escape)
	s.until(`!$("#drafts").hidden && $("#composer").hidden`)
	s.repo.Write("login.go", strings.Replace(s.repo.Read("login.go"), "step20(changed)", "step20(again)", 1))
	s.showDiff(id, "reach=since")
	s.pick("step20(again)", false)
	s.press("c")
	s.hasDraft("")
	s.press(kb.Escape)
	s.click("#drafts summary", "Drafts")
	s.click("#drafts button", "New subject at login.go:20")
	s.sendsSubject("login.go:20 step20(changed)")

	s.showDiff(id, "reach=since")
	s.pick("step20(changed)", false)
	s.raises("login.go:20 (old) step20(changed)")
}

func (s *browsing) movingCode() {
	edited := strings.Replace(s.repo.Read("login.go"), "step35()", "step35(uncommitted)", 1)
	s.repo.Write("login.go", edited)
	s.open()
	s.showDiff("", "")
	s.repo.Write("login.go", strings.Repeat("inserted()\n", 5)+edited)
	s.pick("step35(uncommitted)", false)
	s.raises("login.go:40 step35(uncommitted)")

	id := string(s.call(prompt.ProposeTool, mcpclient.Args{"label": "Check first?", "note": "why :: it is safer", "actions": []mcpclient.Args{
		{"action": "edit", "file": "login.go", "old": "step1()", "new": "check()"},
	}}).ID())
	s.showDiff(id, "")
	s.pick("check()", false)
	s.raises("login.go:6 (proposed) check()")
	s.holds(`location.hash = $$("#rows > li").findLast((row) => row.textContent.includes("login.go:6")).id.slice("row-".length)`)
	s.see(".place .drift", "as proposed")

	// An excerpt whose commit is no longer in the clone.
	id = s.ask(1)[0]
	s.repo.Git("commit", "--amend", "--message", "Reworded")
	s.repo.Git("reflog", "expire", "--expire=now", "--all")
	s.repo.Git("prune")
	s.click("#rows .title", "Keep change 1?")
	s.isOn(id)
	s.pick("step10()", false)
	s.raises("login.go:10 (old) step10()")
}

func (s *browsing) searchingADiff() {
	s.repo.Write("other.go", "one(needle)\nNEEDLE.two()\n")
	s.repo.Commit("Add another file")
	id := s.ask(1)[0]
	s.open()
	s.showDiff(id, "reach=change")
	s.press("/needle" + kb.Enter + "n")
	s.see("#found", "2 of 2")
	s.see(".line.picked", "NEEDLE.two()")
	s.press("N")
	s.see(".line.picked", "one(needle)")
	s.press("y")
	s.see("#said", "about another file")
	s.press("/haystack" + kb.Enter + "n")
	s.see("#found", "No match.")
	s.press(kb.Escape)
	s.until(`$("#shown[aria-busy=false] .frame[data-view=diff]") && $("#found").hidden`)
	s.hasAnswers(id)
}
