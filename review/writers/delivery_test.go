package writers_test

import (
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

func TestEachActivitySaysHowItsWriterWillHear(t *testing.T) {
	for _, want := range []struct {
		activity           writers.Activity
		doing              string
		stuck              bool
		session, run, sent writers.DeliveryStatus
	}{
		{writers.Busy, "working", false, writers.HearsLater, writers.HearsLater, writers.HearsNext},
		{writers.NeedsPermission, "waiting for a permission", true, writers.HearsLater, writers.HearsLater, writers.HearsNext},
		{writers.Waiting, "waiting for you", false, writers.Woken, writers.Woken, writers.Woken},
		{writers.Starting, "starting", false, writers.Woken, writers.Woken, writers.Woken},
		{writers.Idle, "idle with nothing left", false, writers.Asleep, writers.Woken, writers.Asleep},
		{writers.RateLimited, "rate-limited", true, writers.Limited, writers.Limited, writers.Woken},
	} {
		t.Run(string(want.activity), func(t *testing.T) {
			s := newScene(t)
			session := s.bound("ann")
			must(0, session.SetActivity(want.activity))
			must(0, s.run("claude").Report(want.activity, ""))
			if got := s.status(); got.Doing() != want.doing || got.IsStuck() != want.stuck {
				t.Errorf("it is %q, and stuck is %t", got.Doing(), got.IsStuck())
			}
			got := must(writers.Deliveries(s.ws, ""))
			if got[0].Status != want.session || got[1].Status != want.run || !strings.HasPrefix(got[0].Words(), "ann ") {
				t.Errorf("the deliveries are %+v", got)
			}
			if got := must(writers.Nudge(s.ws))[0]; got.Status != want.sent || !writers.Occupied.IsDue(must(must(session.Writer()).Peek())) {
				t.Errorf("a nudge gave %+v, or was not kept", got)
			}
		})
	}
}

func TestWorkForAnyoneGoesToTheWriterThatHearsSoonest(t *testing.T) {
	s := newScene(t)
	if got := s.raise("").Deliveries[0].Words(); got != "No writer is running." {
		t.Errorf("with no writer: %s", got)
	}
	s.bound("ann")
	idle := s.bound("bob")
	must(0, idle.SetActivity(writers.Idle))
	if got := s.raise("").Deliveries[0]; got.Writer != "ann" {
		t.Errorf("with bob asleep, it goes to %+v", got)
	}
	if !must(idle.ClaimWaking()) {
		t.Fatal("nothing else wakes bob, yet the claim failed")
	}
	if got := s.raise("").Deliveries[0].Words(); got != "bob was woken." {
		t.Errorf("once bob can be woken: %s", got)
	}
	if got := s.raise("ann").Deliveries[0]; got.Writer != "ann" {
		t.Errorf("ann's work goes to %+v", got)
	}
}

func TestOnlyNowCutsARunnersTurnShort(t *testing.T) {
	s := newScene(t)
	run := s.run("claude")
	must(0, run.Report(writers.Busy, ""))
	for _, want := range []struct {
		session *writers.Session
		now     bool
		status  writers.DeliveryStatus
	}{{s.bound("ann"), false, writers.HearsNext}, {run.Session, false, writers.HearsLater}, {run.Session, true, writers.HearsNext}} {
		writer := must(want.session.Writer())
		must(0, writer.PutDownHeld())
		id := s.raise(writer.Name()).ID
		must(writer.List())
		must(writer.Step(id, string(review.Work), ""))
		request := action.Request{Name: action.Answer, ID: id, Text: "More", Now: want.now, Seen: action.Unseen()}
		got := must(action.Execute(s.ws, request)).Deliveries[0]
		if cut := writers.Occupied.IsDue(must(writer.Peek())); got.Status != want.status || cut != want.now {
			t.Errorf("with now %t, %s hears %q, and cutting its turn is %t", want.now, got.Writer, got.Status, cut)
		}
	}
}

func TestAWriterThatIsGoneSaysWhatToResume(t *testing.T) {
	s := newScene(t)
	session := s.bound("claude")
	s.hook("talk", writers.Begins)
	if got := must(writers.PlanRun(s.ws, "claude")).Previous; got != "" {
		t.Errorf("a runner would fork %q, which is open", got)
	}
	must(0, session.Close())
	want := writers.Delivery{Status: writers.NotRunning, Writer: "claude", Client: "claude", Conversation: "talk", Runnable: true}
	if got := s.raise("").Deliveries[0]; got != want {
		t.Errorf("the delivery is %+v", got)
	}
	if got := must(writers.PlanRun(s.ws, "claude")).Previous; got != "talk" {
		t.Errorf("a runner would resume %q", got)
	}
}
