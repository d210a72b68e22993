package review_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func chars(count int) string { return strings.Repeat("界", count) }

func bullet(count int) string { return "why :: " + chars(count-len("why :: ")) }

func TestEachLimitAllowsItsNumberAndNoMore(t *testing.T) {
	const url, linesAroundCode = "https://example.org/", 10
	for name, c := range map[string]struct {
		limit int
		set   func(w *review.Wording, n int)
	}{
		"label":   {200, func(w *review.Wording, n int) { w.Label = chars(n-1) + "?" }},
		"bullet":  {120, func(w *review.Wording, n int) { w.Note = []string{bullet(n)} }},
		"option":  {120, func(w *review.Wording, n int) { w.Options = []string{"a", chars(n)} }},
		"caption": {120, func(w *review.Wording, n int) { w.Anchors = at(review.Place{Path: "a", Caption: chars(n)}) }},
		"address": {2000, func(w *review.Wording, n int) { w.Addresses = []review.Address{{URL: url + chars(n-len(url))}} }},
		"caption of an address": {120, func(w *review.Wording, n int) {
			w.Addresses = []review.Address{{URL: url, Caption: chars(n)}}
		}},
		"body, without addresses": {300, func(w *review.Wording, n int) {
			w.Note, w.Options = []string{bullet(100), bullet(100)}, []string{chars(10), chars(10)}
			w.Anchors, w.Addresses = at(review.Place{Path: "a", Caption: chars(n - 220)}), []review.Address{{URL: url, Caption: chars(99)}}
		}},
		"lines": {80, func(w *review.Wording, n int) {
			w.Anchors = at(review.Place{Path: "a", Excerpt: review.Excerpt{Kind: review.HunkExcerpt, Lines: make([]string, n-linesAroundCode)}})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s, wording := fresh(t), words("Why?")
			c.set(&wording, c.limit)
			id := s.Do(claude, review.Ask{Wording: wording}).ID
			if name == "lines" {
				equal(t, strings.Count(s.Heading(id).Org(), "\n"), c.limit)
			}
			c.set(&wording, c.limit+1)
			equal(t, len(s.Refuse(claude, review.Ask{Wording: wording}, review.TooLong).Details), 1)
		})
	}
}

func TestAResultIsOneLineWithinABulletsLimit(t *testing.T) {
	s := fresh(t)
	id := s.Raise("Do it")
	s.Refuse(claude, review.TakeStep{ID: id, Step: review.HandOver, Result: chars(121)}, review.TooLong)
	s.Refuse(claude, review.TakeStep{ID: id, Step: review.HandOver, Result: "a\nb"}, review.BadWording)
	s.Do(claude, review.TakeStep{ID: id, Step: review.HandOver, Result: chars(120)})
}

func TestAnEditorsDrawerIsKeptAndDoesNotCountTowardsTheLines(t *testing.T) {
	drawer := ":LOGBOOK:\n" + strings.Repeat("- a note\n", 100) + ":END:\n"
	s := reviewtest.New(t, "* TODO Old?\n"+drawer)
	s.Do(claude, rewrite(s.Headings()[0].ID(), "New?"))
	equal(t, strings.Count(s.Text(), drawer), 1)
}

func TestOnlyAQuestionsLabelAsks(t *testing.T) {
	s := fresh(t)
	for _, label := range []string{"Why?", "なぜ？", "لماذا؟", "TODO or not?"} {
		s.Ask(label)
		s.Refuse(claude, review.Tell{Wording: words(label)}, review.BadWording)
	}
	for _, label := range []string{"So", "Closing is slow", "Why? Because"} {
		s.Tell(label, "")
		s.Refuse(claude, review.Ask{Wording: words(label)}, review.BadWording)
	}
	for _, label := range []string{"", " ", "DONE with it", "a\nb", "a\rb", "\xff"} {
		s.Refuse(claude, review.Tell{Wording: words(label)}, review.BadWording)
	}
}

func TestABulletOpensOnAnIntention(t *testing.T) {
	s := fresh(t)
	for intention := range strings.FieldsSeq("what why how therefore risk rule scope example who tl;dr authorship") {
		s.Do(claude, review.Ask{Wording: review.Wording{Label: "Why?", Note: []string{intention + " :: a :: b"}}})
	}
	for _, text := range []string{"", "plain", "when :: x", "why::x", "why ::  ", "why :: a\nb"} {
		s.Refuse(claude, review.Ask{Wording: review.Wording{Label: "Why?", Note: []string{text}}}, review.BadWording)
	}
}

func TestThereAreTwoToNineOptions(t *testing.T) {
	s, wording := fresh(t), words("Which?")
	for count, allowed := range map[int]bool{1: false, 2: true, 9: true, 10: false} {
		wording.Options = slices.Repeat([]string{"a"}, count)
		_, refusal := s.Try(claude, review.Ask{Wording: wording})
		equal(t, refusal == nil, allowed)
	}
	wording.Options = []string{"a", " "}
	s.Refuse(claude, review.Ask{Wording: wording}, review.BadWording)
}

func TestAnAddressIsAWholeWebAddress(t *testing.T) {
	for _, url := range []string{"", "example.org", "ftp://example.org", "javascript:x", "https://", "https://example.org/a b"} {
		wording := words("Why?")
		wording.Addresses = []review.Address{{URL: url}}
		fresh(t).Refuse(claude, review.Ask{Wording: wording}, review.BadWording)
	}
}

func TestAllFaultsAreReportedAtOnce(t *testing.T) {
	wording := review.Wording{Label: "So", Note: []string{bullet(121), "x"}, Anchors: review.Anchors{Faults: []string{"a.go is missing."}}}
	refusal := fresh(t).Refuse(claude, review.Ask{Wording: wording}, review.TooLong)
	contains(t, refusal.Error(), `must end in "?"`, "121 characters; the limit is 120", bullet(121), "Bullet 2", "a.go is missing.")

	wording.Note = make([]string, 50)
	refusal = fresh(t).Refuse(claude, review.Ask{Wording: wording}, review.BadWording)
	contains(t, refusal.Error(), "\n- and 32 more")
}
