package review_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

func writerNamed(name review.WriterName) review.Actor {
	return review.Actor{Person: ada.Person, Writer: name}
}

func delegate(to review.WriterName) review.Delegate {
	return review.Delegate{To: to, Wording: words("Do a part"), Delegates: []review.WriterName{to}}
}

func closeAs(s *reviewtest.Scene, by review.Actor, id review.ID, result string) {
	s.Refuse(by, step(id, review.Close), review.AskedIfSure)
	s.Do(by, review.TakeStep{ID: id, Step: review.CloseForSure, Result: result})
}

func TestAnAnswerGoesBackToTheWriterThatAskedUnlessItIsGone(t *testing.T) {
	s := fresh(t)
	s.Running = []review.WriterName{"claude", "codex"}
	asked, subject := s.Ask("Retry?"), s.Raise("Add a test")
	s.Do(codex, step(subject, review.HandOver))
	s.Answer(asked, "yes")
	s.Answer(subject, "go on")
	onFact := s.Answer(s.Tell("It fails daily", ""), "why")

	equal(t, idsOf(s.WriterView(claude).Work()), ids(asked, onFact))
	equal(t, idsOf(s.WriterView(codex).Work()), ids(subject))
	contains(t, s.Refuse(codex, step(asked, review.Work), review.NotYours).Message, "is for claude")

	s.Running = []review.WriterName{"codex"}
	equal(t, idsOf(s.WriterView(codex).Work()), ids(asked, subject, onFact))
	s.Do(codex, step(asked, review.Work))
	s.Do(codex, step(asked, review.HandOver))
	equal(t, s.Heading(asked).Asker(), "codex")
}

func TestAnAddressedQuestionWaitsForItsWriter(t *testing.T) {
	s := fresh(t)
	id := s.Do(ada, review.Raise{Text: "Add a test", For: "codex"}).ID
	s.Refuse(claude, step(id, review.Work), review.NotYours)
	s.Do(codex, step(id, review.Work))

	equal(t, s.Do(ada, review.Assign{ID: id, To: "codex"}).ForWriter, nil)
	equal(t, s.Heading(id).HeldBy(), codex.Holder())

	equal(t, s.Do(ada, review.Assign{ID: id, To: "claude"}).ForWriter, ids(id))
	if news, _ := s.WriterView(codex).News(); !news.Lost {
		t.Error("codex is not told that it lost the question")
	}
	equal(t, idsOf(s.WriterView(claude).Work()), ids(id))

	s.Do(ada, review.Assign{ID: id})
	equal(t, idsOf(s.WriterView(codex).Work()), ids(id))
	s.Refuse(claude, review.Assign{ID: id, To: "claude"}, review.UsersMove)
	s.Refuse(ada, review.Assign{ID: id, To: "two\nlines"}, review.BadInput)
	s.Refuse(ada, review.Raise{Text: "More", For: "a b"}, review.BadInput)
}

func TestWorkThatComesBackFromAnotherWriterIsNews(t *testing.T) {
	s := fresh(t)
	id := s.Raise("Add a test")
	s.WriterView(claude).NoteListed()
	s.Do(codex, step(id, review.Work))
	s.WriterView(claude).PruneRecord()
	s.Do(codex, step(id, review.PutDown))
	equal(t, s.WriterView(claude).HasUnheard(), true)
}

