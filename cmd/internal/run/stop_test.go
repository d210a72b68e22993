//go:build linux || darwin

package run_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
)

// busy starts ada on a question, with children that are hard to be rid of.
func (s *stage) busy() (_ *runner, held string) {
	s.t.Helper()
	held = s.raise("spawn; hang")
	r := s.start("ada")
	s.ada.Await(runtest.Waiting, "hang")
	if left := s.processesLeft(); len(left) != 5 {
		s.t.Fatalf("the processes are %q, want the agent, its server and three children", left)
	}
	return r, held
}

func (s *stage) processesLeft() (left []string) {
	s.t.Helper()
	for _, started := range s.ada.Events(runtest.Started) {
		pid, err := strconv.Atoi(started.Text)
		s.check(err)
		if !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			left = append(left, started.Text)
		}
	}
	return left
}

func (s *stage) wantNoProcess() {
	s.t.Helper()
	left := s.processesLeft()
	if orphan := s.ada.AwaitNth(5, runtest.Started, "").Text; runtime.GOOS == "darwin" {
		left = slices.DeleteFunc(left, func(pid string) bool { return pid == orphan }) // Nothing can adopt it there.
	}
	if len(left) > 0 {
		s.t.Fatalf("the processes %q are left", left)
	}
}

func TestStoppingLeavesNoProcessAndNoHeldQuestion(t *testing.T) {
	signal := func(signal syscall.Signal) func(*stage, *runner) {
		return func(s *stage, r *runner) { s.check(r.process.Signal(signal)) }
	}
	for name, stop := range map[string]func(*stage, *runner){
		"SIGTERM": signal(syscall.SIGTERM),
		"SIGINT":  signal(syscall.SIGINT),
		"SIGHUP":  signal(syscall.SIGHUP),
		"unbind":  func(s *stage, _ *runner) { s.do("unbind") },
		"--stop": func(s *stage, _ *runner) {
			s.do("run", "--stop")
			s.wantNoProcess()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			r, held := s.busy()
			stop(s, r)
			r.wantExit(0)
			s.wantNoProcess()
			s.wantState(review.Todo, held)
			if status := s.status("ada"); status.Doing() != "not running" || status.Trouble != "" {
				t.Errorf("want it gone with no trouble: %+v", status)
			}
		})
	}
}

func TestKillingTheRunnerLeavesNoProcessAndNoHeldQuestion(t *testing.T) {
	for name, before := range map[string]func(*stage){
		"as it was":      func(*stage) {},
		"after a rename": func(s *stage) { s.rename("signin") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			r, held := s.busy()
			before(s)
			s.check(r.process.Kill())
			r.wantExit(-1)
			s.awaitStatus("ada", "not running", "its runner was killed")
			s.wantNoProcess()
			s.wantState(review.Todo, held)
		})
	}
}

func TestAChildThatIgnoresSIGTERMIsKilled(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.ada.command", "(trap '' TERM; exec sh -c 'echo $$ >pid.new; mv pid.new pid; exec sleep 600') & "+s.ada.Command)
	r := s.startAtRest("ada")
	s.await("the child", func() (string, bool) {
		_, err := os.Stat(s.Path("pid"))
		return "no file", err == nil
	})
	pid, err := strconv.Atoi(strings.TrimSpace(s.Read("pid")))
	s.check(err)
	s.do("run", "--stop", "ada")
	r.wantExit(0)
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the child is left: %v", err)
	}
}

func TestACrashTakesTheAgentsChildrenWithIt(t *testing.T) {
	s := newStage(t)
	s.raise("once spawn; once crash")
	s.start("ada", "--once").wantExit(0)
	s.wantNoProcess()
}

func (s *stage) rename(name string) {
	s.t.Helper()
	s.do("rename", string(s.ws.Name()), name)
	s.look(name)
}

// look makes another workspace the one that the test looks at.
func (s *stage) look(name string) {
	s.t.Helper()
	ws, err := s.ws.Repo().Select(name)
	s.check(err)
	s.ws = ws
}

func TestItFollowsARename(t *testing.T) {
	s := newStage(t)
	id := s.raise("await go")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "go")
	s.rename("signin")
	s.ada.Open("go")
	s.awaitState(review.Closing, id)
	s.awaitRest("ada")
	s.wantCount(s.ada, runtest.Cancelled, 0)

	s.rename("login")
	s.wantNoTurnSince("ada", s.ada, 1)
	s.do("nudge")
	s.ada.AwaitNth(3, runtest.Prompted, "")
}

func TestTrialRenamesUnderAWriterAtWork(t *testing.T) {
	s := newStage(t)
	s.startAtRest("ada")
	for i := range gittest.Size(3, 40) {
		ids := []string{s.raise("tell One"), s.raise("tell Two")}
		s.rename("name" + strconv.Itoa(i))
		s.awaitState(review.Closing, ids...)
	}
	s.do("run", "--stop")
	if files, err := filepath.Glob(s.Path(".git/ws/workspaces/*/*")); err != nil || slices.ContainsFunc(files, func(file string) bool {
		return filepath.Base(filepath.Dir(file)) != string(s.ws.Name())
	}) {
		t.Errorf("local state is left under an old name: %q, %v", files, err)
	}
	t.Logf("its agent was started %d times", len(s.ada.Events(runtest.Started)))
}

func TestBoundElsewhereItLetsGoOfWhatItHeld(t *testing.T) {
	s := newStage(t)
	held := s.raise("hang")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "hang")
	s.do("new", "other")
	id := s.add("raise", "Plain work")
	s.do("bind", "ada")
	s.awaitState(review.Todo, held)
	s.look("other")
	s.awaitState(review.Closing, id)
}

func TestDeletingTheWorkspaceEndsTheRun(t *testing.T) {
	s := newStage(t)
	r, held := s.busy()
	s.do("delete", "login", "--yes")
	r.wantExit(0)
	s.wantNoProcess()
	if refs := s.Git("for-each-ref", "refs/workspaces"); refs != "" {
		t.Errorf("the workspace has come back: %s", refs)
	}
	s.do("restore", "login")
	s.wantText(s.log(), "turn begins")
	s.wantState(review.Todo, held)
}
