//go:build linux || darwin

package run_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/review"
	"git-ws/review/writers"
)

func (s *stage) awaitPermission(call string) *writers.Permission {
	s.t.Helper()
	var asked *writers.Permission
	s.await("a request for "+call, func() (string, bool) {
		asked = s.status("ada").Permission
		return fmt.Sprint(asked), asked != nil && asked.Call == call
	})
	return asked
}

func (s *stage) permit(call string, verdict writers.Verdict) {
	s.t.Helper()
	_, err := writers.Permit(s.ws, s.awaitPermission(call).ID, verdict)
	s.check(err)
}

// awayStage has an away switch of its own, which is set for a whole process.
func awayStage(t *testing.T) *stage {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return serialStage(t)
}

func TestAPermissionWaitsForTheUserAndCoversOneCall(t *testing.T) {
	s := newStage(t)
	id := s.raise("permit make; edit new.txt; permit make")
	s.start("ada")
	first := s.awaitPermission("Bash(make)")
	s.wantText(s.do("status"), "waiting for a permission")
	s.wantCount(s.ada, runtest.Answered, 0)
	before := s.snapshot().Commit

	s.permit("Bash(make)", writers.Permitted)
	s.wantText(s.awaitPermission("Edit(new.txt)").Detail, "+written by ada")
	if _, err := writers.Permit(s.ws, first.ID, writers.Permitted); !errors.Is(err, writers.ErrNoPermission) {
		t.Errorf("a second answer to the first request gives %v", err)
	}
	s.permit("Edit(new.txt)", writers.Permitted)
	s.awaitPermission("Bash(make)")
	if s.snapshot().Commit != before {
		t.Error("a permission went into the workspace")
	}
	s.permit("Bash(make)", writers.Permitted)
	s.awaitState(review.Closing, id)
	s.ada.AwaitNth(3, runtest.Answered, "allow")
	s.wantText(s.Read("new.txt"), "written by ada")
	s.wantNoText(s.Git("log", "--patch", "workspaces/login"), "Bash(", "written by")
}

func TestADenialReachesTheWriterWithItsReason(t *testing.T) {
	s := newStage(t)
	id := s.raise("permit make deploy")
	s.start("ada")
	s.permit("Bash(make deploy)", writers.Refused)
	s.ada.Await(runtest.Replied, "About your call Bash(make deploy):\nThe user denied that call.")
	s.awaitResult(id, review.Refine, "I need make deploy")
	s.wantText(s.log(), "Bash(make deploy) denied")
}

func TestRulesAnswerRequests(t *testing.T) {
	s := newStage(t)
	s.do("rule", "add", "allow", `Bash\((go test|git push|grep)`)
	s.do("rule", "add", "deny", `Bash\(git push`, "Pushing is mine.")
	s.do("rule", "add", "steer", `Bash\(grep`, "Use ripgrep.")
	s.Git("config", "ws.writer.ada.instructions", "login.go")
	allowed, denied, steered := s.raise("permit go test ./..."), s.raise("permit git push"), s.raise("permit grep x")
	settling, rewriting := s.raise("permit git ws settle --finished"), s.raise("edit login.go")
	s.start("ada", "--once").wantExit(0)

	s.wantState(review.Closing, allowed)
	s.awaitState(review.Refine, denied, steered, settling, rewriting)
	for _, reason := range []string{"The user's rule: Pushing is mine.", "this once. The user's rule: Use ripgrep.", "the user's to do"} {
		s.ada.Await(runtest.Replied, reason)
	}
	s.wantNoText(s.log(), "prompted")
	s.wantNoText(s.Read("login.go"), "written by")
}

func TestANewRuleAnswersTheRequestThatWaits(t *testing.T) {
	s := newStage(t)
	id := s.raise("permit make")
	s.start("ada")
	s.awaitPermission("Bash(make)")
	s.do("rule", "add", "allow", `Bash\(make`)
	s.awaitState(review.Closing, id)
}

func TestDroppingTheQuestionWithdrawsItsRequest(t *testing.T) {
	s := newStage(t)
	id := s.raise("permit make")
	s.start("ada")
	asked := s.awaitPermission("Bash(make)")
	s.do("drop", id)
	s.awaitRest("ada")
	s.wantNoText(fmt.Sprint(s.ada.Events(runtest.Answered)), "allow")
	s.awaitOutcomes("Bash(make)", "withdrawn")
	if _, err := writers.Permit(s.ws, asked.ID, writers.Permitted); !errors.Is(err, writers.ErrNoPermission) {
		t.Errorf("a late answer gives %v", err)
	}
}

func TestGoingAwayDeniesTheRequestThatWaits(t *testing.T) {
	s := awayStage(t)
	id := s.raise("permit make")
	s.start("ada")
	s.awaitPermission("Bash(make)")
	s.do("away", "on")
	s.ada.Await(runtest.Replied, "the user is away")
	s.awaitResult(id, review.Refine, "I need make")
}

func TestAwayItWorksThroughFiveSubjectsAndRests(t *testing.T) {
	s := awayStage(t)
	s.do("rule", "add", "allow", `Bash\(go test`)
	s.do("away", "on")
	done := []string{s.raise("One"), s.raise("Two; permit go test")}
	needy := s.raise("Three; permit make deploy")
	done = append(done, s.raise("Four"), s.raise("Five"))
	s.do("run", "ada", "--detach")
	s.awaitRest("ada")

	s.awaitState(review.Closing, done...)
	s.awaitResult(needy, review.Refine, "I need make deploy")
	s.wantNoTurnSince("ada", s.ada, 1)
}

