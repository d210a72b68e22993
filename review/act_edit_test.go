package review_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

// editing opens the scene's file, and makes each replacement in it once.
func editing(t *testing.T, s *reviewtest.Scene, oldAndNew ...string) review.Edit {
	t.Helper()
	text := s.Text()
	for i := 0; i < len(oldAndNew); i += 2 {
		contains(t, text, oldAndNew[i])
		text = strings.Replace(text, oldAndNew[i], oldAndNew[i+1], 1)
	}
	return review.Edit{Base: s.Workspace, Saved: text}
}

func appending(s *reviewtest.Scene, text string) review.Edit {
	return review.Edit{Base: s.Workspace, Saved: s.Text() + text}
}

const whyLine = "  - why :: it matters\n"

func TestTypedTextIsTheSameAsAnAnswer(t *testing.T) {
	want := fresh(t)
	want.Answer(want.Ask("Lock it?"), "yes\nper address")
	for name, typing := range map[string][]string{
		"after the body":     {whyLine, whyLine + "yes\nper address\n"},
		"set off":            {whyLine, whyLine + "\n  yes\n\n  per address\n\n"},
		"before the body":    {whyLine, "  yes\n  per address\n" + whyLine},
		"under the headline": {"Lock it?\n", "Lock it?\nyes\nper address\n"},
		"as an entry":        {whyLine, whyLine + "** me: yes\nper address\n"},
		"as a loose entry":   {whyLine, whyLine + "** Me:\nyes\nper address"},
	} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			id := s.Ask("Lock it?")
			outcome := s.Do(ada, editing(t, s, typing...))
			equal(t, s.Text(), want.Text())
			equal(t, outcome.ForWriter, ids(id))
			equal(t, outcome.Event.Message(), "edit id000001: 1 answer\n\nRelated: id000002\n")
		})
	}
}

func TestTypedTextHandsOverFromEveryState(t *testing.T) {
	for _, state := range review.States() {
		s := fresh(t)
		id := s.In(state)
		before := dialogue(s.Heading(id))
		equal(t, s.Do(ada, appending(s, "one more thing\n")).ForWriter, ids(id))
		equal(t, dialogue(s.Heading(id)), append(before, "one more thing"))
		equal(t, s.Heading(id).State() == review.Working, state == review.Working)
		equal(t, s.Heading(id).State().Turn(), review.WritersTurn)
	}
}

func TestEditingInPlaceIsNoAnswer(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	equal(t, s.Do(ada, editing(t, s, "it matters", "it matters a lot", "REFINE Lock", "REFINE [#A] Lock")).ForWriter, nil)
	equal(t, said(s.Heading(id)), "Lock it?\nwhy :: it matters a lot")
	contains(t, s.Text(), "* REFINE [#A] Lock", ":REWORDED_BY: Ada")

	s.Do(ada, editing(t, s, "  - why :: it matters a lot\n", "thanks\n", "* REFINE", "* DONE"))
	equal(t, dialogue(s.Heading(id)), []string{"thanks"})
	equal(t, s.Heading(id).State(), review.Done)
}

func TestTypedHeadingsAndTextUnderAFactAreSubjects(t *testing.T) {
	s := fresh(t)
	fact := s.Tell("It is slow", "")
	was := s.Heading(fact).Org()
	outcome := s.Do(ada, appending(s, "how slow?\n* Add a test\nSee [[file:/repo/a.go]].\n* MAYBE Rename it\n"))
	subjects := s.InState(review.Todo)
	equal(t, said(subjects[0]), "Add a test\nSee [[file:a.go]].")
	equal(t, said(subjects[1]), "how slow?")
	equal(t, subjects[1].Links(), ids(fact))
	equal(t, s.Heading(fact).Org(), was)
	equal(t, outcome.ForWriter != nil, true)
	for _, subject := range append(subjects, s.InState(review.Maybe)[0]) {
		equal(t, []any{subject.Person(), subject.At(), subject.ID()[:2]}, []any{ada.Person, s.Now, review.ID("id")})
	}
}

