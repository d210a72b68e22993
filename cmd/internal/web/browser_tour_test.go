//go:build unix

package web_test

import (
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

func (s *browsing) touring() {
	s.repo.Write("a.go", "leftOut()\n")
	s.repo.Write("z.go", "store()\n")
	s.ask(1)
	store := mcpclient.Args{"label": "The <b>store", "file": "z.go", "risk": "loses data"}
	tour := func(stops ...mcpclient.Args) string {
		return string(s.call(prompt.TourTool, mcpclient.Args{"label": "Read it so", "stops": stops}).ID())
	}
	isInOrder := func(names string) {
		s.until(`$$(".file-rows > * > b").map((e) => e.textContent).join() === a && $$(".file > header .where").map((e) => e.textContent).join() === a`, names)
	}
	id := tour(store, mcpclient.Args{"label": "The check", "file": "login.go", "line": 50})
	s.open()
	s.isOn(id)
	s.see(".stop .risk", "loses data")

	s.click(`[data-query="stop=2"]`, "Open")
	s.isReading("login.go")
	s.see(".line.picked", "step50(changed)")
	isInOrder("z.go,login.go,a.go")
	s.see(".file-rows .stop", "1. The <b>store")
	s.see(".lines > .stop", "2. The check")
	s.see(".file-rows .rest", "not in the tour")

	tour(mcpclient.Args{"label": "The rest", "file": "a.go"}, store)
	isInOrder("a.go,z.go,login.go")
	s.see(".file > header", "not in the tour")

	s.click("button", "‹ Outline")
	s.see(".under > .stop", "2. The <b>store")
	s.until(`!$("[aria-busy=true]") && ($(a).focus(), document.activeElement === $(a))`, `[data-query="stop=2"]`)
	s.press(kb.Enter)
	s.isReading("z.go")
	s.see(".lines > .stop", "2. The <b>store")
	s.click(".file-rows > button", "1. The rest")
	s.see(".lines > .stop", "1. The rest")
}
