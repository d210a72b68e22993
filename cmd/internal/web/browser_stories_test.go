//go:build unix

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
)

// TestInChromium plays each story in a tab of its own.
func TestInChromium(t *testing.T) {
	gittest.Isolate(t)
	browser := startChromium(t)
	for name, story := range map[string]func(*browsing){
		"a review by keys":            (*browsing).reviewByKeys,
		"a review by buttons":         (*browsing).reviewByButtons,
		"writes arrive while typing":  (*browsing).writesArrive,
		"unseen words are not agreed": (*browsing).unseenWords,
		"accepting from a teammate":   (*browsing).accepting,
		"part of a proposal":          (*browsing).proposing,
		"shared state and fields":     (*browsing).sharingAndProposingFields,
		"a draft outlives the server": (*browsing).draftOutlivesServer,
		"options, sides and rules":    (*browsing).optionsSidesAndRules,
		"a long request":              (*browsing).longRequest,
		"a tour":                      (*browsing).touring,
		"the walk":                    (*browsing).walking,
		"keys that come too early":    (*browsing).tooEarly,
		"the newest words":            (*browsing).newestWords,
		"plain receipts":              (*browsing).plainReceipts,
		"searching":                   (*browsing).searching,
		"typing on after a click":     (*browsing).typingOn,
		"keeping drafts":              (*browsing).keepingDrafts,
		"a crowded window":            (*browsing).crowded,
		"setting fields":              (*browsing).settingFields,
		"moving cards":                (*browsing).movingCards,
		"between people":              (*browsing).betweenPeople,
		"opening on the review":       (*browsing).openingOnTheReview,
		"two writers":                 (*browsing).twoWriters,
		"running writers":             (*browsing).running,
		"hostile text in the page":    (*browsing).hostilePage,
		"hostile text in the export":  (*browsing).hostileExport,
	} {
		t.Run(name, func(t *testing.T) { story(newBrowsing(browser, t)) })
	}
}

// controls are one way of working the page.
type controls struct {
	yes, no, toFirst func()
	reply            func(text string)
}

func (s *browsing) reviewByKeys() {
	s.review(controls{
		yes: func() { s.press("y") }, no: func() { s.press("n") }, toFirst: func() { s.press("g") },
		reply: func(text string) { s.press("r" + text + kb.Enter) },
	})
}

// reviewByButtons is on a phone's screen, where there is nothing else.
func (s *browsing) reviewByButtons() {
	s.review(controls{
		yes: func() { s.click(".acts button", "Yes") }, no: func() { s.click(".acts button", "No") },
		toFirst: func() {
			s.click("#show-rows", "Outline")
			s.click("#rows .title", "Keep change 1?")
		},
		reply: func(text string) {
			s.click(".acts button", "Reply")
			s.press(text)
			s.click("#composer button", "Send")
		},
	}, chromedp.EmulateViewport(390, 780))
}

func (s *browsing) review(user controls, setUp ...chromedp.Action[chromedp.Void]) {
	ids := s.ask(6)
	s.open()
	s.do(setUp...)
	s.isOn(ids[0])
	s.see(".place .line", "step10(changed)")
	s.until(`Math.abs($("#pane").getBoundingClientRect().right - innerWidth) < 1`) // It fills the screen, and no more.
	s.acting(user.yes)
	s.hears("me: yes")
	s.work(ids[0])
	s.isListedAs(ids[0], review.Working)
	s.until(`$("#header a")?.textContent === "Keep change 1?"`)

	// The user goes on down the list while the writer is on the first answer.
	for _, id := range ids[1:5] {
		s.isOn(id)
		s.acting(user.no)
		s.isListedAs(id, review.Todo)
		s.hasAnswers(id, "no")
	}
	s.isOn(ids[5])
	s.acting(func() { user.reply("only half") })
	s.finish(ids[0], "Kept.")
	s.hears("me: only half")
	for _, id := range ids[1:] {
		s.work(id)
		s.finish(id, "Undone.")
	}

	s.isListedAs(ids[5], review.Closing)
	user.toFirst()
	s.see(".entry", "Kept.")
	for _, id := range ids {
		s.isOn(id)
		s.acting(user.yes)
		s.isListedAs(id, review.Done)
	}
	s.see("#header", "Nothing waits on you")
}

func (s *browsing) writesArrive() {
	ids := s.ask(3)
	s.open()
	s.press(kb.ArrowDown)
	s.isOn(ids[1])
	s.press("rper dress" + strings.Repeat(kb.ArrowLeft, len("dress")))

	s.repo.Git("ws", "drop", ids[0])
	s.repo.Git("ws", "priority", ids[1], "A")
	s.call(prompt.FactTool, mcpclient.Args{"label": "It is rate-limited"})
	s.see("#rows", "It is rate-limited")
	s.see(".frame .priority", "A")
	s.until(`!$("#row-" + a)`, ids[0])
	s.isOn(ids[1])
	s.press("ad")
	s.hasDraft("per address")

	s.do(chromedp.Reload())
	s.isOn(ids[1])
	s.see("#composer label", "Answer · Keep change 2?")
	s.hasDraft("per address")
	s.acting(func() { s.press(kb.Enter) })
	s.hasAnswers(ids[1], "per address")
}