func TestEditIsMergedWithWhatHappenedMeanwhile(t *testing.T) {
	s := fresh(t)
	settled, held := s.Ask("Log it?"), s.In(review.Working)
	fact := s.Tell("It is slow", settled)
	edit := editing(t, s, "* REFINE Log", "* DONE Log", "\n"+s.Heading(fact).Org(), "wait\n")
	s.Step(held, review.HandOver)
	later := s.Ask("Cache it?")

	equal(t, s.Do(ada, edit).Event.IDs, ids(settled, held, fact))
	equal(t, idsOf(s.Headings()), ids(settled, held, later))
	equal(t, s.Heading(settled).State(), review.Done)
	equal(t, s.Heading(settled).Links(), nil)
	equal(t, s.Heading(held).State(), review.Todo)
	equal(t, dialogue(s.Heading(held)), []string{"go on", "wait"})
}

func TestHowTheFileIsSavedMakesNoDifference(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"no last newline": strings.TrimSpace,
		"more newlines":   func(text string) string { return text + "\n\n" },
	} {
		for _, stored := range []string{"", "\ufeff#+TITLE: windows\r\n"} {
			t.Run(name, func(t *testing.T) {
				s := reviewtest.New(t, stored)
				s.Ask("Lock it?")
				s.In(review.Closing)
				clean, text := s.Clone(100), s.Text()
				s, plain := s.Clone(100), strings.NewReplacer("\r", "", "\ufeff", "").Replace(text)
				s.Do(ada, review.Edit{Base: s.Workspace, Saved: save(plain)})
				equal(t, s.Text(), text)

				clean.Do(ada, review.Edit{Base: s.Workspace, Saved: plain + "no\n"})
				s.Do(ada, review.Edit{Base: s.Workspace, Saved: save(plain + "no\n")})
				equal(t, s.Text(), clean.Text())
				untouched, _, _ := strings.Cut(text, "* CLOSING")
				contains(t, s.Text(), untouched)
			})
		}
	}
}

func TestBadlySavedFilesAreRefused(t *testing.T) {
	s := fresh(t)
	s.Ask("Lock it?")
	s.Ask("Log it?")
	s.Refuse(claude, appending(s, "yes"), review.UsersMove)
	s.Refuse(ada, review.Edit{Base: s.Workspace, Saved: " \n"}, review.BadInput)
	for _, text := range []string{"caf\xe9", "* \n", "** me:\n", strings.Repeat("a", review.MaxTextSize+1)} {
		s.Refuse(ada, appending(s, text), review.BadInput)
	}
	s.Refuse(ada, editing(t, s, "#+TITLE", "#+BLACKLIST: (\n#+TITLE"), review.BadInput)
	s.Refuse(ada, editing(t, s, "#+TITLE", "#+GOAL: one\n#+GOAL: two\n#+TITLE"), review.BadInput)
	s.Refuse(ada, editing(t, s, "WORKSPACE: t", "WORKSPACE: 2"), review.LaterFormat)
	s.Refuse(ada, editing(t, s, "#+WORKSPACE: t\n", ""), review.Damaged)
	for _, line := range []string{"  :END:\n", "  :PROPERTIES:\n", "* REFINE Log it?\n"} {
		s.Refuse(ada, editing(t, s, line, ""), review.BadInput)
	}
}

func TestEditAcceptsOnlyWhatWasReadAndAnswered(t *testing.T) {
	bos := fresh(t)
	answered, changed, rewritten, dropped := bos.Raise("One"), bos.Raise("Two"), bos.Raise("Three"), bos.Raise("Four")
	s := bos.Clone(100)
	s.Workspace = bos.Pulled(nil, ada.Person.Email)
	edit := editing(t, s, "One\n", "One\nyes\n", "TODO Two", "TODO [#A] Two", "Three\n", "Three\nyes\n", "TODO Four", "TODO [#A] Four")
	bos.Do(reviewtest.Bo, review.Reword{ID: rewritten, Text: "Something else"})
	bos.Do(reviewtest.Bo, review.Drop{IDs: ids(dropped)})
	s.Workspace = bos.Pulled(s.Accepted(), ada.Person.Email)

	equal(t, s.Do(ada, edit).ForWriter, ids(answered))
	equal(t, idsOf(s.Accepted().Headings()), ids(answered))
	equal(t, idsOf(s.Where(review.Heading.IsPending)), ids(changed, rewritten, dropped))
}

