//go:build linux || darwin

package run_test

import (
	"os"
	"path/filepath"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/review"
)

// workOnce has ada do one subject in a run of its own.
func (s *stage) workOnce(flags ...string) {
	s.t.Helper()
	id := s.raise("Plain work")
	s.start(append(flags, "ada", "--once")...).wantExit(0)
	s.wantState(review.Closing, id)
}

func TestItResumesItsLastConversationUnlessFresh(t *testing.T) {
	s := newStage(t, "-replay=5000")
	conversation := func(start int) string { return "ada-" + s.ada.AwaitNth(start, runtest.Started, "").Text }
	s.workOnce()
	s.workOnce()
	s.workOnce("--fresh")
	s.workOnce()
	s.wantCount(s.ada, runtest.Began, 2)
	if loaded := s.ada.Events(runtest.Loaded); len(loaded) != 2 || loaded[0].Text != conversation(1) || loaded[1].Text != conversation(3) {
		t.Errorf("it loaded %v, want those of its first and third starts", loaded)
	}
	s.wantNoText(s.log(), "said long ago")
}

func TestAConversationThatCannotBeLoadedGivesWayToANewOne(t *testing.T) {
	s := newStage(t, "-forgetful")
	s.workOnce()
	s.workOnce()
	s.wantCount(s.ada, runtest.Began, 2)
	s.wantText(s.log(), "cannot be resumed", "no such conversation")
}

func TestAConversationOutlastsAFailureToLoadIt(t *testing.T) {
	t.Run("a rate limit", func(t *testing.T) {
		s := newStage(t, "-balks=429")
		s.workOnce()
		id := s.raise("More work")
		s.start("ada")
		s.awaitLog("Not just now; trying again at")
		s.ada.Open("load")
		s.do("nudge")
		s.awaitState(review.Closing, id)
		s.wantCount(s.ada, runtest.Started, 2)
		s.wantCount(s.ada, runtest.Began, 1)
	})
	t.Run("no login", func(t *testing.T) {
		s := newStage(t, "-balks=-32000")
		s.workOnce()
		s.start("ada").wantExit(1, "not logged in")
		s.ada.Open("load")
		s.workOnce()
		s.wantCount(s.ada, runtest.Began, 1)
	})
	t.Run("any other, but only once", func(t *testing.T) {
		s := newStage(t, "-balks=-32603")
		s.workOnce()
		s.workOnce()
		s.wantText(s.log(), "Not just now; starting it again", "a new one begins: Not just now")
		s.wantCount(s.ada, runtest.Started, 3)
	})
}

func TestModel(t *testing.T) {
	s := newStage(t, "-models=usual,quick,deep")
	s.workOnce()
	s.wantCount(s.ada, runtest.ModelSet, 0)
	s.Git("config", "ws.writer.ada.model", "quick")
	s.workOnce()
	s.ada.Await(runtest.ModelSet, "quick")
	s.workOnce("--model=deep")
	s.ada.Await(runtest.ModelSet, "deep")
	s.start("ada", "--model=none").wantExit(1, `refuses the model "none"`, "no such model")
	s.wantCount(s.ada, runtest.Started, 4)
}

func TestASecondRunnerOfAWriterIsRefused(t *testing.T) {
	s := newStage(t)
	id := s.raise("await go")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "go")
	s.start("ada").wantExit(1, "ada is running here already", "git ws run --stop ada")
	s.start("ada", "--detach").wantExit(1, "ada is running here already")
	s.wantState(review.Working, id)
	s.ada.Open("go")
	s.awaitState(review.Closing, id)
	s.wantCount(s.ada, runtest.Started, 1)
}

func TestWithNoNameItRunsTheOnlyWriterOrTheLast(t *testing.T) {
	s := newStage(t)
	bo := s.writer("bo")
	s.start().wantExit(1, "several writers (ada, bo)")
	s.raise("Plain work")
	s.start("bo", "--once").wantExit(0)
	s.raise("More work")
	s.start("--once").wantExit(0)
	s.wantCount(bo, runtest.Started, 2)
	s.start("cy").wantExit(1, `"cy" is not a known agent`, "ws.writer.cy.command")
}

