//go:build unix

package tui_test

import "testing"

func TestAFinishedQuestionShowsItsChecks(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.ws("answer", ids[1], "do it")
	s.work(ids[1])
	s.Git("switch", "--quiet", "--create", "writers-own") // This process is the writer's client, so its check goes to the writer's workspace.
	s.ws("check", "--name", "tests", "--", "sh", "-c", "echo $((6 * 7)) are green")
	s.contains(s.tryToClose(ids[1]), "git ws check --name")
	s.finish(ids[1], "Done")
	s.see("C checks: tests passed")
	s.see("check passed tests")
	s.Write("late.txt", "new\n")
	s.see("C checks: tests stale")
	s.see("check stale tests")

	s.press("C")
	s.see("42 are green")
	s.press("d")
	s.see("Forget this check")
	s.press("y")
	s.see("No check has been run")
}
