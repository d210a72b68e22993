package review_test

import (
	"testing"

	"git-ws/review"
)

func TestABatchIsOneEventThatIsARewriteIfAnyItemIs(t *testing.T) {
	s := fresh(t)
	old := s.Ask("Old?")
	outcome := s.Do(claude, review.Batch{Acts: []review.Act{review.Ask{Wording: words("New?")}, rewrite(old, "Clearer?")}})
	equal(t, outcome.Event, review.Event{Verb: review.Rewrote, IDs: ids(outcome.Items[0].IDs[0], old)})
	s.Refuse(claude, review.Batch{Acts: []review.Act{review.Settle{IDs: ids(old)}}}, review.BadInput)
	s.Refuse(ada, review.Batch{Goal: "Mine"}, review.WritersMove)
}

func TestAWriterCannotReplaceAPulledGoalThatWaits(t *testing.T) {
	s := fresh(t)
	c := apart(t, s)
	c.bos.Do(bo, review.SetGoal{Text: "Theirs"})
	c.pull()
	equal(t, s.Accepted().Goal(), "")
	s.Refuse(claude, review.Batch{Goal: "Mine"}, review.BadInput)
	equal(t, s.Goal(), "Theirs")
}
