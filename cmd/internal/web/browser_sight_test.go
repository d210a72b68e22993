//go:build unix

package web_test

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review"
	"git-ws/review/prompt"
)

// never is a ws.reactionTime that does not pass, however slow the machine is.
const never = "3600000"

// propose has the writer offer some new files, on a new question unless it names one.
func (s *browsing) propose(id string, files ...string) string {
	s.t.Helper()
	var actions []mcpclient.Args
	for _, file := range files {
		actions = append(actions, mcpclient.Args{"action": "create", "file": file, "text": "// " + file + "\n"})
	}
	args := mcpclient.Args{"label": "Check first?", "note": "why :: it is safer", "actions": actions}
	if id != "" {
		args["id"] = id
	}
	return string(s.call(prompt.ProposeTool, args).ID())
}

// refuses presses keys, and waits until the page has said why it sent nothing.
func (s *browsing) refuses(keys, why string) {
	s.t.Helper()
	s.holds(`$("#said").textContent = ""`)
	s.press(keys)
	s.see("#said.failed", why)
}

func (s *browsing) walking() {
	ids := s.ask(3)
	s.open()
	s.acting(func() { s.press("m") })
	s.isOn(ids[1])
	s.acting(func() { s.press("y") })
	s.isOn(ids[2])
	s.acting(func() { s.press("u") })
	s.isOn(ids[1])
	s.acting(func() { s.press("n") })
	s.hasAnswers(ids[0])
	s.hasAnswers(ids[1], "no")

	s.isOn(ids[2])
	s.holds(`history.back()`)
	s.isOn(ids[1])
	s.holds(`history.forward()`)
	s.isOn(ids[2])

	// The new subject is open, and in its menu no letter is an act.
	s.acting(func() { s.press("cAdd a test" + kb.Enter) })
	s.see(".frame h2", "Add a test")
	s.press(",n")
	s.until(`document.activeElement.textContent === "none"`)
	s.acting(func() { s.press("a") })
	s.see(".frame h2", "A Add a test")
	s.lacks(".entry")

	s.press("f")
	s.isOn(ids[2])
	s.acting(func() { s.press("y") })
	s.see(".all-done", "Nothing waits on you")
	s.press("y")
	s.see("#said", "does nothing here")
	s.hasAnswers(ids[2], "yes")
	s.isOn(s.ask(1)[0])

	s.repo.Git("ws", "rename", "login", "sign-in")
	s.until(`location.search === "?w=sign-in" && document.title.includes("sign-in")`)
	s.acting(func() { s.press("y") })
}

func (s *browsing) tooEarly() {
	s.repo.Git("config", "ws.reactionTime", never)
	ids := s.ask(2)
	proposal := s.propose("", "check.go")
	fact := string(s.call(prompt.FactTool, mcpclient.Args{"label": "It is old"}).ID())
	s.open()

	// Two keys in one go: the second comes before the next question is drawn.
	s.holds(`["y", "n"].map((key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))`)
	s.see("#said.failed", "only just come on screen")
	s.isOn(ids[1])
	s.rewrite(ids[1], "Delete every account?")
	s.see(".news", "has just changed")
	s.refuses("y", "only just come on screen")
	s.hasAnswers(ids[1])

	s.press("f")
	s.isOn(proposal)
	s.refuses("y", "only just come on screen")
	s.hasAnswers(proposal)

	s.repo.Git("ws", "drop", ids[1], proposal)
	s.press("f")
	s.isOn(fact)
	s.press("y")
	s.hasDraft("yes")
	s.acting(func() { s.press(kb.Escape + "t") })
	s.see(".all-done", "Nothing waits on you")
	late := s.ask(1)[0]
	s.isOn(late)
	s.refuses("y", "only just come on screen")
	s.hasAnswers(late)
}

const isInSight = `$(a) && $(a).getBoundingClientRect().top >= $(".body").getBoundingClientRect().top - 1 &&
	$(a).getBoundingClientRect().bottom <= $(".body").getBoundingClientRect().bottom + 1`

func (s *browsing) newestWords() {
	long := mcpclient.Args{"label": "Keep all this?", "note": "why :: it is new", "file": "login.go", "line": 1, "end_line": 40}
	id := string(s.call(prompt.QuestionTool, long).ID())
	s.repo.Git("ws", "yes", id)
	s.open()
	s.do(chromedp.EmulateViewport(1280, 500))
	s.work(id)
	s.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "refine", "result": "It breaks the logout."})
	s.see(".news", "has just changed")
	s.until(`$(".body").scrollTop > 0 && `+isInSight, ".entry.newest")
	s.do(chromedp.Reload())
	s.until(isInSight, ".entry.newest")

	// A replaced patch is said, and shown.
	id = s.propose("", "check.go")
	s.click("#rows .title", "Check first?")
	s.isOn(id)
	s.propose(id, "check.go", "deploy.sh")
	s.see(".news", "The writer has replaced the proposed change. New in it: deploy.sh.")
	s.until(isInSight, ".proposal .byline")

	// Settling it rejects it, with the note.
	s.press("Nnot on a Friday" + kb.Enter)
	s.see("#kept", "not on a Friday")
	s.acting(func() { s.press("t") })
	s.see("#said", "rejected")
	s.isListedAs(id, review.Done)
	if shown := s.repo.Git("ws", "show", id); !strings.Contains(shown, "not on a Friday") {
		s.t.Errorf("the note is lost:\n%s", shown)
	}
}

func (s *browsing) searching() {
	ids := s.ask(1)
	s.call(prompt.FactTool, mcpclient.Args{"label": "The `mutex` guards the map"})
	s.open()
	finds := func(words, titles string) {
		s.t.Helper()
		s.press("/" + words)
		s.until(`$$("#rows > :not([hidden]) .title").map((title) => title.textContent).join() === a && $("#no-match").hidden === (a !== "")`, titles)
		s.press(kb.Escape)
	}
	finds("login.go", "Keep change 1?")
	finds("map mutex", "The mutex guards the map")
	finds("nowhere", "")
	s.until(`$("#no-match").hidden`)
	s.hasAnswers(ids[0])
}

func (s *browsing) plainReceipts() {
	s.call(prompt.QuestionTool, mcpclient.Args{"label": "Keep the `mutex`?", "note": "why :: it is new"})
	s.open()
	for _, key := range []string{"y", "u"} {
		s.acting(func() { s.press(key) })
		if said := evaluate[string](s.tab, `$("#said").textContent`); !strings.Contains(said, "Keep the mutex?") || strings.Contains(said, "git ws") {
			s.t.Errorf("after %s the receipt is %q", key, said)
		}
	}
}