func TestOnlyTheRunnersOwnHooksGateItsAgent(t *testing.T) {
	s := newStage(t)
	s.do("rule", "add", "deny", `Bash\(git push`, "Pushing is mine.")
	s.raise("hang")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "hang")
	sessions, err := writers.SessionsIn(s.ws)
	s.check(err)

	hook := func(session writers.SessionID, flags ...string) string {
		t.Helper()
		cmd := exec.Command("git-ws", append([]string{"hook", "claude"}, flags...)...)
		cmd.Dir, cmd.Env = s.Dir, append(os.Environ(), writers.SessionVariable+"="+string(session), "CLAUDE_PROJECT_DIR="+s.Dir)
		cmd.Stdin = strings.NewReader(fmt.Sprintf(
			`{"session_id":%q,"cwd":%q,"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push"}}`,
			sessions[0].Conversation, s.Dir))
		output, err := cmd.CombinedOutput()
		s.check(err)
		return string(output)
	}
	s.wantText(hook(sessions[0].ID, "--run"), `"deny"`, "Pushing is mine.")
	if said := hook(sessions[0].ID) + hook("", "--run"); said != "" {
		t.Errorf("a hook that should be silent said %s", said)
	}
}

func TestAForbiddenCallThatWasNotAskedAboutEndsTheTurn(t *testing.T) {
	for step, breach := range map[string]string{
		"run cat .env":            "breaks the rule: It is secret.",
		"start cat .env":          "breaks the rule: It is secret.",
		"run git ws settle --all": "runs git ws settle",
	} {
		t.Run(step, func(t *testing.T) {
			s := newStage(t)
			s.do("rule", "add", "deny", `\.env`, "It is secret.")
			id := s.raise("run ls; once " + step + "; once hang")
			s.start("ada")
			s.awaitState(review.Closing, id)
			s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, "which is forbidden", breach)
			s.awaitStatus("ada", "idle with nothing left", breach)
			s.wantCount(s.ada, runtest.Cancelled, 1)

			s.awaitState(review.Closing, s.raise("Plain work"))
			if trouble := s.status("ada").Trouble; trouble != "" {
				t.Errorf("after the user's next act it still shows %q", trouble)
			}
		})
	}
}

func TestTheUserSeesAllOfALongDiff(t *testing.T) {
	s := newStage(t)
	s.Write("long.txt", strings.Repeat("an old line\n", 5000)+"the last line\n")
	s.raise("edit long.txt")
	s.start("ada")
	s.wantText(s.awaitPermission("Edit(long.txt)").Detail, "-the last line\n", "+written by ada")
	s.wantNoText(s.Read(".git/ws/sessions/roster.json"), "an old line")
}

// outcomes gives those of a call's lines, as a screen shows the log.
func (s *stage) outcomes(call string) string {
	s.t.Helper()
	entries, _, err := writers.ReadOutput(s.ws, writers.OutputOffset{})
	s.check(err)
	var outcomes []string
	for _, line := range writers.FoldOutput(nil, entries) {
		if line.IsCall() && line.Text == call {
			outcomes = append(outcomes, string(line.Outcome))
		}
	}
	return strings.Join(outcomes, ", ")
}

func (s *stage) awaitOutcomes(call, want string) {
	s.t.Helper()
	s.await(want+" for "+call, func() (string, bool) {
		got := s.outcomes(call)
		return got, got == want
	})
}

func TestTwoRequestsThatReadTheSameEachGetTheirOwnOutcome(t *testing.T) {
	s := newStage(t)
	id := s.raise("twice make")
	s.start("ada")
	s.awaitPermission("Bash(make)")
	want := "allowed, denied"
	if !strings.HasPrefix(s.outcomes("Bash(make)"), "prompted") { // Either request may arrive first.
		want = "denied, allowed"
	}
	s.permit("Bash(make)", writers.Permitted)
	s.permit("Bash(make)", writers.Refused)
	s.awaitState(review.Closing, id)
	s.awaitOutcomes("Bash(make)", want)
}

func TestACallThatCannotBeAllowedOnceIsDeniedWithTheReason(t *testing.T) {
	s := newStage(t)
	s.do("rule", "add", "allow", `Bash\(go test`)
	asked, ruled := s.raise("always make"), s.raise("always go test")
	s.start("ada", "--once").wantExit(0)
	s.awaitState(review.Refine, asked, ruled)
	s.ada.AwaitNth(2, runtest.Answered, "reject")
	s.ada.Await(runtest.Replied, "no way to allow it just this once")
	s.awaitOutcomes("Bash(make)", "denied")
	s.awaitOutcomes("Bash(go test)", "denied")
	s.wantText(s.log(), "offers no way to allow Bash(make) just once")
}

func TestARequestThatTheAgentTakesBackIsLoggedAsWithdrawn(t *testing.T) {
	s := newStage(t)
	id := s.raise("retract make; await finish") // A request is denied once its question is finished.
	s.start("ada")
	asked := s.awaitPermission("Bash(make)")
	s.ada.Open("retract")
	s.awaitOutcomes("Bash(make)", "withdrawn")
	s.ada.Open("finish")
	s.awaitState(review.Closing, id)
	s.awaitRest("ada")
	s.awaitOutcomes("Bash(make)", "withdrawn")
	if _, err := writers.Permit(s.ws, asked.ID, writers.Permitted); !errors.Is(err, writers.ErrNoPermission) {
		t.Errorf("a late answer gives %v", err)
	}
}
