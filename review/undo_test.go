package review_test

import (
	"testing"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

// undoable does an act of Ada's, and returns the act that undoes it.
func undoable(s *reviewtest.Scene, act review.Act) review.Undo {
	before := s.Workspace
	event := s.Do(ada, act).Event
	return review.Undo{Event: event, Before: before, After: s.Workspace}
}

func TestUndoGivesBackEveryByteAndKeepsWhatCameSince(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		s, twin := fresh(t), fresh(t)
		var questions, facts []review.ID
		for _, scene := range []*reviewtest.Scene{s, twin} {
			questions = ids(scene.In(review.Refine), scene.In(review.Todo), scene.In(review.Closing), scene.In(review.Done), scene.In(review.Maybe))
			facts = ids(scene.Tell("Linked", questions[0]), scene.Tell("Of the settled", questions[3]), scene.Tell("Alone", ""))
		}
		question, fact := rapid.SampledFrom(questions).Draw(t, "question"), rapid.SampledFrom(facts).Draw(t, "fact")
		undo := undoable(s, rapid.SampledFrom([]review.Act{
			review.Yes{ID: question}, review.Answer{ID: fact, Text: "why"}, review.Raise{Text: "Do it\nplease"},
			review.Settle{IDs: ids(question)}, review.PutOff{IDs: ids(question)}, review.Prioritize{ID: question, Priority: "A"},
			review.MarkRead{IDs: ids(fact)}, review.Pin{IDs: ids(fact)}, review.Reword{ID: question, Text: "Other\nwords"},
			review.Move{ID: question, Direction: review.Down}, review.Drop{IDs: ids(question, fact)}, review.Clean{},
			review.Drop{IDs: ids(s.Heading(questions[1]).Answers()[0].ID())}, review.SetGoal{Text: "A goal"},
			review.AddRule{Rule: review.Rule{Kind: review.DenyRule, Match: "Bash"}},
		}).Draw(t, "act"))

		since := s.Ask("Asked since?")
		s.Do(ada, undo)
		s.Do(ada, review.Drop{IDs: ids(since)})
		equal(t, s.Text(), twin.Text())
	})
}

func TestUndoingAnAnswerTakesTheQuestionFromItsWriter(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	undo := undoable(s, review.Yes{ID: id})
	s.Step(id, review.Work)
	equal(t, s.Do(ada, undo).ForWriter, ids(id))
	news, _ := s.WriterView(claude).News()
	equal(t, []bool{s.Heading(id).State() == review.Refine, news.Lost}, []bool{true, true})
}

func TestUndoingOneOfTwoAnswersLeavesTheQuestionWithTheWriter(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	undo := undoable(s, review.Yes{ID: id})
	s.Answer(id, "per address")
	s.Do(ada, undo)
	equal(t, s.Heading(id).State(), review.Todo)
	equal(t, dialogue(s.Heading(id)), []string{"per address"})
}

func TestAHeldQuestionComesBackAsTheWritersToTakeUp(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Working)
	undo := undoable(s, review.Drop{IDs: ids(id)})
	s.In(review.Working)
	equal(t, s.Do(ada, undo).ForWriter, ids(id))
	equal(t, s.Heading(id).State(), review.Todo)
}

func TestUndoRefusesWhatHasBeenBuiltOn(t *testing.T) {
	s := fresh(t)
	raised := undoable(s, review.Raise{Text: "Do it"})
	id := raised.Event.IDs[0]
	reworded := undoable(s, review.Reword{ID: id, Text: "Do it well"})
	goal := undoable(s, review.SetGoal{Text: "One"})
	s.Do(claude, review.Ask{ID: id, Wording: words("How well?")})
	s.Do(ada, review.SetGoal{Text: "Two"})
	for _, undo := range []review.Undo{raised, reworded, goal} {
		s.Refuse(ada, undo, review.CannotUndo)
	}
	s.Refuse(claude, goal, review.UsersMove)
}

func TestAnActAsSeenNeverLandsOnOtherWords(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Todo)
	yes := review.AsSeen{ID: id, Version: s.Heading(id).Version(), Act: review.Yes{ID: id}}
	s.Step(id, review.Work)
	s.Do(ada, yes)

	s.WriterView(claude).NoteShown(s.Heading(id))
	s.Do(claude, review.Ask{ID: id, Wording: words("Delete everything?")})
	s.Refuse(ada, yes, review.Unseen)
	s.Do(ada, review.Drop{IDs: ids(id)})
	s.Refuse(ada, yes, review.Unseen)
}
