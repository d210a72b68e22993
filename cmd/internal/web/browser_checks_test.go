//go:build unix

package web_test

import "github.com/chromedp/chromedp/kb"

func (s *browsing) readingChecks() {
	ids := s.ask(1)
	s.repo.Git("ws", "answer", ids[0], "do it")
	s.work(ids[0])
	s.finish(ids[0], "Done")
	s.open()
	s.isOn(ids[0])
	s.repo.Git("ws", "check", "--name", "tests", "--", "sh", "-c", "echo $((6 * 7)) '<b>green'")
	s.see("#pane .outcome", "tests passed")
	s.repo.Write("late.txt", "new\n")
	s.see("#header .outcome", "tests stale")
	s.see("#pane .outcome", "tests stale")
	s.until(`getComputedStyle($(a)).display != "block"`, "#header .outcome") // Several share a line.

	s.press("C")
	s.see("dialog#checks[open] pre", "42 <b>green")
	s.press(kb.Escape)
	s.until("!$(a)", "dialog#checks[open]")
	s.click("#header .outcome", "tests")
	s.click("dialog#checks[open] [data-offer]", "Forget")
	s.click("dialog#confirm[open] [value=yes]", "")
	s.until("!$(a)", "#header .outcome")
	s.until("!$(a)", "#pane .outcome")
}
