package hooks_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/hooks"
	"git-ws/hooks/toolcall"
	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/reviewtest"
)

var (
	ada = reviewtest.Ada

	build = toolcall.Call{Tool: toolcall.Bash, Argument: "go build ./..."}
	edit  = toolcall.Call{Tool: toolcall.Edit, Paths: []string{"/repo/login.go"}}
	plan  = toolcall.Call{Tool: toolcall.Write, Paths: []string{"~/.claude/plans/login.md"}}
	list  = toolcall.Call{Tool: toolcall.MCP(toolcall.ServerName, prompt.ListTool)}
)

// agent is Claude in a scene, behind the policy.
type agent struct {
	*reviewtest.Scene
	t            rapid.TB
	strict, away bool
}

func newAgent(t rapid.TB) *agent { return &agent{Scene: reviewtest.New(t, ""), t: t} }

func (a *agent) on(event hooks.Event) hooks.Decision {
	a.t.Helper()
	decision, err := hooks.Decide(event, hooks.Situation{
		Reader: prompt.Reader{WriterView: a.WriterView(reviewtest.Claude)},
		Traits: hooks.Traits{TellsBeforeTool: true},
		Site:   toolcall.Site{Dir: "/repo", Top: "/repo", CommonDir: "/repo/.git"},
		Strict: a.strict, Away: a.away,
	})
	if err != nil {
		a.t.Fatal(err)
	}
	return decision
}

// expect checks the verdict on an event, and that the model reads each of the parts.
func (a *agent) expect(event hooks.Event, verdict hooks.Verdict, parts ...string) hooks.Decision {
	a.t.Helper()
	decision := a.on(event)
	if decision.Verdict != verdict {
		a.t.Fatalf("%+v gave %+v, want the verdict %q", event, decision, verdict)
	}
	for _, part := range parts {
		if !strings.Contains(decision.Text, part) {
			a.t.Fatalf("%q is not in:\n%s", part, decision.Text)
		}
	}
	return decision
}

func (a *agent) rule(kind review.RuleKind, match, words string) {
	a.Do(ada, review.AddRule{Rule: review.Rule{Kind: kind, Match: match, Words: words}})
}

func before(call toolcall.Call) hooks.Event { return hooks.Event{Kind: hooks.BeforeTool, Call: call} }
func after(call toolcall.Call) hooks.Event  { return hooks.Event{Kind: hooks.AfterTool, Call: call} }
func asks(call toolcall.Call) hooks.Event {
	return hooks.Event{Kind: hooks.PermissionAsked, Call: call}
}
func stop(prose string) hooks.Event { return hooks.Event{Kind: hooks.Stopped, Prose: prose} }

var typed = hooks.Event{Kind: hooks.Typed}

func TestOurToolsAreAllowedByTheirWholeNames(t *testing.T) {
	a := newAgent(t)
	a.rule(review.DenyRule, ".", "Nothing at all.")
	a.expect(before(list), hooks.Allow)
	a.expect(before(toolcall.Call{Tool: toolcall.Think}), hooks.Allow)
	a.expect(before(toolcall.Call{Tool: list.Tool + "_too"}), hooks.Deny)
	a.In(review.Working)
	a.expect(before(toolcall.Call{Tool: toolcall.MCP("ws__x", "run")}), hooks.Deny)
	a.expect(before(toolcall.Call{Tool: toolcall.MCP("other", prompt.ListTool)}), hooks.Deny)
}

func TestAUsersCommandIsDeniedWhateverAllowsIt(t *testing.T) {
	a := newAgent(t)
	a.In(review.Working)
	a.rule(review.AllowRule, "Bash", "")
	a.expect(before(toolcall.Call{Tool: toolcall.Bash, Argument: "git ws settle abc"}), hooks.Deny, prompt.StateTool)
	a.expect(before(toolcall.Call{Tool: toolcall.Bash, Argument: "git ws pr pull"}), hooks.Deny)
	a.expect(before(toolcall.Call{Tool: toolcall.Bash, Argument: "git ws pr push --yes"}), hooks.Deny)
}

func TestAWriterThatHoldsNothingIsShownWhatToTake(t *testing.T) {
	a := newAgent(t)
	id := a.In(review.Todo)
	if a.expect(before(build), hooks.Deny, "yours "+string(id), "bound", `act "work"`).EndTurn {
		t.Fatal("the turn ended with work to take")
	}
	a.Step(id, review.Work)
	a.expect(before(build), hooks.Pass)
}