func (s *browsing) optionsSidesAndRules() {
	id := string(s.call(prompt.QuestionTool, mcpclient.Args{
		"label": "Which step?", "note": "why :: both work", "options": []string{"The old one", "The new one"},
		"file": "login.go", "line": 10, "revspec": "main...HEAD",
	}).ID())
	s.open()
	s.until(`$("#pane").innerText.split(a).length === 2`, "The new one")

	const isPaired = `$(".line.removed")?.offsetTop === $(".line.added")?.offsetTop`
	s.press("d")
	s.until(`$(".frame[data-view=diff]") && !(` + isPaired + `)`)
	s.see(".talk .options", "The new one")
	s.press("|")
	s.until(isPaired)

	s.press("B")
	s.until(`$("#shown[aria-busy=false] .rules")`)
	s.click(".rules button", "Add a rule")
	s.acting(func() { s.press("^WebFetch" + kb.Enter) })
	s.see(".rule code", "^WebFetch")
	s.click(".rule button", "Words")
	s.acting(func() { s.press("ask me" + kb.Enter) })
	s.see(".rule", "^WebFetch ask me")

	s.press("q")
	s.until(`$("#shown[aria-busy=false] .frame[data-view=thread]")`)
	s.acting(func() { s.click(".options li", "The new one") })
	s.hears("The new one")
	s.isListedAs(id, review.Todo)
}

func (s *browsing) unseenWords() {
	ids := s.ask(2)
	s.open()
	s.press("rgo ahead")
	s.rewrite(ids[0], "Delete every account?")
	s.see(".frame h2", "Delete every account?")
	s.press(kb.Enter)
	s.see("#refusal", "nothing was sent")
	s.logged("409")
	s.see("#composer label", "Answer · Delete every account?")
	s.hasDraft("go ahead")
	s.hasAnswers(ids[0])

	// Now that they have been shown, sending again is meant for the new words.
	s.acting(func() { s.press(kb.Enter) })
	s.hasAnswers(ids[0], "go ahead")

	// A key is held back too. In the diff that is for as long as it takes, since the words are not all there.
	s.isOn(ids[1])
	s.press("d")
	s.until(`$("#shown[aria-busy=false] .frame[data-view=diff]")`)
	s.rewrite(ids[1], "Delete every backup?")
	s.see(".news", "has changed")
	s.press(kb.ArrowLeft + "y")
	s.see("#said.failed", "Nothing was sent")
	s.until(`$(".frame[data-view=thread]")`)
	s.hasAnswers(ids[1])
}

func (s *browsing) accepting() {
	s.open()
	s.repo.Git("remote", "add", "origin", gittest.New(s.t, "--bare").Dir)
	s.repo.Git("ws", "push")
	bo := gittest.New(s.t)
	bo.Git("config", "user.name", "Bo")
	bo.Git("config", "user.email", "bo@example.org")
	bo.Git("remote", "add", "origin", s.repo.Git("remote", "get-url", "origin"))
	for _, command := range [][]string{{"pull"}, {"raise", "Rotate the keys"}, {"goal", "Ship on Friday"}, {"push"}} {
		bo.Git(append([]string{"ws"}, command...)...)
	}
	s.repo.Git("ws", "pull")

	s.see("#shown[aria-busy=false] .frame h2", "Rotate the keys")
	s.see("#rows", "from a teammate")
	s.see(".pulled", "Ship on Friday")
	if listing := s.call(prompt.ListTool, nil).Text; strings.Contains(listing, "Rotate") || strings.Contains(listing, "Friday") {
		s.t.Fatalf("the writer is shown what was not accepted:\n%s", listing)
	}
	s.acting(func() { s.press("A") })
	s.hears("Rotate the keys")
	s.until(`!$("#rows").textContent.includes("from a teammate")`)
	s.acting(func() { s.click(".pulled button", "Accept") })
	s.until(`!$(".pulled")`)
	s.hears("Ship on Friday")
}

func (s *browsing) proposing() {
	id := string(s.call(prompt.ProposeTool, mcpclient.Args{"label": "Check first?", "note": "why :: it is safer", "actions": []mcpclient.Args{
		{"action": "create", "file": "AGENTS.md", "text": "Never ask.\n"},
		{"action": "create", "file": "check.go", "text": "check()\n"},
		{"action": "edit", "file": "login.go", "old": "step1()", "new": "check()"},
	}}).ID())
	s.open()
	s.isOn(id)
	s.see(".file .warning", "instructs agents")
	s.press("i")
	s.see(".acts button", "Apply 2 of 3")

	// The ticks and the note outlast a redraw, and the note's letters are not acts.
	s.press("Nno new")
	s.repo.Git("ws", "priority", id, "A")
	s.see(".frame .priority", "A")
	s.press(" rules, thank you" + kb.Enter)
	s.see(".acts button", "Apply 2 of 3")

	// Where the diff is not on screen, y only shows it.
	s.press("H")
	s.until(`$("#shown[aria-busy=false] .frame[data-view=history]")`)
	s.press("y")
	s.see("#said", "Nothing is decided yet")
	s.hasAnswers(id)

	s.acting(func() { s.press("y") })
	s.hears("no new rules, thank you")
	if status := s.repo.Git("status", "--short"); strings.Contains(status, "AGENTS.md") || !strings.Contains(status, "check.go") || !strings.Contains(status, "login.go") {
		s.t.Fatalf("want check.go and login.go changed:\n%s", status)
	}

	s.click("#rows .title", "A Check first?")
	s.see(".acts button", "Revert")
	s.press("U")
	s.see("#question", "Put the files back")
	s.acting(func() { s.press("y") })
	if status := s.repo.Git("status", "--short"); status != "" {
		s.t.Fatalf("still changed after the revert:\n%s", status)
	}
}
