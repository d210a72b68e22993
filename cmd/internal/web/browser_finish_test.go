//go:build unix

package web_test

import "github.com/chromedp/chromedp/kb"

func (s *browsing) askingWhyAndFinishing() {
	ids := s.ask(1)
	s.repo.Git("ws", "answer", ids[0], "for the <audit>")
	s.open()
	s.showDiff(ids[0], "")
	s.press("I")
	s.see("dialog#why[open]", "for the <audit>")
	s.press(kb.Escape)

	s.press("h")
	s.see("dialog#help[open] > .columns", "Type an answer")
	s.lacks("dialog#help details[open]")
	s.press("h")
	s.see("dialog#help details[open]", "Set the priority")
	s.press("h")
	s.lacks("dialog#help[open]")

	s.repo.Git("switch", "--quiet", "--create", "other")
	s.see(".standing", "the branch is now other")
	s.click("[data-do=finish]", "Finish")
	s.see("dialog#confirm[open]", "1 open question")
	s.click("dialog#confirm [value=yes]", "")
	s.see(".standing", "finished")
}