func TestAChatTurnCoversAllButEditing(t *testing.T) {
	a := newAgent(t)
	a.on(typed)
	a.expect(before(build), hooks.Pass)
	if a.expect(before(edit), hooks.Deny, prompt.QuestionTool).EndTurn {
		t.Fatal("a chat turn was ended")
	}
	a.Do(reviewtest.Claude, review.Ask{Wording: reviewtest.Words("Rename it?"), Step: review.Work})
	a.expect(before(edit), hooks.Pass)
}

func TestAChatTurnEndsAtItsFirstStop(t *testing.T) {
	a := newAgent(t)
	a.on(typed)
	a.on(stop("Hello."))
	if !a.expect(before(build), hooks.Deny).EndTurn {
		t.Fatal("the turn went on with nothing to take")
	}
	a.Refuse(reviewtest.Claude, review.Ask{Wording: reviewtest.Words("Late?"), Step: review.Work}, review.GoesToUser)
}

func TestStrictLeavesOnlyCarryingTheRequestIn(t *testing.T) {
	a := newAgent(t)
	a.strict = true
	a.on(typed)
	a.expect(before(build), hooks.Deny, `act "work"`)
	a.Do(reviewtest.Claude, review.Ask{Wording: reviewtest.Words("Build it?"), Step: review.Work})
	a.expect(before(build), hooks.Pass)
}

func TestDroppingTheHeldQuestionStopsEvenAChatTurn(t *testing.T) {
	a := newAgent(t)
	a.on(typed)
	id := a.In(review.Working)
	a.Do(ada, review.Drop{IDs: []review.ID{id}})
	a.expect(after(build), hooks.Pass)
	if denial := a.expect(before(build), hooks.Deny, "dropped", prompt.StopNow); !denial.EndTurn || denial.Notice == "" {
		t.Fatalf("got %+v, want the turn ended with a word to the user", denial)
	}
}

func TestDenyBeatsSteerBeatsAllow(t *testing.T) {
	a := newAgent(t)
	first := a.In(review.Working)
	a.rule(review.AllowRule, `Bash\(go `, "")
	a.rule(review.SteerRule, `go build`, "Use make.")
	a.expect(before(build), hooks.Deny, "Use make.")
	a.expect(before(build), hooks.Allow)

	a.Step(first, review.HandOver)
	a.In(review.Working)
	a.expect(before(build), hooks.Deny, "Use make.")
	a.rule(review.DenyRule, `build`, "Never build.")
	a.expect(before(build), hooks.Deny, "Never build.")
	a.expect(before(build), hooks.Deny, "Never build.")
}

func TestAwayDeniesOnlyWhatWouldPrompt(t *testing.T) {
	a := newAgent(t)
	a.In(review.Working)
	a.expect(asks(build), hooks.Pass)
	a.away = true
	for denials := 1; denials <= 5; denials++ {
		a.expect(before(build), hooks.Pass)
		if ended := a.expect(asks(build), hooks.Deny, "away", "no other route").EndTurn; ended != (denials == 5) {
			t.Fatalf("after %d denials, EndTurn is %v", denials, ended)
		}
	}
	a.expect(stop(""), hooks.Pass)
}

func TestAStopIsSentOnOnlyWhileThereIsProgress(t *testing.T) {
	a := newAgent(t)
	held, next := a.In(review.Working), a.In(review.Todo)
	a.expect(stop("I think that is all."), hooks.GoOn, "held "+string(held), "does not read the chat")
	a.on(after(edit))
	if text := a.expect(stop(" \u200b\n"), hooks.GoOn).Text; strings.Contains(text, "does not read the chat") {
		t.Fatalf("blank text counted as prose:\n%s", text)
	}
	a.Step(held, review.HandOver)
	a.expect(stop(""), hooks.GoOn, "yours "+string(next))
	a.Ask("Is a new question progress?")
	if notice := a.expect(stop(""), hooks.Pass).Notice; !strings.Contains(notice, "no progress") {
		t.Fatalf("the user was told %q", notice)
	}
	if a.WriterView(reviewtest.Claude).HasUnheard() {
		t.Fatal("the writer would be woken again for the same work")
	}
}

