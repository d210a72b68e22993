//go:build linux || darwin

package run_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

func TestNoTurnUnlessSomethingIsTheWriters(t *testing.T) {
	s := newStage(t)
	s.startAtRest("ada")
	asked, fact := s.add("ask", "Is it so?", "--note", "why :: unsure"), s.add("fact", "It is so")
	s.raiseFor("bo", "For another")
	s.do("goal", "Harden the login")
	s.do("pin", fact)
	s.do("priority", asked, "A")
	s.do("later", asked)
	s.wantNoTurnSince("ada", s.ada, 0)
}

func TestItsOwnWritesNeverWakeIt(t *testing.T) {
	s := newStage(t)
	s.raise("ask Is it so?; tell It is so; refine Which one?")
	s.raise("Plain work")
	s.startAtRest("ada")
	s.wantNoTurnSince("ada", s.ada, 1)
}

func TestAllThatComesDuringATurnMakesOnePrompt(t *testing.T) {
	s := newStage(t)
	s.raise("await more; once idle")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "more")
	ids := []string{s.raise("One"), s.raise("Two"), s.raise("Three")}
	s.ada.Open("more")
	s.awaitRest("ada")
	s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, ids...)
	s.wantCount(s.ada, runtest.Cancelled, 0)
	s.wantNoTurnSince("ada", s.ada, 2)
}

func TestATurnIsCancelled(t *testing.T) {
	const taken = "turn cancelled: its question was taken away"
	for name, test := range map[string]struct {
		act        func(s *stage, held string)
		why, heard string
	}{
		"by an answer with --now": {func(s *stage, held string) { s.do("answer", held, "Not like that", "--now") }, "cannot wait", "me: Not like that"},
		"by a subject with --now": {func(s *stage, _ string) { s.do("raise", "At once", "--now") }, "cannot wait", "At once"},
		"by a nudge":              {func(s *stage, _ string) { s.do("nudge") }, "cannot wait", "Go on with"},
		"by drop":                 {func(s *stage, held string) { s.do("drop", held) }, taken, "The user dropped"},
		"by later":                {func(s *stage, held string) { s.do("later", held) }, taken, "The user put off"},
		"by settle":               {func(s *stage, held string) { s.do("settle", held) }, taken, "The user settled"},
		"by assign": {func(s *stage, held string) {
			_, err := action.Do(s.ws, review.Assign{ID: review.ID(held), To: "bo"}, writers.InTurn)
			s.check(err)
		}, taken, "You no longer hold"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			held, next := s.raise("once hang"), s.raise("The next")
			s.start("ada")
			s.ada.Await(runtest.Waiting, "hang")
			test.act(s, held)
			s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, test.heard)
			s.awaitState(review.Closing, next)
			s.wantText(s.log(), test.why)
			s.wantCount(s.ada, runtest.Cancelled, 1)
		})
	}
}

func TestAnAnswerOnTheHeldQuestionSaysWhenTheWriterWillHear(t *testing.T) {
	s := newStage(t)
	held := s.raise("once hang")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "hang")
	s.wantText(s.do("answer", held, "No hurry"), "as its turn ends")
	s.wantText(s.do("answer", held, "At once", "--now"), "at its next step")
	s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, "me: No hurry", "me: At once")
	s.wantCount(s.ada, runtest.Cancelled, 1)
}

const putDown = `call set_workspace_state {"id":"{id}","act":"put-down"}`

// letGoBy has ada take up a question and let go of it by a step, and waits until the runner has seen both.
func (s *stage) letGoBy(step, rest string) string {
	s.t.Helper()
	id := s.raise("say Mine; await go; " + step + "; " + rest)
	s.start("ada")
	s.awaitLog("[" + id + "] Mine")
	s.ada.Open("go")
	s.awaitLog("worked [" + id)
	return id
}

func TestATurnIsCancelledWhenItsLastWorkGoes(t *testing.T) {
	s := newStage(t)
	id := s.letGoBy(putDown, "hang")
	s.do("drop", id)
	s.awaitLog("turn cancelled: its last work was taken away")
	s.awaitRest("ada")
	s.wantNoTurnSince("ada", s.ada, 1)
}

func TestATurnIsCancelledOnLongProse(t *testing.T) {
	s := newStage(t)
	id := s.raise("once ramble")
	s.start("ada")
	s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, "The user does not read the chat")
	s.awaitState(review.Closing, id)
	s.wantText(s.log(), "turn cancelled: it ran into long prose")
}

func TestATurnGoesOnWhenTheUserTookNothing(t *testing.T) {
	for name, step := range map[string]string{
		"its own hand-over":      `call set_workspace_state {"id":"{id}","act":"refine","result":"Which?"}`,
		"another writer took it": putDown,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			id := s.letGoBy(step, "await more; ask And this?")
			if step == putDown {
				s.do("act", id, "work")
			}
			s.ada.Open("more")
			s.awaitRest("ada")
			s.wantCount(s.ada, runtest.Cancelled, 0)
			s.wantText(s.do("list"), "And this?")
		})
	}
}

