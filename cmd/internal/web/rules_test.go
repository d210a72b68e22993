package web

import (
	"net/http"
	"slices"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review"
)

func TestRulesAreAddedChangedAndDeleted(t *testing.T) {
	s := newSite(t, service.Web{})
	hasRules := func(want ...review.Rule) {
		t.Helper()
		if got := s.snapshot().Rules(); !slices.Equal(got, want) {
			t.Fatalf("the rules are %q, want %q", got, want)
		}
	}
	add := request{Act: "add-rule", Rule: review.Rule{Kind: review.DenyRule}, Text: "^Bash[push"}
	s.has(s.expect(http.StatusUnprocessableEntity, s.post(add)), "missing closing ]")
	add.Text = "<b> :: x"
	s.expect(http.StatusOK, s.post(add))
	s.press("rules", "Words", "ask me")
	hasRules(review.Rule{Kind: review.DenyRule, Match: "<b> :: x", Words: "ask me"})
	s.lacks(s.get("rules"), "<b> ::")

	stale := s.button("rules", "Delete")
	s.press("rules", "Edit", "^WebFetch")
	s.expect(http.StatusUnprocessableEntity, s.post(stale))
	hasRules(review.Rule{Kind: review.DenyRule, Match: "^WebFetch", Words: "ask me"})

	s.press("rules", "Delete")
	s.press("rules", "Turn on")
	hasRules(review.ApprovalMode())
	s.press("rules", "Turn off")
	s.press("rules", "Add a rule", "^Read")
	hasRules(review.Rule{Kind: review.AllowRule, Match: "^Read"})
}
