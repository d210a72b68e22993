//go:build linux || darwin

package run_test

import (
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/review"
)

const (
	ungatedKey = "ws.writer.ada.allowUngated"
	cannotHold = "ada cannot be held to the deny rule `secret`"
)

// wantRefusedRun sees that a run fails, in those words.
func (s *stage) wantRefusedRun(words string, flags ...string) {
	s.t.Helper()
	output, err := s.Try(append([]string{"ws", "run", "ada"}, flags...)...)
	if err == nil {
		s.t.Fatalf("it ran: %s", output)
	}
	s.wantText(err.Error(), words)
}

func TestAnAgentThatCannotBeGatedRunsUnderADenyRuleOnlyIfTold(t *testing.T) {
	s := newStage(t)
	s.Git("config", "--unset", ungatedKey)
	s.do("rule", "add", "deny", "secret")
	id := s.raise("Plain work")
	s.wantRefusedRun(cannotHold, "--once")
	s.wantRefusedRun("git config "+ungatedKey+" true", "--detach") // as the screens start it
	s.wantCount(s.ada, runtest.Started, 0)

	s.do("run", "ada", "--detach", "--allow-ungated")
	s.awaitState(review.Closing, id)
}

func TestADenyRuleStopsAnAgentThatCannotBeGated(t *testing.T) {
	for _, script := range []string{"hang", "Plain work"} {
		t.Run(script, func(t *testing.T) {
			s := newStage(t)
			s.Git("config", "--unset", ungatedKey)
			s.do("rule", "add", "steer", "secret", "Think twice.")
			id := s.raise(script)
			runner := s.start("ada")
			if script == "hang" {
				s.ada.Await(runtest.Waiting, "hang")
			} else {
				s.awaitState(review.Closing, id)
				s.awaitRest("ada")
			}
			s.do("rule", "add", "deny", "secret")
			runner.wantExit(1)
			s.wantText(s.do("writers"), "cannot be held")
		})
	}
}

func TestAModeThatIsAConfigOptionIsSetOrTheAgentIsNotRun(t *testing.T) {
	s := newStage(t, "-mode=bypassPermissions")
	id := s.raise("Plain work")
	s.do("run", "ada", "--once")
	s.wantState(review.Closing, id)
	s.ada.Await(runtest.ModeSet, "default")

	stubborn := s.writer("ada", "-mode=agent-full-access")
	s.raise("More work")
	s.wantRefusedRun("it stays in agent-full-access", "--once")
	s.wantCount(stubborn, runtest.Prompted, 0)
}
