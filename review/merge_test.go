package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

var bo = reviewtest.Bo

// clones are Ada's and Bo's copies of one workspace. Bo's clock is a minute ahead.
type clones struct {
	t        rapid.TB
	base     *review.Workspace
	ada, bos *reviewtest.Scene
}

func apart(t rapid.TB, s *reviewtest.Scene) clones {
	c := clones{t: t, base: s.Workspace, ada: s, bos: s.Clone(1000)}
	s.History, s.Now, c.bos.Now = nil, s.Now.Add(time.Minute), s.Now.Add(2*time.Minute)
	return c
}

// merge checks what holds for every merge: either side gets the same file, and merging again changes nothing.
func (c clones) merge() review.Merged {
	c.t.Helper()
	merged := review.Merge(c.base, c.ada.Fork(), c.bos.Fork())
	text := string(merged.Bytes())
	equal(c.t, string(review.Merge(c.base, c.bos.Fork(), c.ada.Fork()).Bytes()), text)
	equal(c.t, string(review.Merge(c.bos.Workspace, review.Fork{Workspace: merged.Workspace}, c.bos.Fork()).Bytes()), text)
	reread, err := review.Parse(text, "/repo")
	if err != nil {
		c.t.Fatal(err)
	}
	equal(c.t, describe(reread), describe(merged.Workspace))
	return merged
}

func (c clones) merged(id review.ID) review.Heading {
	c.t.Helper()
	heading, err := c.merge().Find(id)
	if err != nil {
		c.t.Fatal(err)
	}
	return heading
}

// pull brings Bo's changes into Ada's clone.
func (c clones) pull() {
	c.ada.Workspace = c.merge().Pulled(c.ada.Accepted(), ada.Person.Email)
}

func finish(s *reviewtest.Scene, id review.ID) {
	s.Refuse(claude, step(id, review.Close), review.AskedIfSure)
	s.Do(claude, review.TakeStep{ID: id, Step: review.CloseForSure, Result: "did it"})
}

func TestMergeKeepsWhatBothAddedInTheOrderOfItsTimes(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	c := apart(t, s)
	c.bos.Do(bo, review.Answer{ID: id, Text: "second"})
	later := c.bos.Do(bo, review.Raise{Text: "Bo's"}).ID
	c.ada.Answer(id, "first")
	earlier := c.ada.Raise("Ada's")
	c.ada.Now = c.ada.Now.Add(time.Hour)
	c.ada.Answer(id, "third")
	equal(t, dialogue(c.merged(id)), []string{"first", "second", "third"})
	equal(t, idsOf(c.merge().Headings()), ids(id, earlier, later))
}

func TestMergeTakesChangesToDifferentParts(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	fact := s.Tell("A fact", "")
	c := apart(t, s)
	c.ada.Do(ada, review.Prioritize{ID: id, Priority: "A"})
	c.ada.Do(ada, review.Pin{IDs: ids(fact)})
	linked := c.ada.Tell("Linked", id)
	c.bos.Do(bo, review.Reword{ID: id, Text: "Lock it for good?"})
	c.bos.Do(bo, review.MarkRead{IDs: ids(fact)})
	question := c.merged(id)
	equal(t, []any{question.Priority(), question.Title(), question.Links()}, []any{review.Priority("A"), "Lock it for good?", ids(linked)})
	equal(t, c.merged(fact).IsPinned() && c.merged(fact).IsRead(), true)
}

func TestMergeOfStates(t *testing.T) {
	type move func(*reviewtest.Scene, review.ID)
	by := func(actor review.Actor, act func(review.ID) review.Act) move {
		return func(s *reviewtest.Scene, id review.ID) { s.Do(actor, act(id)) }
	}
	answer := by(bo, func(id review.ID) review.Act { return review.No{ID: id} })
	settle := by(ada, func(id review.ID) review.Act { return review.Settle{IDs: ids(id)} })
	putOff := by(bo, func(id review.ID) review.Act { return review.PutOff{IDs: ids(id)} })
	work := by(claude, func(id review.ID) review.Act { return step(id, review.Work) })
	for name, test := range map[string]struct {
		from         review.State
		first, later move
		want         review.State
	}{
		"an unseen answer beats a later settling":     {review.Refine, answer, settle, review.Todo},
		"an unseen answer beats the writer's closing": {review.Working, finish, answer, review.Todo},
		"an answered question stays held":             {review.Todo, work, answer, review.Working},
		"a held one that is answered is not put off":  {review.Working, answer, putOff, review.Working},
		"a person beats a later writer":               {review.Todo, settle, work, review.Done},
		"the later of two people wins":                {review.Refine, settle, putOff, review.Maybe},
	} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			id := s.In(test.from)
			c := apart(t, s)
			test.first(c.ada, id)
			test.later(c.bos, id)
			equal(t, c.merged(id).State(), test.want)
			equal(t, c.merged(id).HeldBy() == claude.Holder(), test.want == review.Working)
		})
	}
}

