package review_test

import (
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func TestAnAnswerHandsAnyQuestionToTheWriterAndAHeldOneStaysHeld(t *testing.T) {
	for _, state := range review.States() {
		s := fresh(t)
		id := s.In(state)
		outcome := s.Do(ada, review.Answer{ID: id, Text: "first\nsecond"})
		answer := s.Heading(outcome.ID)
		equal(t, said(answer), "first\nsecond")
		equal(t, answer.Person(), ada.Person)
		equal(t, answer.Body().SaidOn, s.Heading(id).Title())
		equal(t, outcome.ForWriter, ids(id))
		equal(t, s.WriterView(claude).Holds(s.Heading(id)), state == review.Working)
		equal(t, s.Heading(id).State() == review.Todo, state != review.Working)
	}
}

func TestYesNoWhatAndOptionsAreAnswersThatAllStay(t *testing.T) {
	s, wording := fresh(t), words("Which?")
	wording.Options = []string{"red", "blue"}
	id := s.Do(claude, review.Ask{Wording: wording}).ID
	for _, act := range []review.Act{
		review.Yes{ID: id}, review.Yes{ID: id}, review.No{ID: id}, review.What{ID: id}, review.What{ID: id, Words: "it"},
		review.Answer{ID: id, Option: 2, Text: "darker", On: review.Quote{Text: "why :: it matters"}},
	} {
		s.Do(ada, act)
	}
	equal(t, dialogue(s.Heading(id)), []string{"yes", "yes", "no", "?", `"it" ?`, "blue"})
	last := s.Heading(id).Answers()[5]
	equal(t, said(last), "blue\ndarker")
	equal(t, last.Body().SaidOn, "why :: it matters")
	s.Refuse(ada, review.Answer{ID: id, Option: 3}, review.BadInput)
	s.Refuse(ada, review.Answer{ID: s.Ask("Other?"), Option: 1}, review.BadInput)
}

func TestYesSettlesAFinishedQuestion(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Closing)
	equal(t, s.Do(ada, review.Yes{ID: id}).ForWriter, nil)
	equal(t, s.Heading(id).State(), review.Done)
	equal(t, dialogue(s.Heading(id)), []string{"go on"})
}

func TestAnAnswerOnAFactRaisesASubjectThatLinksIt(t *testing.T) {
	s := fresh(t)
	fact := s.Tell("It is slow", "")
	before := s.Heading(fact).Org()
	subject := s.Heading(s.Answer(fact, "fix that"))
	equal(t, s.Heading(fact).Org(), before)
	equal(t, subject.IsSubject() && subject.State() == review.Todo, true)
	equal(t, subject.Links(), ids(fact))
	equal(t, subject.Body().SaidOn, "It is slow")
}

func TestRaiseAddsASubjectAtTheEnd(t *testing.T) {
	s := fresh(t)
	first := s.Ask("First?")
	outcome := s.Do(ada, review.Raise{Text: "Is this mine?"})
	equal(t, idsOf(s.Headings()), ids(first, outcome.ID))
	equal(t, outcome.ForWriter, ids(outcome.ID))
	equal(t, s.Heading(outcome.ID).IsSubject(), true)
	s.Refuse(ada, review.Raise{Text: "x", Anchors: review.Anchors{Faults: []string{"a.go is missing."}}}, review.BadInput)
	s.Refuse(ada, review.Raise{Text: "x", Anchors: at(review.Place{Path: "\xff"}, review.Place{Path: "\xfe"})}, review.BadInput)
}

func TestAUsersTextIsUTF8WithAFirstLineAndAtMostOneMiB(t *testing.T) {
	s := fresh(t)
	id, longest := s.Ask("Why?"), strings.Repeat("x", review.MaxTextSize)
	for _, text := range []string{" ", " \nbody", "a\n\xff", longest + "x"} {
		for _, act := range []review.Act{
			review.Answer{ID: id, Text: text}, review.Raise{Text: text}, review.Reword{ID: id, Text: text}, review.SetGoal{Text: text},
		} {
			s.Refuse(ada, act, review.BadInput)
		}
	}
	s.Refuse(ada, review.Yes{ID: id, On: review.Quote{Text: "\xff"}}, review.BadInput)
	equal(t, len(s.Heading(s.Answer(id, longest)).Title()), len(longest))
}