func FuzzEdit(f *testing.F) {
	f.Add("yes\n** me: no\n* More\n", uint(200))
	f.Fuzz(func(t *testing.T, typed string, at uint) {
		s := fresh(t)
		s.Tell("It is slow", s.In(review.Closing))
		text := s.Text()
		at %= uint(len(text) + 1)
		saved := review.Edit{Base: s.Workspace, Saved: text[:at] + typed + text[at:]}
		if _, refusal := s.Try(ada, saved); refusal == nil {
			text = s.Text()
			s.Do(ada, review.Edit{Base: s.Workspace, Saved: text})
			equal(t, s.Text(), text)
		}
	})
}

// buffer is an editor that saves again and again, and never loads the file anew.
type buffer struct {
	t    *testing.T
	s    *reviewtest.Scene
	edit review.Edit
	ids  int
}

func load(t *testing.T, s *reviewtest.Scene) *buffer {
	return &buffer{t: t, s: s, edit: review.Edit{Base: s.Workspace}}
}

// save saves the file as it was loaded, with some text at its end.
func (b *buffer) save(typed string) review.Outcome {
	b.t.Helper()
	b.s.Now = b.s.Now.Add(time.Minute)
	b.edit.Saved = string(b.edit.Base.Bytes()) + typed
	reading, err := b.edit.Parse(review.Env{By: ada, Now: b.s.Now, NewID: func() review.ID {
		b.ids++
		return review.ID(fmt.Sprintf("typed%03d", b.ids))
	}})
	if err != nil {
		b.t.Fatal(err)
	}
	b.edit.Merged, b.edit.Tried = reading.Intended(), nil
	return b.s.Do(ada, reading)
}

func TestAnswersFromABufferThatIsSavedAgain(t *testing.T) {
	for name, test := range map[string]struct{ saves, want []string }{
		"the same":           {[]string{"yes\nper address\n", "yes\nper address\n\n"}, []string{"yes"}},
		"as an entry":        {[]string{"** me: yes\n", "** me: yes\n** me: soon\n"}, []string{"yes", "soon"}},
		"with more below":    {[]string{"yes\n", "yes\n\nsoon\n", "yes\n\nsoon\nplease\n"}, []string{"yes", "soon", "please"}},
		"with more above":    {[]string{"yes\n", "well\nyes\n", "well\nyes\n"}, []string{"yes", "well"}},
		"said twice":         {[]string{"yes\n", "yes\nyes\n", "yes\nyes\n"}, []string{"yes", "yes"}},
		"typed on":           {[]string{"ye\n", "yes, soon\n", "yes, soon\n"}, []string{"yes, soon"}},
		"changed":            {[]string{"yes\n", "no\n", "no\n"}, []string{"yes", "no"}},
		"taken out":          {[]string{"yes\n", ""}, []string{"yes"}},
		"with odd lines":     {slices.Repeat([]string{"yes\n- a :: b\n#+begin_src go\n  x\n\n#+end_src\n| 1 |\n"}, 2), []string{"yes"}},
		"and then with more": {[]string{"yes\n", "", "yes\nsoon\n"}, []string{"yes", "soon"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			id := s.Ask("Lock it?")
			b := load(t, s)
			for _, typed := range test.saves {
				b.save(typed)
			}
			equal(t, dialogue(s.Heading(id)), test.want)
			equal(t, s.Heading(id).State(), review.Todo)
		})
	}
}

