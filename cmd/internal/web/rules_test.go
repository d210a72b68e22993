package web

import (
	"net/http"
	"slices"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
)

func TestRulesAreAddedChangedAndDeleted(t *testing.T) {
	s := newSite(t, service.Web{})
	hasRules := func(want ...review.Rule) {
		t.Helper()
		if got := s.snapshot().Rules(); !slices.Equal(got, want) {
			t.Fatalf("the rules are %q, want %q", got, want)
		}
	}
	add := action.Request{Name: action.AddRule, Rule: review.Rule{Kind: review.DenyRule, Match: "^Bash[push"}}
	s.has(s.expect(http.StatusUnprocessableEntity, s.post(add)), "missing closing ]")
	add.Rule.Match = "<b> :: x"
	s.expect(http.StatusOK, s.post(add))
	change := s.button("rules", "Words")
	change.NewRule.Words = "ask me"
	s.expect(http.StatusOK, s.post(change))
	hasRules(review.Rule{Kind: review.DenyRule, Match: "<b> :: x", Words: "ask me"})
	s.lacks(s.get("rules"), "<b> ::")

	stale := s.button("rules", "Delete")
	change = s.button("rules", "Edit")
	change.NewRule.Match = "^WebFetch"
	s.expect(http.StatusOK, s.post(change))
	s.expect(http.StatusUnprocessableEntity, s.post(stale))
	hasRules(review.Rule{Kind: review.DenyRule, Match: "^WebFetch", Words: "ask me"})

	s.press("rules", "Delete")
	s.press("rules", "Turn on")
	hasRules(review.ApprovalMode())
	s.press("rules", "Turn off")
	hasRules()
}