func TestSettlingAndPuttingOffWorkFromAnyStateAndBack(t *testing.T) {
	for _, state := range review.States() {
		s := fresh(t)
		settled := s.In(state)
		equal(t, s.Do(ada, review.Settle{IDs: ids(settled)}).ForWriter != nil, state == review.Working)
		later := s.In(state)
		s.Do(ada, review.PutOff{IDs: ids(later)})
		equal(t, idsOf(s.InState(review.Done)), ids(settled))
		equal(t, idsOf(s.InState(review.Maybe)), ids(later))
		equal(t, strings.Contains(s.Text(), "HELD_BY"), false)

		equal(t, s.Do(ada, review.Settle{IDs: ids(settled, later), Undo: true}).ForWriter, nil)
		equal(t, s.Do(ada, review.PutOff{IDs: ids(settled, later), Undo: true}).ForWriter, ids(later))
		equal(t, idsOf(s.InState(review.Closing)), ids(settled))
		equal(t, idsOf(s.InState(review.Todo)), ids(later))
	}
}

func TestAnActOnAnAnswerGoesToItsQuestion(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Why?")
	answer := s.Answer(id, "one")
	s.Answer(answer, "two")
	s.Do(ada, review.Prioritize{ID: answer, Priority: "a"})
	s.Do(ada, review.Settle{IDs: ids(answer)})
	contains(t, s.Text(), "* DONE [#A] Why?\n", "said on « one »")
	equal(t, dialogue(s.Heading(id)), []string{"one", "two"})
}

func TestOnlyFactsAreReadOrPinnedAndOnlyQuestionsHaveStates(t *testing.T) {
	s := fresh(t)
	question, fact := s.Ask("Why?"), s.Tell("So", "")
	before := s.Text()
	equal(t, s.Do(ada, review.MarkRead{IDs: ids(fact)}).ForWriter, nil)
	equal(t, s.Do(ada, review.Pin{IDs: ids(fact)}).ForWriter, nil)
	equal(t, s.Heading(fact).IsRead() && s.Heading(fact).IsPinned(), true)
	s.Do(ada, review.MarkRead{IDs: ids(fact), Undo: true})
	s.Do(ada, review.Pin{IDs: ids(fact), Undo: true})
	equal(t, s.Text(), before)
	for _, act := range []review.Act{
		review.MarkRead{IDs: ids(fact, question)}, review.Pin{IDs: ids(question)},
		review.Settle{IDs: ids(question, fact)}, review.PutOff{IDs: ids(fact)}, review.Prioritize{ID: fact, Priority: "A"},
	} {
		s.Refuse(ada, act, review.WrongKind)
	}
}

func TestPrioritiesComeFromTheFrontMatter(t *testing.T) {
	for line, want := range map[string][]review.Priority{
		"A C B": {"A", "B", "C"}, "B E C": {"B", "C", "D", "E"}, "9 11 10": {"9", "10", "11"},
		"A E": {"A", "B", "C"}, "! ~ ]": {"A", "B", "C"}, "1 9999999999 2": {"A", "B", "C"},
	} {
		s := reviewtest.New(t, "#+PRIORITIES: "+line+"\n")
		equal(t, s.Priorities().All(), want)
		id := s.Ask("Why?")
		for _, priority := range append(want, "") {
			s.Do(ada, review.Prioritize{ID: id, Priority: priority})
			equal(t, s.Heading(id).Priority(), priority)
		}
		s.Refuse(ada, review.Prioritize{ID: id, Priority: "F"}, review.BadInput)
	}
}

