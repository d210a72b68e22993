package review_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func step(id review.ID, step review.Step) review.Act { return review.TakeStep{ID: id, Step: step} }

func rewrite(id review.ID, label string) review.Act { return review.Ask{ID: id, Wording: words(label)} }

func TestActsAreReadInAnyCaseAndTheUsersAreRefusedByName(t *testing.T) {
	parsed, err := review.ParseStep("Close-For-Sure")
	equal(t, err, nil)
	equal(t, parsed, review.CloseForSure)
	for text, reason := range map[string]review.Reason{
		"settle": review.UsersMove, "DONE": review.UsersMove, "maybe": review.UsersMove, "finish": review.UnknownAct,
	} {
		_, err := review.ParseStep(text)
		refusal, _ := errors.AsType[*review.Refusal](err)
		equal(t, refusal.Reason, reason)
		contains(t, refusal.Message, strings.ToLower(text))
	}
	s := fresh(t)
	id := s.In(review.Todo)
	s.Refuse(claude, step(id, "settle"), review.UnknownAct)
	contains(t, s.Refuse(claude, step(id, ""), review.UnknownAct).Message, "work, put-down, refine, close, close-for-sure")
}

func TestANewQuestionGoesToTheUser(t *testing.T) {
	s := fresh(t)
	equal(t, s.Heading(s.Ask("Why?")).State(), review.Refine)
	for _, step := range []review.Step{review.Work, review.PutDown, review.Close, review.CloseForSure} {
		s.Refuse(claude, review.Ask{Wording: words("Why?"), Step: step}, review.GoesToUser)
	}
}

func TestAChatTurnCarriesOneQuestionIn(t *testing.T) {
	s := fresh(t)
	held, carry := s.In(review.Working), review.Ask{Wording: review.Wording{Label: "Rename it?"}, Step: review.Work}
	s.WriterView(claude).Record.MaySelfAssign = true
	s.Refuse(claude, carry, review.HoldsAnother)
	s.Step(held, review.PutDown)
	id := s.Do(claude, carry).ID
	equal(t, s.Heading(id).HeldBy(), claude.Holder())
	s.Step(id, review.PutDown)
	s.Refuse(claude, carry, review.GoesToUser)
}

func TestAWriterHoldsOneQuestionAtATime(t *testing.T) {
	s := fresh(t)
	held, other := s.In(review.Working), s.In(review.Todo)
	equal(t, s.Refuse(claude, step(other, review.Work), review.HoldsAnother).About, held)
	s.Refuse(claude, review.Ask{ID: other, Wording: words("New?"), Step: review.Work}, review.HoldsAnother)
	s.Step(held, review.Work)
	s.Do(bosClaude, step(other, review.Work))
	s.Answer(held, "unseen")
	s.Step(held, review.PutDown)
	equal(t, idsOf(s.InState(review.Todo)), ids(held))
}

func TestAHigherPriorityComesFirst(t *testing.T) {
	s := fresh(t)
	low, plain, same, high := s.Raise("low"), s.Raise("plain"), s.Raise("same"), s.Raise("high")
	for id, priority := range map[review.ID]review.Priority{low: "C", same: "B", high: "A"} {
		s.Do(ada, review.Prioritize{ID: id, Priority: priority})
	}
	equal(t, s.Refuse(claude, step(plain, review.Work), review.HigherPriority).About, high)
	s.Do(codex, step(high, review.Work))
	s.Refuse(claude, step(low, review.Work), review.HigherPriority)
	s.Step(same, review.Work)
	equal(t, idsOf(s.WriterView(claude).Work()), ids(same, plain))
}

func TestActsWorkOnlyOnWhatIsTheWriters(t *testing.T) {
	s := fresh(t)
	for _, state := range []review.State{review.Refine, review.Closing, review.Done, review.Maybe, review.Working} {
		id := s.In(state)
		for _, each := range review.Steps() {
			s.Refuse(bosClaude, step(id, each), review.NotYours)
			s.Refuse(codex, review.Ask{ID: id, Wording: words("New?"), Step: each}, review.NotYours)
		}
		if state.Turn() != review.UsersTurn {
			s.Refuse(codex, rewrite(id, "New?"), review.NotYours)
		}
	}
	for _, id := range ids(s.Tell("So", ""), s.Answer(s.Ask("Why?"), "x")) {
		s.Refuse(claude, step(id, review.Work), review.WrongKind)
		s.Refuse(claude, rewrite(id, "New?"), review.WrongKind)
	}
	s.Refuse(claude, rewrite("nowhere", "New?"), review.UnknownID)
}

func TestAQuestionSetToWorkingByHandIsAnyWriters(t *testing.T) {
	s := reviewtest.New(t, "* WORKING Do it\n")
	id := s.Headings()[0].ID()
	s.Step(id, review.Work)
	equal(t, s.Heading(id).HeldBy(), claude.Holder())
}

