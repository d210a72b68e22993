// Package runtest gives tests a scripted agent for git ws run to start. It speaks
// the Agent Client Protocol, and really calls the MCP server that it is handed.
//
//	func TestMain(m *testing.M) { bintest.Main(m) }
//
//	agent := runtest.Writer(t, repo, "ada") // sets ws.writer.ada.command
//	repo.Git("ws", "raise", "say Looking; permit make deploy")
//	repo.Git("ws", "run", "ada", "--detach") // stopped when the test ends
//	agent.Await(runtest.Prompted, "make deploy")
//
// In each turn the agent takes up every question that is its own, follows the
// question's script, and closes it with the result "Done by NAME.". The script is
// the user's last answer or, with none, the title. Its steps are separated by "; ",
// and words that are no step are passed over, so that any subject simply gets done.
//
//	say TEXT, think TEXT   streams a line, word by word
//	run COMMAND            reports a call of the shell, and runs nothing
//	start COMMAND          the same for a call that never finishes
//	permit COMMAND         asks for a permission; if denied, hands the question back with "I need COMMAND"
//	edit PATH              the same for writing a file, with its diff; if allowed, writes it
//	twice COMMAND          asks for two calls of it at once, and goes on whatever the answers
//	always COMMAND         is permit, with no option to allow it once
//	retract COMMAND        asks for a permission, and takes that back at the gate "retract"
//	ask LABEL              adds a question for the user
//	tell LABEL             adds a fact about the question
//	refine LABEL           rewrites the question, which hands it back
//	call TOOL JSON         calls any workspace tool; {id} stands for the question
//	delegate NAME LABEL    hands on a part and ends the turn; goes on once the part is back
//	await GATE             waits for [Agent.Open], or a cancel
//	hang                   waits for a cancel
//	ramble                 says too much, and waits for a cancel
//	idle                   ends the turn, still holding the question
//	spawn                  starts a child, one in a session of its own, and one that is also orphaned
//	crash, fail, limit     exits with status 3; fails the turn; is rate-limited
//	throw                  exits as Node does on an error
//	error CODE MESSAGE     fails the turn with that
//	deaf                   says nothing more, even when cancelled
//	rubbish, babble        prints a line that is not the protocol; prints them for ever
//	once STEP              takes the step only the first time, even across restarts
//
// The answer "?" has it add the fact "It means this", and ask "Is it clear now?".
//
// Flags of [Writer] set how it starts:
//
//	-no-login    refuses to open a conversation
//	-mute        answers nothing at all
//	-forgetful   refuses to load a conversation
//	-balks=CODE  fails with that code to load one, until the gate "load" is open
//	-resumes     takes a conversation up by session/resume alone
//	-replay=N    replays N updates when it loads one
//	-mode=M      starts in that mode, a config option that can only be changed to "default"
//	-models=A,B  has these models, and refuses others
package runtest

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/run/runtest/journal"
	"git-ws/gitstore/gittest"
)

// What an agent records. See package [journal] for the text of each.
const (
	Started   = journal.Started
	Began     = journal.Began
	Loaded    = journal.Loaded
	ModeSet   = journal.ModeSet
	ModelSet  = journal.ModelSet
	Prompted  = journal.Prompted
	Cancelled = journal.Cancelled
	Took      = journal.Took
	Replied   = journal.Replied
	Refused   = journal.Refused
	Answered  = journal.Answered
	Waiting   = journal.Waiting
	Ended     = journal.Ended
)

var program = sync.OnceValues(func() (string, error) {
	return bintest.Build("git-ws/cmd/internal/run/runtest/scripted-agent")
})

// Agent is the scripted agent of one writer, through all of its starts.
type Agent struct {
	// Command is the shell line that starts it.
	Command string

	tb  testing.TB
	dir string

	mutex   sync.Mutex
	journal *os.File
	unread  []byte
	events  []journal.Event
}

// Writer sets the agent up as a writer's command, which may run under deny rules. Any runner of it in the
// repository's chosen workspace is stopped when the test ends.
func Writer(tb testing.TB, repo *gittest.Repo, name string, flags ...string) *Agent {
	tb.Helper()
	path, err := program()
	if err != nil {
		tb.Fatal(err)
	}
	agent := &Agent{tb: tb, dir: tb.TempDir()}
	if agent.journal, err = os.Create(filepath.Join(agent.dir, journal.File)); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = agent.journal.Close() }) // It is only read.
	words := append([]string{"exec", path, "-name=" + name, "-dir=" + agent.dir}, flags...)
	for i, word := range words {
		if words[i], err = syntax.Quote(word, syntax.LangPOSIX); err != nil {
			tb.Fatal(err)
		}
	}
	agent.Command = strings.Join(words, " ")
	repo.Git("config", "ws.writer."+name+".command", agent.Command)
	repo.Git("config", "ws.writer."+name+".allowUngated", "true")
	tb.Cleanup(func() {
		if _, err := repo.Try("ws", "run", "--stop", name); err != nil {
			tb.Log(err) // The test may have deleted the workspace, or never made one.
		}
	})
	return agent
}

// Events returns what the agent has recorded of one kind, or with "" of every kind, oldest first.
func (a *Agent) Events(kind journal.Kind) (events []journal.Event) {
	a.tb.Helper()
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if err := a.readOn(); err != nil {
		a.tb.Fatal(err)
	}
	for _, event := range a.events {
		if kind == "" || event.Kind == kind {
			events = append(events, event)
		}
	}
	return events
}

// readOn takes in the journal's new lines, but for one that is still being written.
func (a *Agent) readOn() error {
	rest, err := io.ReadAll(a.journal)
	a.unread = append(a.unread, rest...)
	for err == nil {
		line, after, whole := bytes.Cut(a.unread, []byte("\n"))
		if !whole {
			break
		}
		var event journal.Event
		err = json.Unmarshal(line, &event)
		a.events, a.unread = append(a.events, event), after
	}
	return err
}

// Await waits for the first event of a kind that has the text in its own.
func (a *Agent) Await(kind journal.Kind, text string) journal.Event {
	a.tb.Helper()
	return a.AwaitNth(1, kind, text)
}

// AwaitNth is [Agent.Await] for the nth such event, from 1.
func (a *Agent) AwaitNth(n int, kind journal.Kind, text string) journal.Event {
	a.tb.Helper()
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(journal.Pace) {
		left := n
		for _, event := range a.Events(kind) {
			if strings.Contains(event.Text, text) {
				left--
				if left == 0 {
					return event
				}
			}
		}
	}
	a.tb.Fatalf("the agent has not recorded %q %d times with %q, only:\n%v", kind, n, text, a.Events(""))
	return journal.Event{}
}

// Open lets every step "await GATE" pass, from now on.
func (a *Agent) Open(gate string) {
	a.tb.Helper()
	if err := os.WriteFile(filepath.Join(a.dir, journal.GatePrefix+gate), nil, 0o600); err != nil {
		a.tb.Fatal(err)
	}
}
