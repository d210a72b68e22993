package team_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	reviewteam "git-ws/review/team"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (m teammate) do(act review.Act) review.ID {
	return must(action.Do(m.Workspace, act, writers.InTurn)).ID
}

func TestLosingLocalStateAcceptsNothing(t *testing.T) {
	for _, lost := range []string{".git/ws", ".git/ws/workspaces/login/acceptance.json"} {
		t.Run(lost, func(t *testing.T) {
			hub := gittest.New(t, "--bare")
			ada, bob := newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob")
			bob.do(review.Raise{Text: "Pulled work"})
			bob.do(review.SetGoal{Text: "Pulled goal"})
			bob.do(review.AddRule{Rule: review.Rule{Kind: review.AllowRule, Match: "Pulled"}})
			bob.do(review.AddRule{Rule: review.Rule{Kind: review.DenyRule, Match: "^Read", Words: "Pulled words"}})
			bob.push()
			ada.do(review.AddRule{Rule: review.Rule{Kind: review.DenyRule, Match: "^WebFetch"}})
			ada.do(review.SetApproval{On: true})
			ada.pull()
			must(0, ada.remote.Delete(ada.Name())) // No tracking ref is left to tell of the pull.

			ada.git.Remove(lost)
			for _, words := range []string{"^WebFetch", "Said since"} {
				accepted := must(ada.Read()).Accepted()
				if text := string(accepted.Bytes()); strings.Contains(text, "Pulled") || !strings.Contains(text, words) || !accepted.NeedsApproval() {
					t.Errorf("writers are given:\n%s", text)
				}
				ada.do(review.Raise{Text: "Said since"})
			}
			must(action.Execute(ada.Workspace, action.Request{Name: action.Accept, All: true, Seen: action.Unseen()}))
			if pending := must(ada.Read()).Pending(); !pending.IsEmpty() {
				t.Errorf("%+v still waits", pending)
			}
		})
	}
}

func TestLosingLocalStateHoldsNothingBackThatWasNeverPulled(t *testing.T) {
	hub := gittest.New(t, "--bare")
	ada, bob := newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob")
	own := must(ada.Repo().Create("own", workspace.Start{Goal: "Mine"}))
	ada.git.Remove(".git/ws")
	bob.do(review.Raise{Text: "Pulled work"})
	bob.push()
	ada.pull()
	for _, ws := range []*workspace.Workspace{own, must(ada.Repo().Create("later", workspace.Start{Goal: "Mine"}))} {
		if goal := must(ws.Read()).Accepted().Goal(); goal != "Mine" {
			t.Errorf("writers of %s have the goal %q", ws.Name(), goal)
		}
	}
}

func TestAPushAsksAboutTheLineThatAnAnswerQuotes(t *testing.T) {
	ada := newTeammate(t, gittest.New(t, "--bare"), "ada")
	ada.git.Write("tracked.go", "package tracked\n")
	ada.git.Commit("Add it")
	id := ada.do(review.Raise{Text: "Look"})
	ada.do(review.Answer{ID: id, Text: "fine", On: review.Quote{Text: "package tracked", File: "tracked.go"}})
	ada.push()

	wantAsked := func() {
		t.Helper()
		err := must(ada.remote.Push(reviewteam.Push{Names: []workspace.Name{ada.Name()}}))[0].Err
		if unconfirmed, is := errors.AsType[*reviewteam.UnconfirmedError](err); !is || !slices.Equal(unconfirmed.Paths, []string{"keys.txt"}) {
			t.Errorf("the push gave %v", err)
		}
	}
	answer := ada.do(review.No{ID: id, On: review.Quote{Text: "swordfish", File: "keys.txt"}})
	wantAsked()
	ada.do(review.Drop{IDs: []review.ID{answer}})
	wantAsked()
	must(reviewteam.Compact(ada.Workspace))
	ada.push()
}