func TestThreeFruitlessTurnsPutItToRest(t *testing.T) {
	s := newStage(t)
	id := s.raise("idle")
	s.start("ada")
	s.awaitStatus("ada", "idle with work left", "no progress")
	s.wantCount(s.ada, runtest.Prompted, 3)

	s.do("answer", id, "Try this way")
	s.awaitState(review.Closing, id)
	s.awaitRest("ada")
	if trouble := s.status("ada").Trouble; trouble != "" {
		t.Errorf("it is still said to have trouble: %s", trouble)
	}
	s.wantNoTurnSince("ada", s.ada, 4)
}

func TestMaxTurnsStopsALoopThatMakesProgress(t *testing.T) {
	s := newStage(t)
	id := s.raise("run touch file; idle")
	s.start("ada", "--max-turns=5").wantExit(1, "5 turns with no word from you", "--max-turns")
	s.wantCount(s.ada, runtest.Prompted, 5)
	s.awaitStatus("ada", "not running", "5 turns")
	s.wantState(review.Todo, id)
}

func TestTheUsersWordRenewsMaxTurns(t *testing.T) {
	s := newStage(t)
	s.startAtRest("ada", "--max-turns=1")
	for range 3 {
		id := s.raise("Plain work")
		s.awaitState(review.Closing, id)
		s.awaitRest("ada")
		s.do("drop", id)
	}
}

func TestOnce(t *testing.T) {
	s := newStage(t)
	s.start("ada", "--once").wantExit(0)
	s.wantCount(s.ada, runtest.Started, 0)

	done, asked := s.raise("Plain work"), s.raise("refine Which one?")
	s.start("--once").wantExit(0)
	s.wantState(review.Closing, done)
	s.wantState(review.Refine, asked)

	stuck := s.raise("idle")
	s.start("--once").wantExit(1, "no progress")
	s.wantState(review.Todo, stuck)
}

func TestOutputGoesToTheLogAndNotTheWorkspace(t *testing.T) {
	s := newStage(t)
	id := s.add("ask", "Is it so?", "--note", "why :: unsure")
	s.do("answer", id, "think Let me see; say Found it here; run go vet; await go")
	r := s.start("ada", "--once")
	s.awaitLog("Bash(go vet)")
	s.ada.Open("go")
	r.wantExit(0)
	s.wantText(strings.ReplaceAll(s.log(), id, "ID"), "ada turn [] turn begins with 1 question",
		"ada thinking [ID] Let me see \nada text [ID] Found it here \nada call [ID] Bash(go vet) \n", "ada worked [ID]", "ada end [] turn ends")
	s.wantText(s.log(), "["+id+"] took up "+id, "was asked whether it is really done", "["+id+"] finished "+id)
	s.wantNoText(s.log(), "mcp__ws", "failed")
	if file := s.Git("show", "workspaces/login:workspace.org"); strings.Count(file, "Found it here") != 1 || strings.Contains(file, "Bash(") {
		t.Errorf("the workspace has more than the answer:\n%s", file)
	}
	writers, err := writers.List(s.ws, writers.Status{})
	if s.check(err); len(writers) != 1 || writers[0].Turns != 1 || writers[0].Seconds <= 0 {
		t.Errorf("want one turn counted: %+v", writers)
	}
}

func TestTheBriefingIsInTheFirstPromptOnly(t *testing.T) {
	s := newStage(t)
	s.do("pin", s.add("fact", "Tabs and never spaces"))
	s.add("fact", "A passing thought")
	s.do("new", "notes")
	s.do("pin", s.add("fact", "Releases go out on Mondays"))
	s.do("switch", "login")
	s.Write("ada.md", "Write the tests first.\n")
	s.Git("config", "ws.memory", "notes")
	s.Git("config", "ws.writer.ada.instructions", "ada.md")
	briefing := []string{prompt.Briefing, "Write the tests first.", "Releases go out on Mondays", "Tabs and never spaces"}

	s.raise("Plain work")
	s.startAtRest("ada")
	s.wantNoTurnSince("ada", s.ada, 1)
	prompts := s.ada.Events(runtest.Prompted)
	s.wantText(prompts[0].Text, briefing...)
	s.wantNoText(prompts[0].Text, "A passing thought")
	if !strings.HasPrefix(prompts[0].Text, prompt.Briefing) {
		t.Errorf("the briefing does not come first:\n%s", prompts[0].Text)
	}
	for _, later := range append(s.ada.Events(runtest.Replied), prompts[1]) {
		s.wantNoText(later.Text, briefing...)
	}
}
