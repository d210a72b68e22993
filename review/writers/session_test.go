package writers_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scene is a repository with the workspace login, whose sessions all run in this process.
type scene struct {
	*testing.T
	git  *gittest.Repo
	repo *workspace.Repo
	ws   *workspace.Workspace
}

func newScene(t *testing.T) scene {
	git := gittest.New(t)
	repo := must(workspace.Open(git.Dir))
	t.Cleanup(func() { must(0, repo.Close()) })
	return scene{T: t, git: git, repo: repo, ws: must(repo.Ensure("login"))}
}

// serve starts a session as an MCP server does.
func (s scene) serve(name review.WriterName) *writers.Session {
	session := must(writers.NewSession(s.repo, name, name))
	s.Cleanup(func() { must(0, session.Close()) })
	return session
}

func (s scene) bound(name review.WriterName) *writers.Session {
	session := s.serve(name)
	must(0, session.Bind(s.ws.Name()))
	return session
}

func (s scene) run(name review.WriterName) *writers.Run {
	run := must(writers.PlanRun(s.ws, name))
	must(0, writers.BeginRun(s.ws, run))
	s.Cleanup(func() { must(0, run.Close()) })
	return run
}

func (s scene) hook(conversation writers.Conversation, phase writers.Phase) writers.Attachment {
	return must(writers.Attach(s.repo, writers.HookInfo{Conversation: conversation, Phase: phase}))
}

func (s scene) raise(writer review.WriterName) action.Receipt {
	return must(action.Execute(s.ws, action.Request{Name: action.Raise, Text: "Work", Writer: writer}))
}

// status is that of the first writer.
func (s scene) status() writers.WriterStatus {
	return must(writers.StatusOf(s.ws, must(s.ws.Read()))).Writers[0]
}

// wantSession checks a session's conversation and writer. No writer means that it is unbound.
func (s scene) wantSession(session *writers.Session, conversation writers.Conversation, name review.WriterName) {
	s.Helper()
	var called review.WriterName
	if writer, err := session.Writer(); !errors.Is(err, writers.ErrUnbound) {
		called = must(writer, err).Name()
	}
	if got := must(session.Conversation()); got != conversation || called != name {
		s.Errorf("the session is %q in %q, want %q in %q", called, got, name, conversation)
	}
}

func TestABindingFollowsItsConversation(t *testing.T) {
	s := newScene(t)
	session := s.bound("claude")
	for _, step := range []struct {
		conversation writers.Conversation
		phase        writers.Phase
		serves       writers.Conversation
		writer       review.WriterName
	}{
		{"first", writers.Begins, "first", "claude"},
		{"stranger", writers.GoesOn, "first", "claude"},
		{"first", writers.Ends, "", "claude"},
		{"first", writers.GoesOn, "", "claude"}, // a hook that comes late
		{"cleared", writers.Replaces, "cleared", "claude"},
		{"cleared", writers.Ends, "", "claude"},
		{"new", writers.Begins, "new", ""},
		{"new", writers.Ends, "", ""},
		{"first", writers.Begins, "first", "claude"},
	} {
		s.hook(step.conversation, step.phase)
		s.wantSession(session, step.serves, step.writer)
	}

	must(0, session.Close())
	if got := s.hook("first", writers.Begins); got.Session != nil || !got.Expected {
		t.Errorf("with no server, the hook got %+v", got)
	}
	resumed := s.serve("claude")
	s.hook("first", writers.Begins)
	s.wantSession(resumed, "first", "claude")

	must(0, resumed.Close())
	must(0, writers.ForgetBindings(s.ws))
	if s.hook("first", writers.Begins).Expected {
		t.Error("a forgotten binding is still expected")
	}
}

func TestOnlyAToolCallTellsTwoServersOfOneClientApart(t *testing.T) {
	s := newScene(t)
	first, second := s.bound("claude"), s.bound("claude")
	if got := must(writers.Attach(s.repo, writers.HookInfo{Conversation: "talk", CallID: "call"})); got.Session != nil {
		t.Error("the hook guessed between two servers")
	}
	must(0, second.Identify(writers.Caller{CallID: "call"}))
	s.wantSession(first, "", "claude")
	s.wantSession(s.hook("talk", writers.GoesOn).Session, "talk", "claude-2")
}

func TestAToolCallMendsAWrongGuess(t *testing.T) {
	s := newScene(t)
	guessed := s.bound("claude")
	s.hook("talk", writers.Begins)
	proven := s.serve("claude")
	must(0, proven.Identify(writers.Caller{Conversation: "talk"}))
	s.wantSession(guessed, "", "claude")
	s.wantSession(proven, "talk", "")
}

