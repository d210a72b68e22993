package prompt_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/reviewtest"
)

func TestTheBriefingIsShort(t *testing.T) {
	golden(t, "briefing").add("briefing", prompt.Briefing)
	if length := utf8.RuneCountInString(prompt.Briefing); length >= 2500 {
		t.Errorf("the briefing is %d characters", length)
	}
}

func TestNoReplyGivesBothWaysToRest(t *testing.T) {
	for _, mustWait := range []bool{false, true} {
		r := reader(reviewtest.New(t, ""))
		r.MustWait = mustWait
		for _, text := range []string{fits(t)(r.AfterWrite()), fits(t)(r.Terse().Listing()), r.NothingCame(time.Minute)} {
			text = strings.ToLower(text + prompt.Briefing) // Any reply may carry it.
			if strings.Contains(text, prompt.WaitTool) != mustWait || strings.Contains(text, "end your turn") == mustWait {
				t.Errorf("a writer that must wait (%v) reads:\n%s", mustWait, text)
			}
		}
	}
}

func TestReplies(t *testing.T) {
	out, s := golden(t, "replies"), reviewtest.New(t, "")
	write := func(name string, act review.Act, anchors ...review.Anchor) review.ID {
		outcome := s.Do(claude, act)
		next, err := reader(s).AfterWrite(outcome.ID)
		out.of(name)(prompt.Paragraphs(prompt.Receipt(outcome.Event, anchors), next), err)
		return outcome.ID
	}
	line := func(lack review.Lack, nearest ...int) review.Anchor {
		return review.Anchor{Place: review.Place{Path: "a.go", Line: 7}, Lines: []string{"\treturn nil"}, Lack: lack, Nearest: nearest}
	}
	file := func(path string, lack review.Lack) review.Anchor {
		return review.Anchor{Place: review.Place{Path: path}, Lack: lack}
	}
	out.add("bound", prompt.Bound("uploads", claude.Writer))
	id := write("a question with places", review.Ask{Wording: words("Retry?")},
		line(review.HasHunk), line(review.NoRevspec), line(review.OutsideChange), line(review.OutsideChange, 3, 20),
		file(".env", review.IgnoredFile), file("a.bin", review.BinaryFile), file("a.png", review.IsPicture), file("b.png", review.PrivatePicture))
	s.Answer(id, "yes")
	s.Raise("Add a test")
	write("work", review.TakeStep{ID: id, Step: review.Work})
	fact := write("a fact, while a question is held", review.Tell{Wording: words("It fails daily"), About: id})
	write("a rewrite", review.Ask{ID: id, Wording: words("How often?")})
	write("a delete", review.Delete{ID: fact})
	out.add("a wait that ran out", reader(s).NothingCame(time.Minute))
}

func TestNews(t *testing.T) {
	const id, answer = "id000001", "id000002"
	out := golden(t, "news")
	for _, act := range []review.Act{
		review.Answer{ID: id, Text: "but gently"}, review.Reword{ID: id, Text: "Is it still held?"}, review.Drop{IDs: []review.ID{answer}},
		review.Drop{IDs: []review.ID{id}}, review.Settle{IDs: []review.ID{id}}, review.PutOff{IDs: []review.ID{id}},
	} {
		s := reviewtest.New(t, "")
		s.In(review.Working)
		out.of(strings.TrimSpace(strings.Split(s.Do(ada, act).Event.Message(), ":")[0]))(reader(s).Update())
		if again, err := reader(s).Update(); again != "" || err != nil {
			t.Errorf("told twice: %q, %v", again, err)
		}
	}
}

func TestEveryRefusalNamesTheCallToMake(t *testing.T) {
	out, s := golden(t, "refusals"), reviewtest.New(t, "")
	say := func(name, text string) {
		out.add(name, text)
		if last := text[strings.LastIndex(text, "\n")+1:]; !strings.Contains(strings.ToLower(last), "call ") && !strings.Contains(last, "Tell the user") {
			t.Errorf("%s names no call: %s", name, text)
		}
	}
	show := func(refusal *review.Refusal) { say(string(refusal.Reason), reader(s).Refusal(refusal)) }
	refuse := func(act review.Act, reason review.Reason) { show(new(s.Refuse(claude, act, reason))) }
	step := func(id review.ID, step review.Step) review.Act { return review.TakeStep{ID: id, Step: step} }

	plain, fact := s.Raise("Add a test"), s.Tell("It fails daily", "")
	refuse(step("nowhere", review.Work), review.UnknownID)
	refuse(step("id0", review.Work), review.AmbiguousID)
	refuse(step(fact, review.Work), review.WrongKind)
	refuse(review.Ask{Wording: review.Wording{Label: "Retry", Note: []string{"it fails"}}}, review.BadWording)
	refuse(review.Ask{Wording: words(strings.Repeat("very ", 40) + "long?")}, review.TooLong)
	refuse(review.Ask{Wording: review.Wording{Label: "Retry?"}}, review.NeedsBullet)
	refuse(review.Ask{Wording: words("Retry?"), Step: review.Work}, review.GoesToUser)
	for _, state := range []review.State{review.Refine, review.Closing, review.Done, review.Maybe} {
		refuse(step(s.In(state), review.Work), review.NotYours)
	}
	theirs := s.Raise("Fix the build")
	s.Do(reviewtest.Codex, step(theirs, review.Work))
	refuse(step(theirs, review.Work), review.NotYours)

	held := s.In(review.Working)
	refuse(step(plain, review.Work), review.HoldsAnother)
	refuse(step(held, review.CloseForSure), review.CloseFirst)
	refuse(step(held, review.Close), review.AskedIfSure)
	answer := s.Answer(held, "wait\nthere is more")
	refuse(step(held, review.CloseForSure), review.UnseenAnswer)
	s.Step(held, review.PutDown)
	s.Do(ada, review.Prioritize{ID: held, Priority: "A"})
	refuse(step(plain, review.Work), review.HigherPriority)
	refuse(review.Delete{ID: plain}, review.NotDeletable)
	refuse(review.Delete{ID: answer}, review.NotDeletable)
	s.Do(ada, review.Pin{IDs: []review.ID{fact}})
	refuse(review.Delete{ID: fact}, review.Pinned)

	for _, refusal := range []*review.Refusal{
		refusalOf(review.ParseStep("finish")), refusalOf(review.ParseStep("settle")), refusalOf(review.ParseStep("maybe")),
		refusalOf(review.Parse("", "")), refusalOf(review.Parse("#+WORKSPACE: 2", "")), refusalOf("", review.ErrTooLarge),
		refusalOf(reader(s).Everything(9)), refusalOf(prompt.Diff("HEAD", nil, 1)), refusalOf("", prompt.AlreadyBound("uploads")),
	} {
		show(refusal)
	}
	say("unbound", prompt.Unbound)
}
