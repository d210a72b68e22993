//go:build unix

package web_test

import (
	"os/exec"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/review"
)

// reads waits until the elements that are displayed open on some texts, in order, and there are no others.
func (s *browsing) reads(selector string, texts ...string) {
	s.t.Helper()
	s.until(`((all, texts) => all.length === texts.length && all.every((e, i) => e.textContent.trim().startsWith(texts[i])))
		($$(a).filter((e) => e.checkVisibility()), b.split("\n")) && document.body.ariaBusy === "false" && $("#shown").ariaBusy === "false"`, selector, strings.Join(texts, "\n"))
}

func (s *browsing) hasCard(id, column string) {
	s.t.Helper()
	s.until(`$(".card[data-id='" + a + "']")?.closest(".column")?.dataset.label === b && document.body.ariaBusy === "false"`, id, column)
}

func (s *browsing) mouse(kind input.DispatchMouseEventType, selector string) {
	s.t.Helper()
	spot := evaluate[[]float64](s.tab, `((box) => [box.x + box.width / 2, box.y + box.height / 2])($(a).getBoundingClientRect())`, selector)
	_, err := chromedp.Call(s.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: spot[0], Y: spot[1], Button: "left", ClickCount: 1})
	s.check(err)
}

// dragOver takes a card over a column, and returns what lets it go.
func (s *browsing) dragOver(id, label string) (release func()) {
	s.t.Helper()
	column := ".column[data-label='" + label + "']"
	s.mouse("mousePressed", ".card[data-id='"+id+"']")
	s.mouse("mouseMoved", column)
	s.until(`$(a).matches(".target") && $(".ghost")`, column)
	return func() { s.mouse("mouseReleased", column) }
}

func (s *browsing) settingFields() {
	ids := s.ask(3)
	s.open()
	s.reads(".tabs button", "Thread", "Diff", "History", "Rules")
	s.until(`!$("#arrange").checkVisibility() && !$("[data-do=set]")`)

	s.press("#")
	s.point(".declare label", "Name")
	s.press("due")
	s.repo.Git("ws", "field", "add", "severity", "select(blocker, major)", "--default", "major")
	s.see(".declared", "select, default major")
	s.press("\tda")
	s.acting(func() { s.point(".declare button", "Add") })
	s.see(".declared", "duedate")
	s.click(".declared button", "Add an option")
	s.acting(func() { s.press("nit" + kb.Enter) })
	s.see(".declared .value", "nit")

	s.press("q")
	s.see(".under .value.default", "severity major")
	s.press("=")
	s.see("#values[open]", "Keep change 1?")
	s.press("n\t2027-2-30" + kb.Enter)
	s.see("#values [role=alert]", "due takes a date")
	s.logged("422")
	s.rewrite(ids[0], "Keep the first?")
	s.press(kb.Backspace + kb.Enter)
	s.see("#values [role=alert]", "has just changed")
	s.logged("409")
	s.see("#values h3", "Keep the first?")
	s.until(`document.body.ariaBusy === "false"`)
	s.acting(func() { s.press(kb.Enter) })
	s.reads("#rows .value", "severity nit", "due 2027-02-03")

	s.point("#groupings button", "severity")
	s.reads("#rows .group, #rows .title", "major2", "Keep change 2?", "Keep change 3?", "nit1", "Keep the first?")
	s.repo.Git("ws", "set", ids[2], "severity=blocker", "due=2027-01-20")
	s.reads("#rows .group, #rows .title", "blocker1", "Keep change 3?", "major1", "Keep change 2?", "nit1", "Keep the first?")
	s.press(kb.ArrowUp)
	s.isOn(ids[1])
	s.press("%&size=1" + kb.Enter)
	s.see("#said.failed", "The fields are severity, due")
	s.press(kb.Escape + "&due!= severity!=nit" + kb.Enter)
	s.reads("#rows .group, #rows .title", "Keep change 3?")
	s.isOn(ids[2])

	s.press("^")
	s.reads(".sheet .title", "Keep change 3?")
	s.press("&" + kb.Escape)
	s.reads(".sheet .title", "Keep the first?", "Keep change 2?", "Keep change 3?")
	s.point(".sheet th button", "due")
	s.reads(".sheet .title", "Keep change 3?", "Keep the first?", "Keep change 2?")
	s.point(".sheet th button", "due")
	s.reads(".sheet .title", "Keep the first?", "Keep change 3?", "Keep change 2?")
	s.point(".sheet td", "2027-02-03")
	s.until(`document.activeElement.id === "value-due" && document.body.ariaBusy === "false"`)
	s.acting(func() { s.press(kb.Backspace + kb.Enter) })
	s.reads(".sheet .title", "Keep change 3?", "Keep the first?", "Keep change 2?")
	s.press(kb.ArrowDown + kb.Enter)
	s.isOn(ids[1])

	s.press("#")
	s.click(".declared:has(.value) button", "Remove")
	s.see("#confirm[open]", "severity is in use on 2 headings")
	s.acting(func() { s.press("y") })
	s.reads("#rows .value", "due 2027-01-20")
	s.repo.Git("ws", "field", "add", "severity", "select(nit)")
	s.reads("#rows .misfit", "severity blocker (does not fit)")
}

