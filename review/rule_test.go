package review_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

var (
	noPush  = review.Rule{Kind: review.DenyRule, Match: `^Bash\(git push`, Words: "Pushing is mine."}
	noFetch = review.Rule{Kind: review.DenyRule, Match: `^WebFetch`}
	mayTest = review.Rule{Kind: review.AllowRule, Match: `Bash\(go test `}
)

func TestRulesReadBackExactly(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"a", " ", ":", "::", " :: ", "\t", "\r", "\u200b", "#+", "é"})),
		func(pieces []string) string { return strings.Join(pieces, "") })
	orgtest.Check(t, func(t *rapid.T) {
		rule := review.Rule{
			Kind:  rapid.SampledFrom(review.RuleKinds()).Draw(t, "kind"),
			Match: text.Filter(func(match string) bool { return strings.TrimSpace(match) != "" }).Draw(t, "match"),
			Words: text.Draw(t, "words"),
		}
		s := fresh(t)
		before := s.Text()
		s.Do(ada, review.AddRule{Rule: rule})
		equal(t, reviewtest.New(t, s.Text()).Rules(), []review.Rule{rule})
		s.Do(ada, review.RemoveRule{Rule: rule})
		equal(t, s.Text(), before)
	})
}

func TestRulesTypedIntoTheFile(t *testing.T) {
	s := reviewtest.New(t, "#+whitelist: Read ::\n#+WHITELIST:\n#+STEERING: Bash( :: a :: b\n* A fact\n#+BLACKLIST: Edit\n")
	broken, read := review.Rule{Kind: review.SteerRule, Match: "Bash(", Words: "a :: b"}, review.Rule{Kind: review.AllowRule, Match: "Read"}
	equal(t, s.Rules(), []review.Rule{broken, read})

	s.Do(ada, review.RemoveRule{Rule: broken})
	s.Do(ada, review.AddRule{Rule: mayTest})
	equal(t, s.Rules(), []review.Rule{read, mayTest})
	contains(t, s.Text(), "#+whitelist: Read ::\n")
}

func TestRulesAreChangedByValue(t *testing.T) {
	s := fresh(t)
	for _, rule := range []review.Rule{mayTest, noPush, noFetch, noPush} {
		s.Do(ada, review.AddRule{Rule: rule})
	}
	equal(t, s.Rules(), []review.Rule{noPush, noFetch, mayTest})

	reworded := review.Rule{Kind: review.DenyRule, Match: noPush.Match, Words: "Ask first."}
	s.Do(ada, review.ReplaceRule{Old: noPush, New: reworded})
	equal(t, s.Rules(), []review.Rule{reworded, noFetch, mayTest})
	s.Refuse(ada, review.RemoveRule{Rule: noPush}, review.BadInput)
	s.Refuse(ada, review.ReplaceRule{Old: noPush, New: noFetch}, review.BadInput)

	mayFetch := review.Rule{Kind: review.AllowRule, Match: noFetch.Match}
	s.Do(ada, review.ReplaceRule{Old: noFetch, New: mayFetch})
	equal(t, s.Rules(), []review.Rule{reworded, mayTest, mayFetch})
	s.Do(ada, review.ReplaceRule{Old: mayTest, New: mayFetch})
	equal(t, s.Rules(), []review.Rule{reworded, mayFetch})
}

func TestRulesThatAreRefused(t *testing.T) {
	s := fresh(t)
	s.Do(ada, review.AddRule{Rule: noPush})
	for _, act := range []review.Act{
		review.AddRule{Rule: mayTest}, review.RemoveRule{Rule: noPush}, review.ReplaceRule{Old: noPush, New: mayTest},
	} {
		s.Refuse(claude, act, review.UsersMove)
	}
	for why, rule := range map[string]review.Rule{
		"not a kind":        {Kind: "forbid", Match: "Bash"},
		"empty":             {Kind: review.AllowRule, Match: " "},
		"missing closing )": {Kind: review.DenyRule, Match: "Bash(git push"},
		"one line":          {Kind: review.DenyRule, Match: "Bash", Words: "no\n#+WHITELIST: Bash"},
		"not UTF-8":         {Kind: review.DenyRule, Match: "Bash", Words: "\xff"},
		"4 KiB":             {Kind: review.DenyRule, Match: strings.Repeat("a", review.MaxRuleSize+1)},
	} {
		contains(t, s.Refuse(ada, review.AddRule{Rule: rule}, review.BadInput).Message, why)
		contains(t, s.Refuse(ada, review.ReplaceRule{Old: noPush, New: rule}, review.BadInput).Message, why)
	}
}
