//go:build linux || darwin

package run_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/run/runtest"
	"git-ws/cmd/internal/run/runtest/journal"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) {
	// Some tests spend seconds in a back-off, and need no core for that.
	if err := flag.Set("test.parallel", "8"); err != nil {
		log.Fatal(err)
	}
	if err := os.Unsetenv("XDG_STATE_HOME"); err != nil { // The away switch is there.
		log.Fatal(err)
	}
	bintest.MainIsolated(m)
}

// patience bounds whatever a test waits for.
const patience = time.Minute

// stage is a repository with the workspace login, and the scripted writer ada.
type stage struct {
	*gittest.Repo
	t   *testing.T
	ws  *workspace.Workspace
	ada *runtest.Agent
}

// newStage makes the test parallel. The flags are those of ada's agent.
func newStage(t *testing.T, flags ...string) *stage {
	t.Helper()
	t.Parallel()
	return serialStage(t, flags...)
}

func serialStage(t *testing.T, flags ...string) *stage {
	t.Helper()
	s := &stage{Repo: gittest.New(t), t: t}
	s.Write("login.go", strings.Repeat("line\n", 70))
	s.Commit("Start")
	s.do("new", "login")
	repo, err := workspace.Open(s.Dir)
	s.check(err)
	t.Cleanup(func() { s.check(repo.Close()) })
	s.ws, err = repo.Select("login")
	s.check(err)
	s.ada = s.writer("ada", flags...)
	return s
}

func (s *stage) writer(name string, flags ...string) *runtest.Agent {
	s.t.Helper()
	return runtest.Writer(s.t, s.Repo, name, flags...)
}

func (s *stage) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// do runs a command of git ws.
func (s *stage) do(args ...string) string {
	s.t.Helper()
	return s.Git(append([]string{"ws"}, args...)...)
}

// add runs a command that writes, and returns the id of what it wrote.
func (s *stage) add(args ...string) string {
	s.t.Helper()
	var added struct{ ID string }
	s.check(json.Unmarshal([]byte(s.do(append(args, "--json")...)), &added))
	return added.ID
}

func (s *stage) raise(script string) string {
	s.t.Helper()
	return s.raiseFor("", script)
}

func (s *stage) raiseFor(writer review.WriterName, script string) string {
	s.t.Helper()
	result, err := action.Execute(s.ws, action.Request{Name: action.Raise, Text: script, Writer: writer})
	s.check(err)
	return string(result.ID)
}

// await waits until look, which says what it sees, is content.
func (s *stage) await(what string, look func() (seen string, content bool)) {
	s.t.Helper()
	for limit := time.Now().Add(patience); ; time.Sleep(journal.Pace) {
		seen, content := look()
		if content {
			return
		}
		if time.Now().After(limit) {
			s.t.Fatalf("waited in vain for %s; there is %s, and the log has:\n%s", what, seen, s.log())
		}
	}
}

func (s *stage) snapshot() *workspace.Snapshot {
	s.t.Helper()
	snapshot, err := s.ws.Read()
	s.check(err)
	return snapshot
}

func (s *stage) heading(id string) review.Heading {
	s.t.Helper()
	heading, err := s.snapshot().Find(review.ID(id))
	s.check(err)
	return heading
}

func (s *stage) awaitState(want review.State, ids ...string) {
	s.t.Helper()
	for _, id := range ids {
		s.await(id+" to be "+string(want), func() (string, bool) {
			heading := s.heading(id)
			return heading.Org(), heading.State() == want
		})
	}
}

func (s *stage) wantState(want review.State, id string) {
	s.t.Helper()
	if heading := s.heading(id); heading.State() != want {
		s.t.Fatalf("want %s:\n%s\n%s", want, heading.Org(), s.log())
	}
}

// awaitResult waits until a question is in a state, with those last words of a writer.
func (s *stage) awaitResult(id string, state review.State, want string) {
	s.t.Helper()
	s.awaitState(state, id)
	if result, _ := s.heading(id).Result(); result != want {
		s.t.Fatalf("the result of %s is %q, want %q", id, result, want)
	}
}

// status is that of a writer. One that is not listed is gone.
func (s *stage) status(name review.WriterName) writers.WriterStatus {
	s.t.Helper()
	status, err := writers.StatusOf(s.ws, s.snapshot())
	s.check(err)
	if at := slices.IndexFunc(status.Writers, func(w writers.WriterStatus) bool { return w.Name == name }); at >= 0 {
		return status.Writers[at]
	}
	return writers.WriterStatus{Name: name, Activity: writers.Gone}
}

