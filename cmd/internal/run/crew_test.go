//go:build linux || darwin

package run_test

import (
	"fmt"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/run/runtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
)

func TestTwoWritersNeverHoldTheSameQuestion(t *testing.T) {
	s := newStage(t)
	bo := s.writer("bo")
	s.startAtRest("ada")
	s.startAtRest("bo")
	ids := []string{s.raise("await go"), s.raise("await go"), s.raise("await go")}
	s.ada.Await(runtest.Waiting, "go")
	bo.Await(runtest.Waiting, "go")
	if adas, bos := s.status("ada").Holds, s.status("bo").Holds; adas == bos || adas == "" || bos == "" {
		t.Fatalf("they hold %q and %q", adas, bos)
	}
	s.ada.Open("go")
	bo.Open("go")
	s.awaitState(review.Closing, ids...)
	if took := append(s.ada.Events(runtest.Took), bo.Events(runtest.Took)...); len(took) != len(ids) {
		t.Errorf("they took %v", took)
	}
}

// asked gives a question that ada has asked, while bo was running too.
func (s *stage) asked() (id string, adas *runner, bo *runtest.Agent) {
	s.t.Helper()
	bo, id = s.writer("bo"), s.raise("refine Which one?")
	adas = s.startAtRest("ada")
	s.startAtRest("bo")
	return id, adas, bo
}

func TestAnAnswerGoesBackToTheWriterThatAsked(t *testing.T) {
	s := newStage(t)
	id, _, bo := s.asked()
	s.raiseFor("ada", "await go")
	s.ada.Await(runtest.Waiting, "go")
	s.wantText(s.do("answer", id, "The first"), "ada is busy")
	s.wantNoTurnSince("bo", bo, 0)
	s.ada.Open("go")
	s.awaitResult(id, review.Closing, "Done by ada.")
}

func TestAnAnswerGoesToAnotherOnceTheAskerIsGone(t *testing.T) {
	for name, end := range map[string]func(*stage, *runner){
		"stopped": func(s *stage, _ *runner) { s.do("run", "--stop", "ada") },
		"killed":  func(s *stage, r *runner) { s.check(r.process.Kill()); r.wantExit(-1) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			id, adas, _ := s.asked()
			s.raiseFor("ada", "hang")
			s.ada.Await(runtest.Waiting, "hang")
			s.do("answer", id, "The first")
			end(s, adas)
			s.awaitResult(id, review.Closing, "Done by bo.")
			s.awaitState(review.Todo, s.ada.AwaitNth(2, runtest.Took, "").Text)
		})
	}
}

func TestTheQuestionOfAKilledWriterPassesToAnother(t *testing.T) {
	s := newStage(t)
	s.writer("bo").Open("go")
	id := s.raise("await go")
	adas := s.start("ada")
	s.ada.Await(runtest.Waiting, "go")
	s.startAtRest("bo")
	s.check(adas.process.Kill())
	adas.wantExit(-1)
	s.awaitResult(id, review.Closing, "Done by bo.")
}

// delegated gives a question of ada's that waits for a part, on which bo is at the gate go.
func (s *stage) delegated() (whole, part string, bo *runtest.Agent) {
	s.t.Helper()
	bo = s.writer("bo")
	s.Git("config", "ws.writer.ada.delegates", "bo")
	s.Git("config", "ws.writer.bo.description", "Writes the tests")
	whole = s.raiseFor("ada", "delegate bo await go")
	s.start("ada")
	s.start("bo")
	bo.Await(runtest.Waiting, "go")
	s.awaitStatus("ada", "waiting for a delegate", "")
	return whole, bo.Await(runtest.Took, "").Text, bo
}

func TestADelegatesResultComesBack(t *testing.T) {
	s := newStage(t)
	whole, part, bo := s.delegated()
	s.ada.Await(runtest.Prompted, "- bo: Writes the tests")
	bo.Open("go")
	s.awaitResult(whole, review.Closing, "Done by ada.")
	s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, "The part "+part, "is back: finished « Done by bo. »")
	s.awaitRest("ada")
	s.wantNoTurnSince("ada", s.ada, 2)
	s.wantNoTurnSince("bo", bo, 1)
}

func TestDroppingAPartStopsTheDelegateAndWakesTheOther(t *testing.T) {
	s := newStage(t)
	_, part, bo := s.delegated()
	s.do("drop", part)
	bo.Await(runtest.Cancelled, "")
	s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, "is back: dropped by the user")
}

// A writer is rightly refused a question that another has just taken, and is asked whether it is sure. Nothing else may be refused.
func TestTrialEightWritersShareAWorkspace(t *testing.T) {
	s := newStage(t)
	agents := map[review.WriterName]*runtest.Agent{}
	for i := range 8 {
		name := fmt.Sprint("writer", i)
		agents[review.WriterName(name)] = s.writer(name)
		s.start(name)
	}
	for name := range agents {
		s.awaitRest(name)
	}
	var ids []string
	for range gittest.Size(2, 40) {
		for name := range agents {
			ids = append(ids, s.raiseFor(name, "tell Its own"), s.raise("tell Anyone's"))
		}
	}
	s.awaitState(review.Closing, ids...)

	took := map[string]int{}
	for name, agent := range agents {
		s.awaitRest(name)
		s.wantCount(agent, runtest.Started, 1)
		s.wantCount(agent, runtest.Cancelled, 0)
		for _, event := range agent.Events(runtest.Took) {
			took[event.Text]++
		}
		for _, event := range agent.Events(runtest.Refused) {
			if !strings.HasPrefix(event.Text, "Not closed yet") && !strings.Contains(event.Text, "for what is yours") {
				t.Errorf("%s was refused: %s", name, event.Text)
			}
		}
	}
	for _, id := range ids {
		if took[id] != 1 {
			t.Errorf("%s was taken %d times", id, took[id])
		}
	}
	if facts := s.snapshot().Where(review.Heading.IsFact); len(facts) != len(ids) {
		t.Errorf("%d facts are kept of %d", len(facts), len(ids))
	}
}

func TestOnceWaitsOnlyForADelegateThatRuns(t *testing.T) {
	s := newStage(t)
	s.writer("bo")
	s.Git("config", "ws.writer.ada.delegates", "bo")
	whole := s.raiseFor("ada", "delegate bo Write the test")
	s.start("ada", "--once").wantExit(1, "waits for bo, which is not running", "git ws run bo")

	s.Git("config", "ws.autoRun", "true")
	s.start("ada", "--once").wantExit(0)
	s.wantState(review.Closing, whole)
	s.awaitStatus("bo", "not running", "")
}

func TestAutoRunStartsTheDelegateOfAWriterThatIsNotRun(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.chat.delegates", "ada")
	s.Git("config", "ws.autoRun", "true")
	chat, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: s.Dir, Name: "chat", Flags: []string{"-w", "login"}})
	s.check(err)
	defer func() { s.check(chat.Close()) }()
	_, err = chat.Call(t.Context(), prompt.StateTool, mcpclient.Args{"id": s.raiseFor("chat", "The whole"), "act": "work"})
	s.check(err)
	part, err := chat.Call(t.Context(), prompt.DelegateTool, mcpclient.Args{"to": "ada", "label": "The part", "note": "why :: it is yours"})
	s.check(err)
	s.awaitResult(string(part.ID()), review.Closing, "Done by ada.")
}
