//go:build linux || darwin

package run_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/review"
)

func TestAMissingAgentGetsItsInstallCommand(t *testing.T) {
	s := serialStage(t)
	git, gitErr := exec.LookPath("git")
	ours, ourErr := exec.LookPath("git-ws")
	onlyGit := t.TempDir()
	for _, err := range []error{gitErr, ourErr, os.Symlink(git, filepath.Join(onlyGit, "git"))} {
		s.check(err)
	}
	t.Setenv("PATH", filepath.Dir(ours)+string(filepath.ListSeparator)+onlyGit)
	s.start("gemini").wantExit(1, "gemini is not installed", "npm install -g @google/gemini-cli")
}

// The back-offs before the fifth failure add up to 7.5 s.
func TestARunStopsWithItsCauseAndLosesNothing(t *testing.T) {
	const loginThenExit = `read -r line; echo '{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"Authentication required"}}'`
	for name, test := range map[string]struct {
		flags           []string
		command, script string
		starts          int
		want            string
	}{
		"missing":            {command: "no-such-agent --acp", want: "could not be started"},
		"no login":           {flags: []string{"-no-login"}, starts: 1, want: "not logged in"},
		"no login, and gone": {command: loginThenExit, want: "not logged in"},
		"always crashing":    {script: "crash", starts: 5, want: "failed 5 times in a row: the agent crashed with status 3: out of cheese"},
		"no quota":           {script: "error 429 insufficient_quota", starts: 1, want: "quota is used up (insufficient_quota)"},
		"not an agent":       {command: "echo usage: frob FILE", want: `is not the Agent Client Protocol: "usage: frob FILE"`},
		"another version":    {command: `read -r line; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":99}}'`, want: "version 99"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, test.flags...)
			if test.command != "" {
				s.Git("config", "ws.writer.ada.command", test.command)
			}
			id := s.add("ask", "Is it so?", "--note", "why :: unsure")
			s.do("answer", id, "It is; "+test.script)
			s.start("ada").wantExit(1, test.want)
			s.awaitStatus("ada", "not running", test.want)
			s.wantText(s.log(), test.want)
			s.wantCount(s.ada, runtest.Started, test.starts)
			s.wantState(review.Todo, id)

			mended := s.writer("ada")
			s.do("answer", id, "Try again")
			s.startAtRest("ada")
			s.wantText(mended.Await(runtest.Prompted, id).Text, "me: It is", "me: Try again")
			if trouble := s.status("ada").Trouble; trouble != "" {
				t.Errorf("it is still said to have trouble: %s", trouble)
			}
		})
	}
}

func TestAnAgentThatFailsIsStartedAgain(t *testing.T) {
	for fault, want := range map[string]string{
		"crash":                                  "crashed with status 3: out of cheese",
		"throw":                                  "crashed with status 1: TypeError: cheese is not a function;",
		"error -32603 disk quota exceeded":       "the agent failed: disk quota exceeded;",
		"error -32603 ENOENT: src/auth/login.go": "the agent failed: ENOENT: src/auth/login.go;",
		"fail":                                   "the model fell over",
		"babble":                                 `does not speak the Agent Client Protocol: it prints "<<< not the protocol >>>"`,
		"deaf":                                   "has been silent for 2s",
	} {
		t.Run(fault, func(t *testing.T) {
			s := newStage(t)
			if fault == "deaf" {
				s.Git("config", "ws.silence", "2")
			}
			id := s.add("ask", "Is it so?", "--note", "why :: unsure")
			s.do("answer", id, "It is; once "+fault)
			s.start("ada", "--once").wantExit(0)
			s.wantState(review.Closing, id)
			s.wantText(s.log(), want, "starting it again in 500ms", "resumed its conversation")
			s.ada.AwaitNth(2, runtest.Prompted, "me: It is")
		})
	}
}

func TestAllThatAFailedAgentPrintedIsInTheLog(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.ada.command", "echo Warming up >&2; "+s.ada.Command)
	s.workOnce()
	s.wantNoText(s.log(), "Warming up")
	s.raise("once throw")
	s.start("ada", "--once").wantExit(0)
	s.wantText(s.do("run", "--log"), "Warming up", "loading plug-ins", "at eat (/agent.js:1:1)", "Node.js v24")
}