func TestWithNothingLeftOnlyTheUserIsTold(t *testing.T) {
	a := newAgent(t)
	a.Ask("One?")
	a.Ask("Two?")
	if got, want := a.on(stop("Done.")), (hooks.Decision{Notice: "2 questions wait for you: git ws"}); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestABusyWriterHearsOnlyOfItsOwnQuestionBeforeItStops(t *testing.T) {
	a := newAgent(t)
	held := a.In(review.Working)
	a.Raise("Another thing")
	if text := a.on(before(build)).Text; text != "" {
		t.Fatalf("it was interrupted with:\n%s", text)
	}
	a.Answer(held, "per address")
	if text := a.on(hooks.Event{Kind: hooks.BeforeTool, Call: build, Subagent: true}).Text; text != "" {
		t.Fatalf("a sub-agent took the writer's news:\n%s", text)
	}
	a.expect(before(build), hooks.Pass, "me: per address")
	a.Step(held, review.HandOver)
	a.expect(stop(""), hooks.GoOn, "Another thing")
}

// Whatever has happened, an agent that only stops comes to rest, one that only
// calls a tool gets it or is stopped, and one with work can always take it up.
func TestNoStateLoopsOrIsADeadEnd(t *testing.T) {
	events := []hooks.Event{
		typed, before(build), before(edit), before(list), after(edit), asks(build), stop("prose"),
		{Kind: hooks.Started}, {Kind: hooks.Compacted}, {Kind: hooks.Interrupted}, {Kind: hooks.RateLimited},
	}
	orgtest.Check(t, func(t *rapid.T) {
		a := newAgent(t)
		a.strict, a.away = rapid.Bool().Draw(t, "strict"), rapid.Bool().Draw(t, "away")
		some := func(t *rapid.T) review.ID {
			if len(a.Headings()) == 0 {
				t.Skip()
			}
			return rapid.SampledFrom(a.Headings()).Draw(t, "heading").ID()
		}
		t.Repeat(map[string]func(*rapid.T){
			"event":  func(t *rapid.T) { a.on(rapid.SampledFrom(events).Draw(t, "event")) },
			"raise":  func(*rapid.T) { a.Raise("Do this") },
			"answer": func(t *rapid.T) { a.Answer(some(t), "more") },
			"drop":   func(t *rapid.T) { a.Do(ada, review.Drop{IDs: []review.ID{some(t)}}) },
			"step": func(t *rapid.T) {
				step := review.TakeStep{ID: some(t), Step: rapid.SampledFrom(review.Steps()).Draw(t, "step")}
				if _, refusal := a.Try(reviewtest.Claude, step); refusal != nil {
					t.Log(refusal)
				}
			},
		})

		if a.on(stop("")).Verdict == hooks.GoOn {
			a.expect(stop(""), hooks.Pass)
		}
		for denials := 1; ; denials++ {
			if decision := a.on(before(edit)); decision.Verdict != hooks.Deny || decision.EndTurn {
				break
			} else if denials == 5 {
				t.Fatal("five denials did not end the turn")
			}
		}
		if work := a.WriterView(reviewtest.Claude).Work(); len(work) > 0 {
			a.expect(before(list), hooks.Allow)
			a.Step(work[0].ID(), review.Work)
			a.expect(before(edit), hooks.Pass)
		}
	})
}

func TestWaitingEndsAChatTurn(t *testing.T) {
	a := newAgent(t)
	a.on(typed)
	a.expect(before(toolcall.Call{Tool: toolcall.MCP(toolcall.ServerName, prompt.WaitTool)}), hooks.Allow)
	a.expect(before(build), hooks.Deny, "you hold no question")
}

func TestAnAnswerIsNotSpentOnADeafEvent(t *testing.T) {
	a := newAgent(t)
	id := a.In(review.Todo)
	if text := a.on(hooks.Event{Kind: hooks.Compacted, DropsContext: true}).Text; text != "" {
		t.Fatalf("nobody hears: %s", text)
	}
	a.expect(typed, hooks.Pass, "yours "+string(id))
}

func TestApprovalModeLeavesOnlyProposalsToChangeFiles(t *testing.T) {
	a := newAgent(t)
	propose := toolcall.Call{Tool: toolcall.MCP(toolcall.ServerName, prompt.ProposeTool)}
	a.Do(ada, review.SetApproval{On: true})
	a.rule(review.AllowRule, ".", "")
	a.expect(before(propose), hooks.Deny)
	a.on(typed)
	a.expect(before(edit), hooks.Deny, prompt.ProposeTool)
	a.In(review.Working)
	a.expect(before(plan), hooks.Allow)
	a.expect(before(toolcall.Call{Tool: toolcall.Bash, Argument: "git add login.go"}), hooks.Allow)
	a.expect(before(edit), hooks.Deny, prompt.ProposeTool)
	a.expect(before(toolcall.Call{Tool: toolcall.Bash, Argument: "echo x > login.go"}), hooks.Deny, prompt.ProposeTool)
	a.expect(before(toolcall.Call{Tool: toolcall.Bash, Argument: "git ws apply abc"}), hooks.Deny, "user's to do")
	a.expect(before(build), hooks.Allow)
	a.expect(before(propose), hooks.Allow)
}

func TestAChatTurnNeedsNoQuestionToWriteAPlan(t *testing.T) {
	a := newAgent(t)
	a.on(typed)
	a.expect(before(plan), hooks.Pass)
	a.expect(before(edit), hooks.Deny, "you hold no question")
}

func TestLosingAQuestionIsNoFailureToProgress(t *testing.T) {
	a := newAgent(t)
	for range 3 {
		a.Raise("A subject")
	}
	a.expect(stop(""), hooks.GoOn)
	for _, subject := range a.Headings()[:2] {
		a.Step(subject.ID(), review.Work)
		a.Do(ada, review.Drop{IDs: []review.ID{subject.ID()}})
		a.expect(before(build), hooks.Deny, "dropped")
		a.expect(stop(""), hooks.GoOn)
	}
}

func TestAWriterRestsWhileItWaitsForAPart(t *testing.T) {
	a := newAgent(t)
	a.In(review.Working)
	a.WriterView(reviewtest.Claude).NoteListed()
	part := a.Do(reviewtest.Claude, review.Delegate{To: "codex", Wording: reviewtest.Words("Test it"), Delegates: []review.WriterName{"codex"}}).ID
	if a.expect(stop(""), hooks.Pass).Stalled {
		t.Error("waiting counts as being stuck")
	}
	a.Do(ada, review.Drop{IDs: []review.ID{part}})
	a.expect(stop(""), hooks.GoOn, "dropped by the user")
}

func TestACallThatRanUnaskedEndsTheTurnOnlyIfNoWriterMayMakeIt(t *testing.T) {
	a := newAgent(t)
	a.rule(review.DenyRule, "deploy", "Never from here.")
	a.rule(review.SteerRule, "build", "Use make.")
	a.Do(ada, review.SetApproval{On: true})
	for _, test := range []struct {
		call      toolcall.Call
		forbidden bool
	}{
		{list, false},
		{build, false},
		{edit, true},
		{toolcall.Call{Tool: toolcall.Bash, Argument: "make deploy"}, true},
		{toolcall.Call{Tool: toolcall.Bash, Argument: "git ws settle abc"}, true},
		{toolcall.Call{Tool: toolcall.Bash, Argument: "git ws approve"}, true},
		{toolcall.Call{Tool: toolcall.Bash, Argument: "git ws send"}, true},
		{toolcall.Call{Tool: toolcall.Bash, Argument: "git ws note hello"}, true},
	} {
		record := a.WriterView(reviewtest.Claude).Record
		record.Denial = ""
		got := a.on(hooks.Event{Kind: hooks.RanUnasked, Call: test.call})
		if got.EndTurn != test.forbidden || (got.Notice != "") != test.forbidden || (record.Denial != "") != test.forbidden {
			t.Errorf("%+v gave %+v, and the writer is to hear %q", test.call, got, record.Denial)
		}
	}
}

func TestARuleThatWasBrokenByHandStopsTheWriter(t *testing.T) {
	a := newAgent(t)
	a.rule(review.DenyRule, "deploy", "Never from here.")
	a.Scene = reviewtest.New(t, strings.Replace(a.Text(), "deploy", "deploy[", 1))
	a.In(review.Working)
	for _, kind := range []hooks.EventKind{hooks.BeforeTool, hooks.PermissionAsked, hooks.RanUnasked} {
		if got := a.expect(hooks.Event{Kind: kind, Call: build}, hooks.Deny); !got.EndTurn || got.Notice == "" {
			t.Errorf("%s gave %+v", kind, got)
		}
	}
}

func TestAFreshContextIsToldItsWorkAndOnlyACompactionKeepsTheTurn(t *testing.T) {
	for kind, verdict := range map[hooks.EventKind]hooks.Verdict{hooks.Started: hooks.Deny, hooks.Cleared: hooks.Deny, hooks.Compacted: hooks.Pass} {
		a := newAgent(t)
		id := a.In(review.Todo)
		a.on(typed)
		a.expect(hooks.Event{Kind: kind}, hooks.Pass, string(id))
		if unheard := a.WriterView(reviewtest.Claude).HasUnheard(); unheard != (kind == hooks.Started) {
			t.Errorf("once %s, unheard is %t", kind, unheard)
		}
		a.expect(before(build), verdict)
	}
}

func TestAnInterruptionSpendsTheNewsAndARateLimitDoesNot(t *testing.T) {
	for kind, want := range map[hooks.EventKind]bool{hooks.Interrupted: false, hooks.RateLimited: true} {
		a := newAgent(t)
		a.on(typed)
		a.In(review.Todo)
		a.expect(hooks.Event{Kind: kind}, hooks.Pass)
		if view := a.WriterView(reviewtest.Claude); view.HasUnheard() != want || view.Record.Turn.Chat {
			t.Errorf("once %s, unheard is %t and the turn %+v", kind, view.HasUnheard(), view.Record.Turn)
		}
	}
}