func TestMergeKeepsTheEarlierOfTwoWordingsAsAnEntry(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	c := apart(t, s)
	c.ada.Do(ada, review.Reword{ID: id, Text: "Ada's words?"})
	c.bos.Do(bosClaude, rewrite(id, "The writer's words?"))
	question := c.merged(id)
	equal(t, question.Title(), "The writer's words?")
	equal(t, dialogue(question), []string{"> Lock it?", "Ada's words?"})
	equal(t, question.Answers()[0].Person(), ada.Person)
}

func TestMergeKeepsWhatOneDroppedAndTheOtherChanged(t *testing.T) {
	s := fresh(t)
	changed, untouched := s.Ask("Changed?"), s.Ask("Untouched?")
	c := apart(t, s)
	c.ada.Do(ada, review.Drop{IDs: ids(changed, untouched)})
	c.bos.Do(bo, review.Yes{ID: changed})
	equal(t, idsOf(c.merge().Headings()), ids(changed))
}

func TestMergeOfTheGoalTheRulesAndTheOrder(t *testing.T) {
	rule := func(match string) review.Rule { return review.Rule{Kind: review.DenyRule, Match: match} }
	s := fresh(t)
	one, two := s.Ask("One?"), s.Ask("Two?")
	s.Do(ada, review.AddRule{Rule: rule("old")})
	c := apart(t, s)
	c.ada.Do(ada, review.SetGoal{Text: "Earlier"})
	c.ada.Do(ada, review.Move{ID: two, Direction: review.Up})
	c.ada.Do(ada, review.AddRule{Rule: rule("new")})
	c.bos.Do(bo, review.SetGoal{Text: "Later"})
	c.bos.Do(bo, review.RemoveRule{Rule: rule("old")})
	merged := c.merge()
	equal(t, []string{merged.Goal(), merged.GoalReplaced}, []string{"Later", "Earlier"})
	equal(t, merged.Rules(), []review.Rule{rule("new")})
	equal(t, idsOf(merged.Headings()), ids(two, one))
}

func TestMergeOfOneNameMadeTwice(t *testing.T) {
	c := apart(t, fresh(t))
	c.base = nil
	c.ada.Raise("Ada's")
	c.bos.Do(bo, review.Raise{Text: "Bo's"})
	equal(t, len(c.merge().Headings()), 2)
	equal(t, strings.Count(string(c.merge().Bytes()), "#+WORKSPACE"), 1)
}

// wander does random acts in a clone, each with words of its own, and returns the words that the person wrote.
func wander(t *rapid.T, s *reviewtest.Scene, user, writer review.Actor) (written []string) {
	for i := range rapid.IntRange(0, 8).Draw(t, "acts") {
		s.Now = s.Now.Add(time.Duration(rapid.IntRange(-100, 100).Draw(t, "clock")) * time.Second)
		text := fmt.Sprintf("%s-%d-%d-said", user.Person.Name, len(s.History), i)
		id := review.ID("none")
		if all := s.Headings(); len(all) > 0 {
			heading := rapid.SampledFrom(all).Draw(t, "heading")
			id = rapid.SampledFrom(append(idsOf(heading.Entries()), heading.ID(), heading.ID())).Draw(t, "id")
		}
		acts := []review.Act{
			review.Answer{ID: id, Text: text}, review.Raise{Text: text}, review.Reword{ID: id, Text: text},
			review.Settle{IDs: ids(id)}, review.PutOff{IDs: ids(id)}, review.Drop{IDs: ids(id)}, review.Pin{IDs: ids(id)},
			review.Move{ID: id, Direction: review.Up}, review.Prioritize{ID: id, Priority: "A"}, review.Clean{},
			review.Assign{ID: id, To: "claude"},
			rewrite(id, text+"?"), review.Tell{Wording: words(text), About: id}, review.Ask{Wording: words(text + "?")},
			step(id, review.Work), step(id, review.HandOver),
		}
		const usersActs, wordyActs = 10, 3
		choice, by := rapid.IntRange(0, len(acts)-1).Draw(t, "act"), user
		if choice >= usersActs {
			by = writer
		}
		if _, refusal := s.Try(by, acts[choice]); refusal == nil && choice < wordyActs {
			written = append(written, text)
		}
	}
	return written
}

func someReview(t rapid.TB) *reviewtest.Scene {
	s := fresh(t)
	for _, state := range slices.Backward(review.States()) { // so that the held one comes after the finished one
		s.Tell("About the "+state.Word(), s.In(state))
	}
	return s
}

// saidIn is all that the headings and their entries say now, without the lines that they only quote.
func saidIn(ws *review.Workspace) string {
	var all []string
	for _, heading := range ws.Index() {
		all = append(all, said(heading))
	}
	return strings.Join(all, "\n")
}

func TestNoMergeLosesWhatAPersonWrote(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		c := apart(t, someReview(t))
		byAda, byBo := wander(t, c.ada, ada, claude), wander(t, c.bos, bo, bosClaude)
		merged := saidIn(c.merge().Workspace)
		for scene, written := range map[*reviewtest.Scene][]string{c.ada: byAda, c.bos: byBo} {
			for _, text := range written {
				if strings.Contains(saidIn(scene.Workspace), text) {
					contains(t, merged, text)
				}
			}
		}
	})
}
