package attention

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/cmd/internal/tui/viewtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func doing(activity writers.Activity, holds review.ID) State {
	return State{Status: writers.Status{Name: "login", Writers: []writers.WriterStatus{{Name: "claude", Activity: activity, Holds: holds}}}}
}

func TestWhichWritersCall(t *testing.T) {
	working, nobody := doing(writers.Busy, "k3v9x2mq"), State{Status: writers.Status{Name: "login"}}
	for name, test := range map[string]struct {
		before, after State
		want          Reason
	}{
		"a permission":          {working, doing(writers.NeedsPermission, "k3v9x2mq"), Stuck},
		"a rate limit":          {working, doing(writers.RateLimited, ""), Stuck},
		"a crash":               {working, doing(writers.Gone, "k3v9x2mq"), Stuck},
		"idle":                  {working, doing(writers.Idle, ""), OutOfWork},
		"waiting":               {working, doing(writers.Waiting, ""), OutOfWork},
		"still stuck":           {doing(writers.RateLimited, ""), doing(writers.RateLimited, ""), ""},
		"interrupted":           {working, doing(writers.Idle, "k3v9x2mq"), ""},
		"its work was dropped":  {doing(writers.Idle, "k3v9x2mq"), doing(writers.Idle, ""), ""},
		"a script takes one up": {nobody, doing(writers.Gone, "k3v9x2mq"), ""},
		"it left with nothing":  {working, nobody, ""},
		"the first screen":      {State{}, doing(writers.NeedsPermission, ""), ""},
	} {
		if got := Why(test.before, test.after); got.Reason != test.want {
			t.Errorf("%s: %+v, want %q", name, got, test.want)
		}
	}
}

func TestASetbackCallsOnceThroughItsRetries(t *testing.T) {
	ada := func(activity writers.Activity, trouble string) writers.WriterStatus {
		return writers.WriterStatus{Name: "ada", Activity: activity, Run: activity != writers.Gone, Trouble: trouble}
	}
	busy, limited, crashed := ada(writers.Busy, ""), ada(writers.RateLimited, "429"), ada(writers.Starting, "exit 3")
	ended, stopped := ada(writers.Gone, "no login"), ada(writers.Gone, "")
	stopped.Holds = "k3v9x2mq"
	for name, test := range map[string]struct {
		steps []writers.WriterStatus
		want  int
	}{
		"a rate limit":         {[]writers.WriterStatus{busy, limited, busy, limited}, 1},
		"crashes, to the end":  {[]writers.WriterStatus{busy, crashed, busy, crashed, busy, ended, ended}, 1},
		"another kind":         {[]writers.WriterStatus{busy, limited, busy, ended}, 2},
		"started again":        {[]writers.WriterStatus{busy, ended, busy, ended}, 2},
		"never seen running":   {[]writers.WriterStatus{stopped, ended}, 1},
		"stopped by the user":  {[]writers.WriterStatus{busy, stopped}, 0},
		"started with nothing": {[]writers.WriterStatus{ada(writers.Starting, ""), ada(writers.Idle, "")}, 0},
	} {
		if got := countCalls(t, test.steps...); got != test.want {
			t.Errorf("%s: %d calls, want %d", name, got, test.want)
		}
	}

	start := time.Now()
	known := episodes{"ada": {Setback: Limit}}.after(writers.Status{Writers: []writers.WriterStatus{busy}}, start)
	if len(known.lasting(start.Add(recovery/2))) != 1 || len(known.lasting(start.Add(recovery))) != 0 {
		t.Errorf("a setback does not end with its recovery: %v", known)
	}
}

func countCalls(t *testing.T, steps ...writers.WriterStatus) (calls int) {
	s, caller := viewtest.New(t), Caller{}
	for _, step := range steps {
		if s.State.Status.Writers = []writers.WriterStatus{step}; caller.Changed(s.State) != nil {
			calls++
		}
	}
	return calls
}

func TestAWaitThatTimesOutDoesNotCallAgain(t *testing.T) {
	busy, waiting := writers.WriterStatus{Activity: writers.Busy}, writers.WriterStatus{Activity: writers.Waiting}
	if calls := countCalls(t, busy, waiting, busy, waiting); calls != 1 {
		t.Errorf("%d calls", calls)
	}
}

func TestOnlyANewQuestionCalls(t *testing.T) {
	s, caller := viewtest.New(t), Caller{}
	s.Git.Git("config", "ws.notify", "printf %s >told")
	ws, writer := s.State.Workspace, writers.Named(s.State.Workspace, "claude")
	after := func(_ any, err error) ui.Request {
		t.Helper()
		s.Check(err)
		s.Refresh()
		return caller.Changed(s.State)
	}
	ask := func(label string) (writers.Reply, error) {
		return writer.Ask(writers.Draft{Label: label, Note: []string{"why :: it is odd"}}, "")
	}
	first, err := ask("Keep it?")
	if after(first, err) != nil {
		t.Error("the first screen called")
	}
	if after(writer.Tell(writers.Draft{Label: "It is old"}, "")) != nil {
		t.Error("a fact called")
	}
	if after(action.Do(ws, review.Yes{ID: first.ID}, writers.InTurn)) != nil || after(action.Execute(ws, action.Request{Name: action.Undo})) != nil {
		t.Error("the user's own act called")
	}

	const label = `Keep "$(echo it)"; 'or' not?`
	call := after(ask(label))
	if call == nil {
		t.Fatal("a new question did not call")
	}
	commands := call.(ui.Several)
	if raw := commands[0].(ui.Load)().(tea.RawMsg).Msg.(string); !strings.HasPrefix(raw, "\a\x1b]9;") || !strings.Contains(raw, label) {
		t.Errorf("the terminal got %q", raw)
	}
	if failure := commands[1].(ui.Load)(); failure != nil || s.Git.Read("told") != "login: "+label {
		t.Errorf("the command got %q: %v", s.Git.Read("told"), failure)
	}
	s.Git.Git("config", "ws.notify", "false")
	if commands[1].(ui.Load)() == nil {
		t.Error("a command that failed was not reported")
	}
}