func TestAReleasedSessionIsToldOnceAndStaysUnboundUntilTheUserBindsIt(t *testing.T) {
	s := newScene(t)
	session, started := s.serve("claude"), writers.HookInfo{Conversation: "talk", Bind: s.ws.Name()}
	must(writers.Attach(s.repo, started))
	s.wantSession(session, "talk", "claude")
	if session.Bind("other") == nil {
		t.Error("a bound session bound itself elsewhere")
	}

	id := must(writers.SessionsIn(s.ws))[0].ID
	must(0, writers.Unbind(s.repo, id))
	if first, second := must(session.TakeReleaseNotice()), must(session.TakeReleaseNotice()); !first || second {
		t.Errorf("the farewell was owed %t, then %t", first, second)
	}
	must(writers.Attach(s.repo, started))
	s.wantSession(session, "talk", "")

	must(writers.Bind(s.ws, id))
	s.wantSession(session, "talk", "claude")
	must(0, session.Close())
	if _, err := writers.Bind(s.ws, id); err == nil {
		t.Error("a session that has ended was bound")
	}
}

func TestSessionsFollowARenameAndLeaveADeletedWorkspace(t *testing.T) {
	s := newScene(t)
	session, renamed := s.bound("claude"), must(s.repo.Ensure("renamed"))
	s.hook("talk", writers.Begins)
	must(0, writers.BoundTo(s.ws).Redirect(renamed.Name()))
	if got := must(session.Writer()).Workspace.Name(); got != renamed.Name() {
		t.Errorf("the session is in %s", got)
	}
	must(0, writers.BoundTo(renamed).Redirect(""))
	s.wantSession(session, "talk", "")
	must(0, session.Close())
	if s.hook("talk", writers.Begins).Expected {
		t.Error("the conversation would come back to a deleted workspace")
	}
}

func TestASubAgentWorksAsItsParent(t *testing.T) {
	s := newScene(t)
	must(0, s.bound("claude").Identify(writers.Caller{Conversation: "parent"}))
	child := s.serve("claude")
	s.wantSession(must(child.WorkUnder("unknown")), "", "")
	s.wantSession(must(child.WorkUnder("parent")), "parent", "claude")
	if left := must(writers.Sessions(s.repo)); len(left) != 1 {
		t.Errorf("the sessions are %+v", left)
	}
}

func TestASessionBindsAgainAfterLocalStateIsLost(t *testing.T) {
	s := newScene(t)
	session := s.bound("claude")
	must(0, os.RemoveAll(filepath.Join(s.repo.CommonDir(), "ws")))
	s.wantSession(session, "", "")
	must(0, session.Bind(s.ws.Name()))
	if got := s.status(); got.Name != "claude" || got.Activity != writers.Busy {
		t.Errorf("the writer is %+v", got)
	}
}

func TestTheBriefingIsOwedOnceForEachContext(t *testing.T) {
	s := newScene(t)
	session := s.bound("claude")
	owed := func(fits bool) bool {
		return must(must(session.Writer()).OwedBriefing(func(string) bool { return fits })) != ""
	}
	for range 2 {
		if tooLong, first, second := owed(false), owed(true), owed(true); tooLong || !first || second {
			t.Errorf("it was given %t with no room, then %t, then %t", tooLong, first, second)
		}
		must(0, session.LoseContext())
	}
}

func TestAWaitEndsWithWorkItsLimitOrItsCaller(t *testing.T) {
	s := newScene(t)
	session := s.bound("claude")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := session.Wait(cancelled, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled wait gave %v", err)
	}
	if must(session.Wait(t.Context(), 0)) == "" {
		t.Error("a wait that ran out said nothing")
	}

	heard := make(chan string)
	go func() { heard <- must(session.Wait(t.Context(), time.Minute)) }()
	must(0, session.Until(t.Context(), func(w *writers.Writer) (bool, error) { return w.Activity() == writers.Waiting, nil }))
	id := s.raise("").ID
	if text := <-heard; !strings.Contains(text, string(id)) || s.status().Activity != writers.Busy {
		t.Errorf("the writer is %s, and heard:\n%s", s.status().Activity, text)
	}
}

func TestAdviceNamesOurOwnCommand(t *testing.T) {
	s := newScene(t).configured("ws.memory", "lore")
	if got := must(writers.MemoryOf(s.ws)).Advice; !strings.Contains(got, "`git ws new lore`") {
		t.Errorf("the advice is %q", got)
	}
	if err := writers.Start(s.ws, "claude"); err == nil || !strings.Contains(err.Error(), "`git ws run`") {
		t.Errorf("with no binary, starting gave %v", err)
	}
}