func TestClosingTakesTwoStepsByOneWriter(t *testing.T) {
	s := fresh(t)
	id, other := s.Raise("Do it"), s.Raise("And this")
	s.Refuse(claude, step(id, review.CloseForSure), review.CloseFirst)
	for range 2 {
		s.Refuse(claude, step(id, review.Close), review.AskedIfSure)
	}
	s.Refuse(codex, step(id, review.CloseForSure), review.CloseFirst)
	s.Refuse(claude, step(other, review.CloseForSure), review.CloseFirst)
	s.Step(id, review.Work) // Any other act spends the asking.
	s.Refuse(claude, step(id, review.CloseForSure), review.CloseFirst)

	s.Refuse(claude, step(id, review.Close), review.AskedIfSure)
	s.Do(claude, review.TakeStep{ID: id, Step: review.CloseForSure, Result: "did it"})
	equal(t, s.Heading(id).State(), review.Closing)
	equal(t, dialogue(s.Heading(id)), []string{"> did it"})
	equal(t, s.Heading(id).Entries()[0].IsResult(), true)
	s.Answer(id, "again")
	s.Refuse(claude, step(id, review.CloseForSure), review.CloseFirst)
}

func TestHandingOverNeedsABulletUnlessItIsAUsersSubject(t *testing.T) {
	s := reviewtest.New(t, "* TODO Typed by hand?\n")
	bare := review.Wording{Label: "Why?", Anchors: at(review.Place{Path: "a.go"}), Addresses: []review.Address{{URL: "https://example.org"}}}
	subject := s.Raise("Do it")
	s.Refuse(claude, review.Ask{Wording: bare}, review.NeedsBullet)
	s.Refuse(claude, review.Ask{ID: subject, Wording: bare}, review.NeedsBullet)
	s.Refuse(claude, step(s.Headings()[0].ID(), review.HandOver), review.NeedsBullet)
	s.Step(subject, review.HandOver)
	equal(t, s.Heading(subject).State(), review.Refine)
}

func TestAnUnseenAnswerRefusesAHandOverOnce(t *testing.T) {
	for _, handOver := range []func(review.ID) review.Act{
		func(id review.ID) review.Act { return step(id, review.HandOver) },
		func(id review.ID) review.Act { return step(id, review.CloseForSure) },
		func(id review.ID) review.Act { return rewrite(id, "New?") },
	} {
		s := fresh(t)
		id := s.In(review.Working)
		s.Refuse(claude, step(id, review.Close), review.AskedIfSure)
		late := s.Answer(id, "wait")
		equal(t, idsOf(s.Refuse(claude, handOver(id), review.UnseenAnswer).Answers), ids(late))
		s.Do(claude, handOver(id))
		equal(t, s.Heading(id).State().Turn(), review.UsersTurn)
	}
}

func TestARewriteKeepsAllButTheWording(t *testing.T) {
	s, wording := fresh(t), words("Old?")
	wording.Anchors = at(review.Place{Path: "a.go", Line: 1, Blob: "abc"})
	wording.Anchors.Change = review.Change{Revspec: "a..b", Base: "a", Tip: "b"}
	id := s.Do(claude, review.Ask{Wording: wording}).ID
	fact := s.Tell("So", id)
	s.Do(ada, review.Prioritize{ID: id, Priority: "A"})
	old := s.Heading(id).Body()
	s.Do(codex, rewrite(id, "New?"))

	question := s.Heading(id)
	equal(t, idsOf(s.Headings()), ids(id, fact))
	contains(t, question.Org(), "* REFINE [#A] New?\n")
	equal(t, question.Change(), wording.Anchors.Change)
	equal(t, question.Body(), review.Body{Lines: old.Lines, Links: old.Links})
	equal(t, question.Entries()[0].Body(), review.Body{Lines: old.Lines, Places: old.Places})
	equal(t, []string{question.By(), question.Entries()[0].By()}, []string{"codex", "claude"})
}

func TestSharpeningLeavesAQuestionWithTheUserAndTheSameWordsChangeNothing(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Closing)
	s.Do(claude, rewrite(id, "Sharper?"))
	equal(t, s.Heading(id).State(), review.Closing)
	before := s.Text()
	s.Now = s.Now.Add(time.Hour)
	s.Do(claude, rewrite(id, "Sharper?"))
	equal(t, s.Text(), before)
}

func TestTheDialogueIsInOrderWhateverTheClocksSay(t *testing.T) {
	for _, tick := range []time.Duration{0, time.Minute, -time.Minute} {
		s := fresh(t)
		id := s.Ask("One?")
		round := func(label string, answers ...string) (last review.ID) {
			for _, answer := range answers {
				s.Now = s.Now.Add(tick)
				last = s.Answer(id, answer)
			}
			s.WriterView(claude).NoteShown(s.Heading(id))
			s.Do(claude, rewrite(id, label))
			return last
		}
		round("Two?", "a", "b")
		round("Three?")
		s.Do(ada, review.Drop{IDs: ids(round("Four?", "c", "dropped"))})
		round("Five?", "d")
		equal(t, dialogue(s.Heading(id)), []string{"> One?", "a", "b", "> Two?", "> Three?", "c", "> Four?", "d"})
	}
}

