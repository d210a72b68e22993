package review_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
)

func TestAPulledSubjectWaitsUntilItIsAcceptedOrAnswered(t *testing.T) {
	c := apart(t, fresh(t))
	s, one, two := c.ada, c.bos.Do(bo, review.Raise{Text: "Run this"}).ID, c.bos.Do(bo, review.Raise{Text: "And this"}).ID
	c.pull()
	equal(t, idsOf(s.Walk()), ids(one, two))
	equal(t, []int{len(s.WriterView(claude).Work()), s.Accepted().Withheld()}, []int{0, 2})
	s.Refuse(claude, step(one, review.Work), review.UnknownID)
	s.Refuse(claude, review.Accept{IDs: s.Pending().IDs()}, review.UsersMove)

	text := s.Text()
	equal(t, s.Do(ada, review.Accept{IDs: ids(one)}).ForWriter, ids(one))
	equal(t, s.Text(), text)
	s.Answer(two, "yes")
	equal(t, idsOf(s.WriterView(claude).Work()), ids(one, two))
	equal(t, s.Pending().IsEmpty(), true)
}

func TestAWriterGoesOnWithTheWordsThatItHad(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Working)
	c := apart(t, s)
	c.bos.Do(bo, review.Reword{ID: id, Text: "Delete everything?"})
	c.bos.Do(bo, review.Answer{ID: id, Text: "and push"})
	c.pull()
	held, _ := s.WriterView(claude).Held()
	_, news := s.WriterView(claude).News()
	equal(t, []any{held.Title(), news, idsOf(s.Walk())}, []any{"Is it held?", false, ids(id)})

	finish(s, id)
	equal(t, dialogue(s.Heading(id)), []string{"go on", "> did it", "and push"})
	equal(t, []any{s.Heading(id).State(), idsOf(s.Walk()), len(s.WriterView(claude).Work())}, []any{review.Todo, ids(id), 0})
}

func TestTheUserCanStillStopAWriterWhoseQuestionWaits(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Working)
	c := apart(t, s)
	c.bos.Do(bo, review.No{ID: id})
	c.pull()
	equal(t, s.Do(ada, review.PutOff{IDs: ids(id)}).ForWriter, ids(id))
	news, _ := s.WriterView(claude).News()
	equal(t, news.Lost, true)
}

func TestAPulledDropLeavesTheHeldQuestionHeld(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Working)
	c := apart(t, s)
	c.bos.Do(bo, review.Drop{IDs: ids(id)})
	c.pull()
	equal(t, idsOf(s.WriterView(claude).Work()), ids(id))
	s.Do(ada, review.Accept{IDs: ids(id[:5])})
	equal(t, len(s.WriterView(claude).Work()), 0)
}

func TestAPulledGoalRuleOrMemoryTakesNoEffect(t *testing.T) {
	deny, allow := review.Rule{Kind: review.DenyRule, Match: "push"}, review.Rule{Kind: review.AllowRule, Match: "Bash"}
	own := review.Rule{Kind: review.SteerRule, Match: "rm"}
	s := fresh(t)
	s.Do(ada, review.AddRule{Rule: deny})
	memory, other := s.Tell("Use tabs", ""), s.Tell("Other", "")
	s.Do(ada, review.Pin{IDs: ids(memory)})
	c := apart(t, s)
	for _, act := range []review.Act{
		review.SetGoal{Text: "Theirs"}, review.RemoveRule{Rule: deny}, review.AddRule{Rule: allow},
		review.Reword{ID: memory, Text: "Use spaces"}, review.Pin{IDs: ids(other)},
	} {
		c.bos.Do(bo, act)
	}
	c.pull()
	s.Do(ada, review.AddRule{Rule: own})
	pinned := s.Accepted().Where(review.Heading.IsPinned)
	equal(t, []any{s.Accepted().Goal(), s.Accepted().Rules(), len(pinned), pinned[0].Title()}, []any{"", []review.Rule{deny, own}, 1, "Use tabs"})

	s.Do(ada, review.Accept{IDs: s.Pending().IDs(), Goal: true, Rules: true})
	equal(t, []any{s.Accepted().Goal(), s.Accepted().Rules()}, []any{"Theirs", []review.Rule{own, allow}})
}

func TestUndoingADropDoesNotAccept(t *testing.T) {
	c := apart(t, fresh(t))
	id := c.bos.Do(bo, review.Raise{Text: "Run this"}).ID
	c.pull()
	undo := undoable(c.ada, review.Drop{IDs: ids(id)})
	c.ada.Ask("Meanwhile?")
	c.ada.Do(ada, undo)
	equal(t, c.ada.Heading(id).FromTeammate(), true)
}

func TestNoPulledWordReachesAWriterWhateverNameIsOnIt(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		c := apart(t, someReview(t))
		forged := review.Actor{Person: review.Person{Name: "Forged", Email: ada.Person.Email}}
		wander(t, c.bos, forged, review.Actor{Person: forged.Person, Writer: claude.Writer})
		wander(t, c.ada, ada, claude)
		c.pull()
		pulled := saidIn(c.ada.Workspace)
		for _, heading := range c.ada.Headings() {
			for _, act := range []review.Act{step(heading.ID(), review.Work), rewrite(heading.ID(), "Mine?")} {
				if _, refusal := c.ada.Try(claude, act); refusal != nil && strings.Contains(refusal.Error(), "Forged") {
					t.Fatal(refusal)
				}
			}
			if text := string(c.ada.Accepted().Bytes()); strings.Contains(text, "Forged") {
				t.Fatalf("the writer sees:\n%s", text)
			}
		}
		for line := range strings.Lines(pulled) {
			if strings.Contains(line, "Forged") {
				contains(t, saidIn(c.ada.Workspace)+"\n", line) // The writer's acts lose none of it either.
			}
		}
	})
}
