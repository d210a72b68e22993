package review_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

const secretFact = `* The word is swordfish
:PROPERTIES:
:ID: fact
:END:
- why :: swordfish is short
- [[file:keys.txt::1][keys.txt:1]]
#+begin_src text -n 1
KEY=swordfish
#+end_src
`

func TestDroppingLeavesNoCopyOfTheWords(t *testing.T) {
	answer := func(on review.Quote) func(*reviewtest.Scene) {
		return func(s *reviewtest.Scene) { s.Do(reviewtest.Ada, review.Answer{ID: "fact", Text: "Mine", On: on}) }
	}
	reworded := func(s *reviewtest.Scene) { s.Do(reviewtest.Ada, review.Reword{ID: "fact", Text: "Another"}) }
	rewritten := func(s *reviewtest.Scene) {
		id := s.Where(review.Heading.IsQuestion)[0].ID()
		s.Step(id, review.Work)
		s.Do(reviewtest.Claude, review.Ask{ID: id, Wording: reviewtest.Words("Like so?")})
	}
	for name, steps := range map[string][]func(*reviewtest.Scene){
		"title":                     {answer(review.Quote{})},
		"bullet":                    {answer(review.Quote{Text: "why :: swordfish is short"})},
		"code":                      {answer(review.Quote{Text: "KEY=swordfish", File: "keys.txt"})},
		"former title":              {answer(review.Quote{}), reworded},
		"rewritten subject":         {answer(review.Quote{Text: "KEY=swordfish", File: "keys.txt"}), rewritten},
		"rewritten, a former title": {answer(review.Quote{}), rewritten, reworded},
		"link in text":              {func(s *reviewtest.Scene) { s.Raise("Mine\nSee [[id:fact][The word is swordfish]].") }},
	} {
		t.Run(name, func(t *testing.T) {
			s := reviewtest.New(t, secretFact)
			base, dropper := s.Workspace, s.Clone(100)
			for _, step := range steps {
				step(s)
			}
			dropper.Do(reviewtest.Ada, review.Drop{IDs: []review.ID{"fact"}})
			merged := review.Merge(base, s.Fork(), dropper.Fork())
			if _, stays := merged.Get("fact"); !stays && strings.Contains(string(merged.Bytes()), "swordfish") {
				t.Errorf("a merge with the drop leaves:\n%s", merged.Bytes())
			}
			s.Do(reviewtest.Ada, review.Drop{IDs: []review.ID{"fact"}})
			if text := s.Text(); strings.Contains(text, "swordfish") || !strings.Contains(text, "Mine") {
				t.Errorf("the drop leaves:\n%s", text)
			}
		})
	}
}

func TestDroppingAnAnswerTakesOnlyTheQuotesOfIt(t *testing.T) {
	s := reviewtest.New(t, "")
	id, twin := s.Ask("Lock it?"), s.Ask("Lock it?")
	secret := s.Answer(id, "swordfish")
	s.Answer(secret, "Oh")
	s.Answer(id, "Still")
	s.Do(reviewtest.Ada, review.Drop{IDs: []review.ID{secret, twin}})
	if text := s.Text(); strings.Contains(text, "swordfish") || !strings.Contains(text, "said on « Lock it? »") {
		t.Errorf("the drop leaves:\n%s", text)
	}
}

func TestAQuoteOfAFormerTitleRevivesIt(t *testing.T) {
	ada := reviewtest.New(t, "")
	secret, other := ada.Ask("Is it swordfish?"), ada.Ask("Lock it?")
	base, bob := ada.Workspace, ada.Clone(100)
	ada.Do(reviewtest.Ada, review.Reword{ID: secret, Text: "Is it that?"})
	bob.Answer(secret, "yes")
	bob.Answer(other, "yes")
	if revived := review.Merge(base, ada.Fork(), bob.Fork()).Revived(base, ada.Workspace); !slices.Equal(revived, []review.ID{secret}) {
		t.Errorf("revived %v, want %v", revived, secret)
	}
}