// awaitStatus waits until a writer is doing that, as the user is told, with those words in its trouble.
func (s *stage) awaitStatus(name review.WriterName, doing, trouble string) {
	s.t.Helper()
	s.await(fmt.Sprintf("%s to be %s with %q", name, doing, trouble), func() (string, bool) {
		status := s.status(name)
		return fmt.Sprintf("%+v", status), status.Doing() == doing && strings.Contains(status.Trouble, trouble)
	})
}

func (s *stage) awaitRest(name review.WriterName) {
	s.t.Helper()
	s.awaitStatus(name, "idle with nothing left", "")
}

// log has a line for each entry of the output log: writer, kind, the held question, text and outcome.
func (s *stage) log() string {
	s.t.Helper()
	entries, _, err := writers.ReadOutput(s.ws, writers.OutputOffset{})
	s.check(err)
	var text strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&text, "%s %s [%s] %s %s\n", entry.Writer, entry.Kind, entry.Held, entry.Text, entry.Outcome)
	}
	return text.String()
}

func (s *stage) awaitLog(want string) {
	s.t.Helper()
	s.await(want+" in the log", func() (string, bool) { return "none", strings.Contains(s.log(), want) })
}

func (s *stage) wantText(text string, want ...string) {
	s.t.Helper()
	for _, part := range want {
		if !strings.Contains(text, part) {
			s.t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

func (s *stage) wantNoText(text string, unwanted ...string) {
	s.t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			s.t.Fatalf("want no %q in:\n%s", part, text)
		}
	}
}

func (s *stage) wantCount(agent *runtest.Agent, kind journal.Kind, want int) {
	s.t.Helper()
	if events := agent.Events(kind); len(events) != want {
		s.t.Fatalf("the agent recorded %q %d times, want %d:\n%v\n%s", kind, len(events), want, events, s.log())
	}
}

// wantNoTurnSince fails if an agent has had any other than so many turns. It gives the runner every chance to
// start one, by having the writer do one more subject: that must be the very next turn.
func (s *stage) wantNoTurnSince(name review.WriterName, agent *runtest.Agent, turns int) {
	s.t.Helper()
	last := s.raiseFor(name, "The last subject")
	s.awaitState(review.Closing, last)
	s.awaitRest(name)
	s.wantCount(agent, runtest.Prompted, turns+1)
	s.wantText(agent.Events(runtest.Prompted)[turns].Text, last)
}

// runner is a process of git ws run.
type runner struct {
	stage   *stage
	process *os.Process
	ended   chan struct{}
	code    int
	stderr  strings.Builder
}

// start runs git ws run with the arguments, until the test ends at the latest.
func (s *stage) start(args ...string) *runner {
	s.t.Helper()
	cmd := exec.Command("git-ws", append([]string{"run"}, args...)...)
	r := &runner{stage: s, ended: make(chan struct{})}
	cmd.Dir, cmd.Stderr = s.Dir, &r.stderr
	s.check(cmd.Start())
	r.process = cmd.Process
	go func() {
		defer close(r.ended)
		_ = cmd.Wait() // The code says the same.
		r.code = cmd.ProcessState.ExitCode()
	}()
	s.t.Cleanup(func() {
		if r.process.Signal(os.Interrupt) == nil {
			r.wantExit(0)
		}
	})
	return r
}

// startAtRest starts a writer that has nothing to do, and waits until its agent is ready.
func (s *stage) startAtRest(name review.WriterName, flags ...string) *runner {
	s.t.Helper()
	r := s.start(append(flags, string(name))...)
	s.awaitRest(name)
	return r
}

// wantExit waits for the runner to end with the code, and with those words on stderr.
func (r *runner) wantExit(code int, words ...string) {
	r.stage.t.Helper()
	select {
	case <-r.ended:
	case <-time.After(patience):
		r.stage.check(r.process.Kill())
		r.stage.t.Fatalf("the runner has not ended:\n%s", r.stage.log())
	}
	if r.code != code {
		r.stage.t.Fatalf("the runner ended with %d, want %d:\n%s\n%s", r.code, code, &r.stderr, r.stage.log())
	}
	r.stage.wantText(r.stderr.String(), words...)
}