func TestADialogueWithoutAfterIsOrderedByTime(t *testing.T) {
	drawer := func(minute string) string { return "\n:PROPERTIES:\n:AT: 2027-01-01T00:" + minute + ":00Z\n:END:\n" }
	s := reviewtest.New(t, "* REFINE Two?"+drawer("03")+"** writer: One?"+drawer("01")+"** me: a"+drawer("02")+"** me: b"+drawer("04"))
	id := s.Headings()[0].ID()
	s.WriterView(claude).NoteShown(s.Heading(id))
	s.Do(claude, rewrite(id, "Three?"))
	equal(t, dialogue(s.Heading(id)), []string{"> One?", "a", "> Two?", "b"})
}

func TestRewritingASubjectKeepsTheUsersWordsWhole(t *testing.T) {
	s := fresh(t)
	place := review.Place{Path: "a.go", Line: 2, Quote: []string{"  x := 1"}}
	id := s.Do(ada, review.Raise{Text: "Do it\n\n  - like :: this\n", Anchors: at(place)}).ID
	before := s.Heading(id)
	s.Do(claude, rewrite(id, "Like so?"))
	kept := s.Heading(id).Answers()[0]
	equal(t, kept.Title(), before.Title())
	equal(t, kept.Body(), before.Body())
	equal(t, kept.Person(), ada.Person)
	equal(t, s.Heading(id).IsSubject(), false)
}

func TestAWriterDeletesOnlyWhatIsSettledAnUnpinnedFactOrItsEntry(t *testing.T) {
	s := fresh(t)
	for _, state := range slices.DeleteFunc(review.States(), func(state review.State) bool { return state == review.Done || state == review.Closing }) {
		s.Refuse(claude, review.Delete{ID: s.In(state)}, review.NotDeletable)
	}
	id, pinned := s.Ask("Old?"), s.Tell("Pinned", "")
	s.Do(ada, review.Pin{IDs: ids(pinned)})
	s.Refuse(claude, review.Delete{ID: pinned}, review.Pinned)
	s.Do(claude, rewrite(id, "New?"))
	s.Refuse(claude, review.Delete{ID: s.Answer(id, "x")}, review.NotDeletable)
	for _, id := range ids(s.In(review.Done), s.Tell("Loose", ""), s.Heading(id).Entries()[0].ID()) {
		s.Do(claude, review.Delete{ID: id})
		s.Refuse(claude, review.Delete{ID: id}, review.UnknownID)
	}
}

func TestNewsOfTheHeldQuestionIsToldOnce(t *testing.T) {
	type summary struct {
		dropped, lost, reworded bool
		answers, withdrawn      int
	}
	const id, answer = "id000001", "id000002"
	for _, c := range []struct {
		act  review.Act
		want summary
	}{
		{review.Prioritize{ID: id, Priority: "A"}, summary{}},
		{review.Answer{ID: id, Text: "more"}, summary{answers: 1}},
		{review.Reword{ID: id, Text: "New?"}, summary{reworded: true}},
		{review.Reword{ID: answer, Text: "stop"}, summary{answers: 1, withdrawn: 1}},
		{review.Drop{IDs: ids(answer)}, summary{withdrawn: 1}},
		{review.Drop{IDs: ids(id)}, summary{dropped: true, lost: true}},
		{review.Settle{IDs: ids(id)}, summary{lost: true}},
		{review.PutOff{IDs: ids(id)}, summary{lost: true}},
	} {
		s := fresh(t)
		s.In(review.Working)
		s.Do(ada, c.act)
		s.WriterView(claude).PruneRecord()
		news, isNews := s.WriterView(claude).News()
		equal(t, summary{news.Dropped, news.Lost, news.Reworded, len(news.Answers), news.Withdrawn}, c.want)
		equal(t, isNews, c.want != summary{})
		s.WriterView(claude).NoteHeard(news)
		_, isNews = s.WriterView(claude).News()
		equal(t, isNews, false)
	}
}

func TestARecordForgetsWhatIsSettled(t *testing.T) {
	s := fresh(t)
	id := s.In(review.Todo)
	s.Refuse(claude, step(id, review.Close), review.AskedIfSure)
	s.Do(ada, review.Settle{IDs: ids(id)})
	writerView := s.WriterView(claude)
	writerView.PruneRecord()
	equal(t, len(writerView.Record.Shown)+len(writerView.Record.AskedIfSure), 0)
}

func TestARewriteKeepsAUsersRewordingAsTheirOwn(t *testing.T) {
	s := fresh(t)
	question, fact := s.Ask("Lock it?"), s.Tell("It is slow", "")
	s.Do(ada, review.Reword{ID: question, Text: "Lock it for good?"})
	s.Do(ada, review.Reword{ID: fact, Text: "It is very slow"})
	s.Do(claude, rewrite(question, "Lock it for an hour?"))
	s.Do(claude, review.Tell{ID: fact, Wording: words("It is quick")})
	equal(t, [][]string{dialogue(s.Heading(question)), dialogue(s.Heading(fact))}, [][]string{{"Lock it for good?"}, {"It is very slow"}})
	s.Refuse(claude, review.Delete{ID: s.Heading(question).Answers()[0].ID()}, review.NotDeletable)
}
