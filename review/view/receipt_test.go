package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
	"git-ws/review/view"
)

func TestAReceiptIsInPlainWords(t *testing.T) {
	scene := reviewtest.New(t, "")
	id := scene.Ask("Rename `Get`?")
	for _, row := range []struct {
		verb         review.Verb
		detail, want string
	}{
		{review.Answered, "to `Load`", "answered “Rename Get?”: to Load"},
		{review.Answered, "a lone ` stays", "answered “Rename Get?”: a lone ` stays"},
		{review.DidApply, "applied the proposal", "applied “Rename Get?”"},
		{review.DidApply, "applied part of the proposal", "applied part of “Rename Get?”"},
		{review.DidReject, "rejected the proposal", "rejected “Rename Get?”"},
		{review.Undid, `answer "yes"`, "undid answering “Rename Get?”: yes"},
		{review.Undid, "later \"Rename `Get`?\"", "undid putting off “Rename Get?”"},
		{review.Undid, `undo "answer \"yes\""`, "redid answering “Rename Get?”: yes"},
		{review.Undid, `answer "a \"cut\" o…`, `undid answering “Rename Get?”: a "cut" o…`},
	} {
		event := review.Event{Verb: row.verb, IDs: []review.ID{id}, Detail: row.detail}
		if got := view.Receipt(event, 40, scene.Workspace); got != row.want {
			t.Errorf("%s %s: got %s, want %s", row.verb, row.detail, got, row.want)
		}
	}
}

func TestRulesSayWhatIsInForceAndWhatWaits(t *testing.T) {
	before := reviewtest.New(t, "#+BLACKLIST: kept\n#+BLACKLIST: old\n#+APPROVE: on\n")
	scene := reviewtest.New(t, "#+BLACKLIST: kept\n#+BLACKLIST: new\n")
	scene.Workspace = scene.Pulled(before.Workspace, "")
	check := func(want ...string) {
		t.Helper()
		var got []string
		for _, rule := range view.Rules(scene.Workspace) {
			got = append(got, strings.TrimSpace(fmt.Sprint(rule.Number, " ", rule.Match, " ", rule.Note())))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	check("1 kept", "2 new not in force until you accept it", "3 old in force until you accept its removal", "4 on in force until you accept its removal")

	// To say the same as the pull accepts that one change.
	scene.Do(reviewtest.Ada, review.SetApproval{})
	scene.Do(reviewtest.Ada, review.RemoveRule{Rule: review.Rule{Kind: review.DenyRule, Match: "old"}})
	check("1 kept", "2 new not in force until you accept it")
	scene.Do(reviewtest.Ada, review.AddRule{Rule: review.Rule{Kind: review.DenyRule, Match: "new"}})
	check("1 kept", "2 new")
	if !scene.Pending().IsEmpty() {
		t.Errorf("%+v still waits", scene.Pending())
	}
}