func TestTheTroubleOfAWriterGoesWithItsSettings(t *testing.T) {
	s := newStage(t, "-no-login")
	s.start("ada").wantExit(1, "not logged in")
	s.wantText(s.do("status"), "not logged in")
	s.Git("config", "--remove-section", "ws.writer.ada")
	s.wantNoText(s.do("status")+s.do("writers"), "not logged in")
}

func TestAMisspelledAgentIsNamedWhereverItsWriterIs(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.bo.agent", "cluade")
	const reason = `"cluade" is not a known agent`
	s.start("bo").wantExit(1, reason, "correct ws.writer.bo.agent")
	s.start().wantExit(1, reason)
	s.wantText(s.do("writers"), reason)
	s.wantText(s.do("raise", "Work", "--for", "bo"), reason)
	s.wantText(s.do("status"), reason)
	s.Git("config", "ws.writer.bo.agent", "ada")
	s.wantNoText(s.do("status")+s.do("writers"), reason)
}

func TestAnAgentThatNeverAnswersIsSaidToBeSilent(t *testing.T) {
	s := newStage(t, "-mute")
	s.Git("config", "ws.silence", "1")
	s.start("ada")
	s.awaitStatus("ada", "starting", "silent: no answer to initialize")
	s.ada.AwaitNth(2, runtest.Started, "")
}

func TestALineWithNoEndIsNotReadForEver(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.ada.command", "exec cat /dev/zero")
	s.start("ada")
	s.awaitStatus("ada", "starting", "over the limit of 10 MiB")
}

func TestAnAgentThatIsDeafToACancelIsStartedAgain(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.silence", "2") // It also bounds the wait after a cancel.
	held, next := s.raise("start make; deaf"), s.raise("The next")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "deaf")
	s.do("drop", held)
	s.awaitState(review.Closing, next)
	s.wantText(s.log(), "did not end its turn when told to")
}

func TestALineOfRubbishIsPassedOver(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.writer.ada.command", "echo Welcome; "+s.ada.Command)
	id := s.raise("rubbish; say Still here; rubbish")
	s.start("ada", "--once").wantExit(0)
	s.wantState(review.Closing, id)
	s.wantCount(s.ada, runtest.Started, 1)
}

func TestARateLimitIsSatOut(t *testing.T) {
	s := newStage(t)
	id := s.raise("once limit")
	s.start("ada", "--once", "--max-turns=1").wantExit(0)
	s.wantState(review.Closing, id)
	s.wantText(s.log(), "429 Too Many Requests; trying again at")
	s.wantCount(s.ada, runtest.Started, 1)
	s.wantCount(s.ada, runtest.Prompted, 2)
}

func TestNudgesEndRateLimitsThatWouldLastMinutes(t *testing.T) {
	s := newStage(t)
	id := s.raise("limit")
	s.start("ada")
	const limits = 8 // The pause after the last is longer than a test's patience.
	for turn := 1; turn <= limits; turn++ {
		s.ada.AwaitNth(turn, runtest.Prompted, "")
		s.awaitStatus("ada", "rate-limited", "429")
		if turn < limits {
			s.do("nudge")
		}
	}
	s.wantText(s.do("answer", id, "Try now"), "ada is rate-limited")
	s.do("nudge")
	s.awaitState(review.Closing, id)
}

func TestACallThatRunsIsNoSilence(t *testing.T) {
	s := newStage(t)
	s.Git("config", "ws.silence", "2")
	s.writer("bo")
	calling := s.raiseFor("ada", "start make; await go")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "go")
	starts := len(s.ada.Events(runtest.Started))

	// Another writer, which falls silent later and with no call, is the clock.
	s.raiseFor("bo", "once hang")
	s.start("bo")
	s.awaitLog("bo remark [] the agent has been silent")
	s.ada.Open("go")
	s.awaitState(review.Closing, calling)
	s.wantCount(s.ada, runtest.Started, starts)
}