func TestSavingAgainLeavesTheWritersReplyAlone(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	b := load(t, s)
	b.save("yes\n")
	s.WriterView(claude).NoteShown(s.Heading(id))
	s.Do(claude, rewrite(id, "For how long?"))
	s.Ask("Log it?")
	replied := s.Text()
	equal(t, b.save("yes\n").ForWriter, nil)
	equal(t, s.Text(), replied)

	outcome := b.save("yes\nan hour\n")
	equal(t, []any{outcome.ForWriter, outcome.Event.Detail}, []any{ids(id), "1 answer"})
	equal(t, []any{s.Heading(id).Title(), s.Heading(id).State(), len(s.Headings())}, []any{"For how long?", review.Todo, 2})
	equal(t, dialogue(s.Heading(id)), []string{"> Lock it?", "yes", "an hour"})
	equal(t, b.save("yes\nan hour or two\n").ForWriter, ids(id))
}

func TestASecondEditorOfOneVersionTakesNothingBack(t *testing.T) {
	s := fresh(t)
	first, second := s.Ask("Lock it?"), s.Ask("Log it?")
	one := editing(t, s, "REFINE Lock it?", "DONE [#A] Lock it now? :mine:", "it matters", "it is urgent", "#+TITLE", "#+GOAL: Ship\n#+BLACKLIST: push\n#+TITLE")
	other := editing(t, s, "REFINE Log", "MAYBE Log", "#+TITLE", "#+BLACKLIST: pull\n#+TITLE")
	env := review.Env{By: ada, Now: s.Now}
	reading, err := one.Parse(env)
	equal(t, err, nil)
	s.Do(ada, reading)
	changed := s.Heading(first).Org()

	other.Merged = reading.Intended()
	reading, err = other.Parse(env)
	equal(t, []any{err, reading.KeptEarlier()}, []any{nil, true})
	s.Do(ada, reading)
	equal(t, []any{s.Heading(first).Org(), s.Heading(second).State(), s.Goal(), len(s.Rules())}, []any{changed, review.Maybe, "Ship", 2})

	one.Merged = reading.Intended()
	one.Saved = strings.Replace(one.Saved, "Ship", "Ship it", 1)
	reading, err = one.Parse(env)
	equal(t, err, nil)
	s.Do(ada, reading)
	equal(t, []any{s.Heading(second).State(), s.Goal(), len(s.Rules())}, []any{review.Maybe, "Ship it", 2})
}

func TestATypedHeadingKeepsItsID(t *testing.T) {
	s := fresh(t)
	s.Tell("It is slow", "")
	b := load(t, s)
	b.save("how slow?\n* Add a tset\n* Fix bug 12\n")
	first := idsOf(s.Headings())
	b.save("how slow is it?\n* Add a test\nof the sweeper\n* Fix bug 13\n")
	var titles []string
	for _, id := range first[1:] {
		titles = append(titles, said(s.Heading(id)))
	}
	equal(t, titles, []string{"Add a test", "Fix bug 12", "how slow is it?"})
	equal(t, dialogue(s.Heading(first[1])), []string{"of the sweeper"})
	equal(t, len(s.Headings()), len(first)+1)
}

func TestASaveThatWasCutShortIsMergedOnce(t *testing.T) {
	for _, committed := range []bool{false, true} {
		s := fresh(t)
		id := s.Ask("Lock it?")
		b := load(t, s)
		b.save("yes\n* Add a test\n")
		if b.edit.Merged, b.edit.Tried = nil, b.edit.Merged; !committed {
			s.Workspace = b.edit.Base
		}
		b.save("yes\n* Add a test\n")
		equal(t, dialogue(s.Heading(id)), []string{"yes"})
		equal(t, len(s.Headings()), 2)
	}
}

func BenchmarkSavingManyAnswersAgain(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := fresh(b)
			s.Ask("Lock it?")
			edit, env := appending(s, strings.Repeat("** yes\n", count)), review.Env{By: ada, NewID: func() review.ID { return review.ID(rand.Text()) }}
			first, err := edit.Parse(env)
			equal(b, err, nil)
			edit.Merged = first.Intended()
			for b.Loop() {
				_, err := edit.Parse(env)
				equal(b, err, nil)
			}
		})
	}
}

func TestPlainText(t *testing.T) {
	equal(t, review.PlainText("\ufeffone\r\ntwo\rthree\n\r\n"), "one\ntwo\nthree\n")
}
