package writers_test

import (
	"errors"
	"testing"
	"time"

	"git-ws/review"
	"git-ws/review/writers"
)

func TestAVerdictLandsOnceAndOnlyOnTheRequestThatWasSeen(t *testing.T) {
	s := newScene(t)
	run := s.run("claude")
	ask := func(call string) writers.PermissionID {
		must(0, run.AskPermission(call, ""))
		status := s.status()
		if status.Activity != writers.NeedsPermission || status.Permission.Call != call || must(run.Writer()).Verdict() != "" {
			t.Fatalf("after asking for %s, the writer is %+v", call, status)
		}
		return status.Permission.ID
	}
	wantGone := func(id writers.PermissionID) {
		t.Helper()
		if _, err := writers.Permit(s.ws, id, writers.Permitted); !errors.Is(err, writers.ErrNoPermission) {
			t.Errorf("permitting gave %v", err)
		}
	}

	replaced, current := ask("Bash(ls)"), ask("Bash(make deploy)")
	wantGone(replaced)
	must(writers.Permit(s.ws, current, writers.Refused))
	wantGone(current)
	if got := must(run.Writer()).Verdict(); got != writers.Refused || s.status().Permission != nil {
		t.Errorf("the verdict is %q, and the writer %+v", got, s.status())
	}

	withdrawn := ask("Bash(ls)")
	must(0, run.WithdrawPermission())
	wantGone(withdrawn)
	orphaned := ask("Bash(ls)")
	must(0, run.Close())
	wantGone(orphaned)
}

func TestARunIsAloneUntilItEndsAndItsTroubleLastsUntilTheNext(t *testing.T) {
	s := newScene(t)
	run := s.run("claude")
	err := writers.BeginRun(s.ws, must(writers.PlanRun(s.ws, "claude")))
	if _, refused := errors.AsType[*writers.AlreadyRunningError](err); !refused || len(must(writers.Sessions(s.repo))) != 1 {
		t.Errorf("a second runner got %v, or left its session", err)
	}
	must(0, run.CountTurn(2*time.Second))
	must(0, run.End(errors.New("it crashed")))
	got := must(writers.List(s.ws, must(writers.StatusOf(s.ws, must(s.ws.Read())))))[0]
	if got.Doing() != "not running" || got.Trouble != "it crashed" || got.Effort().String() != "1 turn, 2.0s" {
		t.Errorf("the writer is %+v", got)
	}
	s.run("claude")
	if got := s.status(); got.Trouble != "" || got.Activity != writers.Starting {
		t.Errorf("run again, the writer is %+v", got)
	}
}

func TestAKilledRunnersQuestionIsPutDownUnlessAnotherHasItsPlace(t *testing.T) {
	s := newScene(t)
	run := s.run("claude")
	id, session := s.raise("claude").ID, must(writers.Sessions(s.repo))[0].ID
	must(must(run.Writer()).Step(id, string(review.Work), ""))
	must(0, run.Close())

	successor := s.bound("claude")
	must(0, writers.CleanUpKilledRun(s.repo, session))
	if got := s.status(); got.Holds != id {
		t.Errorf("the successor is %+v", got)
	}
	must(0, successor.Close())
	must(0, writers.CleanUpKilledRun(s.repo, session))
	if got := s.status(); got.Holds != "" || got.Trouble != "its runner was killed" {
		t.Errorf("the writer is %+v", got)
	}
}

func TestStopReturnsOnceTheRunnerHasEnded(t *testing.T) {
	s := newScene(t)
	run := s.run("claude")
	s.run("codex")
	ended := make(chan error)
	go func() {
		err := run.Until(t.Context(), func(w *writers.Writer) (bool, error) { return w.StopRequested(), nil })
		ended <- errors.Join(err, run.Close())
	}()
	stopped := must(writers.Stop(s.ws, "claude"))
	if left := must(writers.Sessions(s.repo)); len(stopped) != 1 || len(left) != 1 || left[0].Writer != "codex" {
		t.Errorf("%v stopped, and %+v are left", stopped, left)
	}
	must(0, <-ended)
}