func TestAutoRunResumesAWriterThatIsGone(t *testing.T) {
	s := newStage(t)
	id := s.raise("refine Which one?")
	s.start("ada", "--once").wantExit(0)
	s.wantText(s.do("raise", "Plain work"), "ada is not running", "git ws run ada")
	s.wantCount(s.ada, runtest.Started, 1)

	s.Git("config", "ws.autoRun", "true")
	s.wantText(s.do("answer", id, "The first"), "ada was not running, and has been started")
	s.awaitState(review.Closing, id)
	s.wantCount(s.ada, runtest.Loaded, 1)
}

func TestAMissingProgramIsNeverSaidToHaveStarted(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.bo.command", "no-such-agent --acp")
	s.start("bo", "--detach").wantExit(1, "could not be started", "no-such-agent")

	s.Git("config", "ws.autoRun", "true")
	s.wantText(s.do("raise", "Work", "--for", "bo"), "bo is not running, and could not be started", "no-such-agent")
}

func TestACommandFromATrackedFileIsRefused(t *testing.T) {
	s := newStage(t)
	s.Git("config", "--file", "team.gitconfig", "ws.writer.bo.command", "touch ran")
	s.Commit("Share some settings")
	s.Git("config", "include.path", "../team.gitconfig")
	s.Git("config", "ws.writer.cy.agent", "bo")
	s.Git("config", "ws.autoRun", "true")
	s.start("bo").wantExit(1, "team.gitconfig, which git tracks")
	s.start("cy").wantExit(1, "which git tracks")
	s.wantText(s.do("yes", s.add("ask", "Is it so?", "--note", "why :: unsure", "--as", "bo")), "could not be started", "which git tracks")
	if _, err := os.Stat(s.Path("ran")); err == nil {
		t.Error("the command was run")
	}
}

func TestAWorktreeOfItsOwn(t *testing.T) {
	s := newStage(t)
	own := s.Dir + "-ada"
	s.Git("config", "ws.writer.ada.worktree", "true")
	s.do("rule", "add", "allow", `Edit\(new`)
	for range 2 { // It is made, and then found.
		s.raise("edit new.txt")
		s.start("ada", "--once").wantExit(0)
	}
	s.ada.Await(runtest.Began, own)
	s.ada.Await(runtest.Prompted, "on the branch ws/ada")
	s.wantText(s.Git("-C", own, "status", "--short", "--branch"), "## ws/ada", "?? new.txt")
	if status := s.Git("status", "--short"); status != "" {
		t.Errorf("the user's worktree has changed:\n%s", status)
	}

	s.Git("config", "ws.writer.ada.worktree", filepath.Dir(s.Dir))
	s.start("ada").wantExit(1, "make the worktree of ada")
}

func TestBadSettingsAreRefusedBeforeAnythingStarts(t *testing.T) {
	for key, test := range map[string]struct{ value, want string }{
		"ws.silence":                 {"soon", "number of seconds"},
		"ws.writer.ada.instructions": {"missing.md", "ws.writer.ada.instructions"},
	} {
		t.Run(key, func(t *testing.T) {
			s := newStage(t)
			s.Git("config", key, test.value)
			s.start("ada").wantExit(1, test.want)
			s.wantCount(s.ada, runtest.Started, 0)
		})
	}
}

func TestItResumesWithNoReplayWhereTheAgentCan(t *testing.T) {
	s := newStage(t, "-resumes")
	for range 2 {
		s.raise("Plain work")
		s.start("ada", "--once").wantExit(0)
	}
	s.wantCount(s.ada, runtest.Began, 1)
	s.wantCount(s.ada, runtest.Loaded, 1)
}