func TestAPartIsWaitedForAndComesBack(t *testing.T) {
	for name, end := range map[string]func(*reviewtest.Scene, review.ID){
		"closed":  func(s *reviewtest.Scene, part review.ID) { closeAs(s, codex, part, "done") },
		"dropped": func(s *reviewtest.Scene, part review.ID) { s.Do(ada, review.Drop{IDs: ids(part)}) },
		"put off": func(s *reviewtest.Scene, part review.ID) { s.Do(ada, review.PutOff{IDs: ids(part)}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			whole := s.In(review.Working)
			s.Do(ada, review.Prioritize{ID: whole, Priority: "A"})
			s.WriterView(claude).NoteListed()
			part := s.Do(claude, delegate("codex")).ID
			equal(t, idsOf(s.Heading(whole).Parts()), ids(part))
			equal(t, s.Heading(part).Links(), ids(whole))
			equal(t, s.Heading(part).Priority(), "A")
			equal(t, idsOf(s.WriterView(codex).Work()), ids(part))
			equal(t, []bool{s.WriterView(claude).CanGoOn(), s.WriterView(claude).HasUnheard()}, []bool{false, false})

			// While it waits, it may do what has a lower priority.
			other := s.Raise("Meanwhile")
			s.Step(whole, review.PutDown)
			s.Step(other, review.Work)
			s.WriterView(claude).NoteListed()

			end(s, part)
			equal(t, s.WriterView(claude).Returned(), []review.Link{{ID: part, Title: "Do a part"}})
			equal(t, s.WriterView(claude).HasUnheard(), true)
			s.WriterView(claude).NoteListed()
			equal(t, s.WriterView(claude).HasUnheard(), false)
		})
	}
}

func TestDelegationHasNoCyclesAndThreeLevels(t *testing.T) {
	s := fresh(t)
	s.Refuse(claude, delegate("one"), review.HoldsNone)
	s.In(review.Working)
	s.Refuse(claude, review.Delegate{To: "one", Wording: words("Part")}, review.CannotDelegate)
	contains(t, s.Refuse(claude, review.Delegate{To: "one", Wording: words("Part"), Delegates: []review.WriterName{"two"}}, review.CannotDelegate).Message, "two")
	s.Refuse(claude, review.Delegate{To: "one", Wording: review.Wording{Label: "Part"}, Delegates: []review.WriterName{"one"}}, review.NeedsBullet)
	s.Refuse(ada, delegate("one"), review.WritersMove)

	chain := []review.WriterName{"claude"}
	for _, next := range []review.WriterName{"one", "two", "three"} {
		part := s.Do(writerNamed(chain[len(chain)-1]), delegate(next)).ID
		s.Do(writerNamed(next), step(part, review.Work))
		chain = append(chain, next)
		for _, earlier := range chain {
			contains(t, s.Refuse(writerNamed(next), delegate(earlier), review.CannotDelegate).Message, "cannot go back")
		}
	}
	contains(t, s.Refuse(writerNamed("three"), delegate("four"), review.CannotDelegate).Message, "3 times")
}

func TestNoQuestionIsHeldTwiceAndNoneIsLeftToNobody(t *testing.T) {
	names := []review.WriterName{"claude", "codex", "gemini"}
	orgtest.Check(t, func(t *rapid.T) {
		s, name := fresh(t), rapid.SampledFrom(names)
		s.Raise("First")
		for range 30 {
			s.Running = rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "running")
			id, writer := rapid.SampledFrom(idsOf(s.Headings())).Draw(t, "id"), writerNamed(name.Draw(t, "writer"))
			if rapid.Bool().Draw(t, "by the user") {
				_, _ = s.Try(ada, rapid.SampledFrom([]review.Act{
					review.Raise{Text: "More"}, review.Yes{ID: id}, review.Assign{ID: id}, review.Assign{ID: id, To: writer.Writer},
				}).Draw(t, "act"))
			} else {
				_, _ = s.Try(writer, rapid.SampledFrom([]review.Act{
					step(id, review.Work), step(id, review.PutDown), step(id, review.HandOver), delegate(name.Draw(t, "to")), review.Ask{Wording: words("So?")},
				}).Draw(t, "act"))
			}
			for _, name := range names {
				if held := s.Where(s.WriterView(writerNamed(name)).Holds); len(held) > 1 {
					t.Fatalf("%s holds %v", name, idsOf(held))
				}
			}
			for _, question := range s.InState(review.Todo) {
				takers := slices.DeleteFunc(slices.Clone(names), func(name review.WriterName) bool { return !s.WriterView(writerNamed(name)).IsYours(question) })
				if addressee := question.For(); addressee != "" {
					equal(t, takers, []review.WriterName{addressee})
				} else if len(s.Running) > 0 && !slices.ContainsFunc(takers, func(name review.WriterName) bool { return slices.Contains(s.Running, name) }) {
					t.Fatalf("none of %v may take %s", s.Running, question.ID())
				}
			}
		}
	})
}