func TestRewordingChangesOnlyTheWords(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Working)
	before := s.Text()
	equal(t, s.Do(ada, review.Reword{ID: id, Text: "Now?"}).ForWriter, ids(id))
	before = strings.Replace(before, "  :END:", "  :REWORDED_BY: Ada <ada@example.org>\n  :END:", 1)
	equal(t, s.Text(), strings.Replace(before, "WORKING Is it held?", "WORKING Now?", 1))

	s.Do(ada, review.Reword{ID: id, Text: "Now?\nold\n\ntext"})
	s.Do(ada, review.Reword{ID: id, Text: "Now?\nnew"})
	equal(t, said(s.Heading(id)), "Now?\nnew\nwhy :: it matters")
	s.Do(ada, review.Reword{ID: s.Heading(id).Answers()[0].ID(), Text: "stop"})
	equal(t, dialogue(s.Heading(id)), []string{"stop"})
}

func TestMovingSwapsNeighboursAndStopsAtTheEnds(t *testing.T) {
	s := fresh(t)
	a, b, c := s.Ask("A?"), s.Tell("B", ""), s.Ask("C?")
	for range 3 {
		s.Do(ada, review.Move{ID: a, Direction: review.Down})
		s.Do(ada, review.Move{ID: c, Direction: review.Up})
	}
	equal(t, idsOf(s.Headings()), ids(c, b, a))
	s.Refuse(ada, review.Move{ID: a, Direction: "left"}, review.BadInput)
}

func TestADropTellsTheWriterOnlyOfWhatItHolds(t *testing.T) {
	for _, state := range review.States() {
		s := fresh(t)
		id := s.In(state)
		equal(t, s.Do(ada, review.Drop{IDs: ids(id)}).ForWriter != nil, state == review.Working)
		equal(t, s.Text(), fresh(t).Text())
	}
	s := fresh(t)
	held, other := s.In(review.Working), s.In(review.Todo)
	equal(t, s.Do(ada, review.Drop{IDs: ids(s.Answer(held, "oops"))}).ForWriter, ids(held))
	equal(t, s.Do(ada, review.Drop{IDs: ids(s.Answer(other, "oops"))}).ForWriter, nil)
	equal(t, dialogue(s.Heading(held)), []string{"go on"})
}

func TestTheGoalIsOneLineThatCanBeCleared(t *testing.T) {
	s := fresh(t)
	s.Do(ada, review.SetGoal{Text: "Old"})
	s.Do(ada, review.SetGoal{Text: "New"})
	equal(t, s.Goal(), "New")
	s.Refuse(ada, review.SetGoal{Text: "a\nb"}, review.BadInput)
	s.Do(ada, review.SetGoal{})
	equal(t, s.Text(), fresh(t).Text())
}

func TestTheWalkIsAskedThenFinishedThenUnread(t *testing.T) {
	s := fresh(t)
	unread, read, finished := s.Tell("Unread", ""), s.Tell("Read", ""), s.In(review.Closing)
	first, _, _, second := s.In(review.Refine), s.In(review.Todo), s.In(review.Maybe), s.In(review.Refine)
	s.Do(ada, review.MarkRead{IDs: ids(read)})
	s.Do(ada, review.Prioritize{ID: second, Priority: "A"})
	equal(t, idsOf(s.Walk()), ids(first, second, finished, unread))
}

func TestNeitherSideMakesTheOthersMoves(t *testing.T) {
	s := fresh(t)
	id, fact := s.In(review.Closing), s.Tell("So", "")
	for _, act := range []review.Act{
		review.Answer{ID: id, Text: "x"}, review.Yes{ID: id}, review.No{ID: id}, review.What{ID: id}, review.Raise{Text: "x"},
		review.Settle{IDs: ids(id)}, review.PutOff{IDs: ids(id)}, review.MarkRead{IDs: ids(fact)}, review.Pin{IDs: ids(fact)},
		review.Prioritize{ID: id, Priority: "A"}, review.Reword{ID: id, Text: "x"}, review.Move{ID: id, Direction: review.Up},
		review.Drop{IDs: ids(id)}, review.Clean{}, review.SetGoal{Text: "x"},
	} {
		s.Refuse(claude, act, review.UsersMove)
	}
	for _, act := range []review.Act{
		review.Ask{Wording: words("Why?")}, review.Tell{Wording: words("So")}, review.TakeStep{ID: id, Step: review.Work}, review.Delete{ID: fact},
	} {
		s.Refuse(ada, act, review.WritersMove)
	}
}