func (s *browsing) movingCards() {
	ids := s.ask(3)
	s.open()
	s.press("M")
	s.reads(".column h3", "Asked3", "Queued0", "Working0", "Finished0", "Settled0", "Later0")
	s.acting(s.dragOver(ids[1], "Later"))
	s.hasCard(ids[1], "Later")
	s.isListedAs(ids[1], review.Maybe)
	s.dragOver(ids[0], "Working")()
	s.see("#said.failed", "cannot be moved to Working: that is the writer's move. It can go to Settled or Later.")
	s.logged("422")
	s.press(kb.ArrowRight + "v" + strings.Repeat(kb.ArrowLeft, 4))
	s.see("#said", "Enter puts the card in Queued.")
	s.acting(func() { s.press(kb.Enter) })
	s.hasCard(ids[1], "Queued")

	// A card that has gone on meanwhile is not moved, though its words are the same.
	release := s.dragOver(ids[1], "Settled")
	s.work(ids[1])
	s.hasCard(ids[1], "Working")
	release()
	s.see("#said.failed", "The board has just changed")
	s.logged("409")

	s.finish(ids[1], "It is kept")
	s.hasCard(ids[1], "Finished")
	s.dragOver(ids[1], "Settled")()
	s.see("#confirm[open]", "It is kept")
	s.acting(func() { s.press("y") })
	s.hasCard(ids[1], "Settled")

	s.repo.Git("ws", "field", "add", "severity", "select(blocker, nit)")
	s.see("#groupings button", "severity")
	s.press("%")
	s.reads(".column h3", "blocker0", "nit0", "No severity3")
	s.acting(s.dragOver(ids[0], "blocker"))
	s.hasCard(ids[0], "blocker")
	s.press("v" + kb.ArrowRight)
	s.rewrite(ids[0], "Keep the first?")
	s.see(".card", "Keep the first?")
	s.press(kb.Enter)
	s.see("#said.failed", "That heading has just changed")
	s.logged("409")
	s.hasCard(ids[0], "blocker")
	s.acting(func() { s.press("v" + kb.ArrowRight + kb.ArrowRight + kb.Enter) })
	s.hasCard(ids[0], "No severity")
	s.acting(func() { s.press("u") })
	s.hasCard(ids[0], "blocker")
	if listed := s.repo.Git("ws", "list", "--where", "severity=blocker"); !strings.Contains(listed, "Keep the first?") {
		s.t.Errorf("the blockers are:\n%s", listed)
	}
	s.point(".card", "Keep change 3?")
	s.isOn(ids[2])

	s.leave()
	s.stopServer()
	s.serve(exec.Command("git-ws", "web", "--read-only"))
	s.press("M")
	s.hasCard(ids[0], "Asked")
	s.press("v")
	s.see("#said", "read-only")
	s.press("^")
	s.see(".sheet td", "blocker")
	s.lacks("td[data-field]")
	s.press("#")
	s.see(".declared", "blocker")
	s.lacks(".declare, [data-offer], [data-do=set]")
}
