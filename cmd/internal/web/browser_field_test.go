//go:build unix

package web_test

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/run/runtest"
)

// keeps waits until the server has exactly these drafts, in the order of their keys.
func (s *browsing) keeps(texts ...string) {
	s.t.Helper()
	s.await("the drafts to be "+strings.Join(texts, " | "), func() bool { return strings.Join(s.drafts(), " | ") == strings.Join(texts, " | ") })
}

func (s *browsing) typingOn() {
	ids := s.ask(3)
	s.open()
	s.press("rnot ")
	s.point(".point span", "it is new")
	s.press("yet, ")
	s.point("#now", "")
	s.press("try it")
	s.holds(`$("#draft").dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", keyCode: 229, bubbles: true}))`)
	s.hasDraft("not yet, try it")
	s.until(`$("#now").checked && document.body.ariaBusy === "false"`)
	s.hasAnswers(ids[0])

	// The field goes with the heading that shows, and the first text stays as its heading's draft.
	s.point("#rows .title", "Keep change 2?")
	s.see("#composer label", "Answer · Keep change 2?")
	s.hasDraft("")
	s.until(`$(".drafted").id === "row-" + a`, ids[0])
	s.press("if it is logged")
	s.acting(func() { s.point(".acts button", "Yes") })
	s.hasAnswers(ids[1], "yes")
	if shown := s.repo.Git("ws", "show", ids[1]); !strings.Contains(shown, "if it is logged") {
		s.t.Errorf("the text was left behind:\n%s", shown)
	}
	s.until(`$("#composer").hidden && !$("#now").checked`)
	s.keeps("not yet, try it")

	s.click("#rows .title", "Keep change 1?")
	s.see("#kept", "not yet, try it")
	s.click("#kept button", "Discard")
	s.keeps()
}

func (s *browsing) keepingDrafts() {
	ids := s.ask(2)
	s.open()

	// A subject keeps its code, whatever is open when it is sent.
	s.click(".line code", "step10(")
	s.press("cWhy this")
	s.see("#composer label", "at login.go:10")
	s.press(kb.Escape)
	s.click("#rows .title", "Keep change 2?")
	s.isOn(ids[1])
	s.keeps("Why this")
	s.do(chromedp.Reload())
	s.isOn(ids[1])
	s.click("#drafts summary", "Drafts (1)")
	s.until(`$("#drafts button").scrollWidth === $("#drafts button").clientWidth`) // All of it can be read.
	s.click("#drafts button", "New subject at login.go:10")
	s.acting(func() { s.press("?" + kb.Enter) })
	s.see(".frame h2", "Why this?")
	s.see(".place .where", "login.go:10")

	// A rewording that was begun on older words says so, and is refused once.
	s.click("#rows .title", "Keep change 1?")
	s.isOn(ids[0])
	s.press("e!" + kb.Escape)
	s.rewrite(ids[0], "Keep the log?")
	s.see(".frame h2", "Keep the log?")
	s.press("e")
	s.see("#composer .stale", "begun before")
	s.press(kb.Enter)
	s.see("#refusal", "nothing was sent")
	s.logged("409")
	s.click("#composer button", "Discard")
	s.keeps()

	// Neither of two tabs overwrites the other.
	first := s.tab
	s.press("r")
	s.tab = s.openTab(s.address + "#" + ids[0])
	s.isOn(ids[0])
	s.press("rone")
	s.keeps("one")
	first.press("two")
	s.keeps("one", "two")
}

func (s *browsing) draftOutlivesServer() {
	id := s.ask(1)[0]
	s.open()
	s.press("rhalf an")
	s.keeps("half an")
	s.stopServer()
	s.press(" ans")
	s.see("#said.failed", "has stopped")
	s.leave()

	s.open()
	s.keeps("half an ans")
	s.acting(func() { s.press("rwer" + kb.Enter) })
	s.hasAnswers(id, "half an answer")
	s.keeps()
}

// overlaps names the parts that something else is drawn over, once each has been scrolled to.
const overlaps = `$$("#draft, #composer button, #footer button, .acts > button, .tabs button, .request button, #cards button, #search, .body").filter((e) => {
	if (!e.checkVisibility()) return false;
	e.scrollIntoView({block: "center", inline: "center"});
	const box = e.getBoundingClientRect();
	return !e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}).map((e) => e.id || e.className || e.textContent)`

func (s *browsing) crowded() {
	runtest.Writer(s.t, s.repo, "ada")
	s.ask(1)
	s.raiseFor("ada", "permit echo "+strings.Repeat("word ", 600))
	s.repo.Git("ws", "run", "ada", "--detach")
	s.open()
	s.see(".request", "echo word")
	s.press("O")
	s.see("#cards", "ada")
	s.do(chromedp.EmulateViewport(1366, 650))
	if s.holds(`$("#requests").scrollHeight > $("#requests").clientHeight`) {
		s.t.Error("a long title pushes the request's buttons out of sight")
	}
	for _, keys := range []string{"", "r"} {
		s.press(keys)
		for _, size := range [][2]int64{{1366, 650}, {800, 400}, {1600, 1000}, {320, 480}, {390, 780}} {
			s.do(chromedp.EmulateViewport(size[0], size[1]))
			if covered := evaluate[[]string](s.tab, overlaps); len(covered) > 0 {
				s.t.Errorf("at %v after %q, something is drawn over %q", size, keys, covered)
			}
		}
	}
	if height := evaluate[float64](s.tab, `$(".body").clientHeight`); height < 200 {
		s.t.Errorf("a phone has %v px of thread above the field", height)
	}
}
