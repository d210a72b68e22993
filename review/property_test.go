package review_test

import (
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/gitstore/gittest"
	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

// writeEverywhere puts a line, and a text of any number of lines, in every field, and checks that they read back.
func writeEverywhere(t rapid.TB, s *reviewtest.Scene, line, text string) {
	headings, filled := len(s.Index()), line
	if strings.TrimSpace(line) == "" {
		filled += "x"
	}
	line, filled = review.Shorten(line, 60), review.Shorten(filled, 60)
	file := path.Clean(strings.ReplaceAll(text, "/", "") + "x/" + strings.ReplaceAll(filled, "/", ""))
	address := "https://example.org/?" + strings.Join(strings.Fields(line), "")
	if _, err := url.Parse(address); err != nil {
		address = "https://example.org/"
	}
	want := review.Body{
		Lines: []review.Line{{Text: "what :: " + filled, Bullet: true}}, Options: []string{filled, "b"},
		Addresses: []review.Address{{URL: address, Caption: line}},
		Places: []review.Place{
			{Path: file, Line: 2, EndLine: 3, Side: review.OldSide, Caption: line, Blob: "abc", Repeated: true, Excerpt: review.Excerpt{Kind: review.HunkExcerpt, Lines: []string{text}}},
			{Path: file, Line: 1, Excerpt: review.Excerpt{Kind: review.SourceExcerpt, Language: "go", FirstLine: 1, Lines: []string{line, text}}},
			{Path: file, Excerpt: review.Excerpt{Kind: review.PictureExcerpt, Picture: "pictures/a.png"}},
			{Path: file, Excerpt: review.Excerpt{Kind: review.PictureExcerpt}},
		},
	}
	id := s.Do(claude, review.Ask{Wording: review.Wording{
		Label: line + "?", Note: want.Texts(), Options: want.Options, Addresses: want.Addresses, Anchors: at(want.Places...),
	}}).ID
	equal(t, s.Heading(id).Title(), line+"?")
	equal(t, s.Heading(id).Body(), want)

	typed := filled + "\n" + text + "\n" + line
	answer := s.Heading(s.Do(ada, review.Answer{ID: id, Text: typed, On: review.Quote{Text: filled, File: filled}}).ID)
	equal(t, said(answer), typed)
	equal(t, answer.Body().SaidOn, filled)
	s.WriterView(claude).NoteShown(s.Heading(id))
	s.Do(claude, rewrite(id, "New?"))
	equal(t, s.Heading(id).Entries()[0].Body(), want)

	fact := s.Tell("So", "")
	s.Do(ada, review.Reword{ID: fact, Text: filled})
	equal(t, s.Heading(fact).IsUnread() && s.Heading(fact).Title() == filled, true)
	equal(t, s.Heading(s.Answer(fact, "x")).Body().Links, []review.Link{{ID: fact, Title: filled}})

	quoted := review.Place{Path: file, Line: 1, Caption: line, Quote: []string{line, text}}
	subject := s.Heading(s.Do(ada, review.Raise{Text: typed, Anchors: at(quoted)}).ID)
	equal(t, said(subject), typed)
	equal(t, subject.Body().Places, []review.Place{quoted})
	equal(t, subject.State() == review.Todo && subject.Priority() == "", true)

	s.Do(ada, review.SetGoal{Text: filled})
	equal(t, s.Goal(), filled)
	equal(t, len(s.Index()), headings+6)
}

func TestTrialAnyTextReadsBackExactlyAndOpensNoHeading(t *testing.T) {
	for _, fragment := range orgtest.Fragments() {
		writeEverywhere(t, fresh(t), fragment, "- "+fragment)
	}
	orgtest.CheckMany(t, gittest.Size(100, 5_000), func(t *rapid.T) {
		s := reviewtest.New(t, rapid.SampledFrom([]string{"", "\ufeff#+WORKSPACE: t\r\n"}).Draw(t, "file"))
		writeEverywhere(t, s, orgtest.Line().Draw(t, "line"), orgtest.Text().Draw(t, "text"))
	})
}

// describe gives all that can be read from a workspace.
func describe(ws *review.Workspace) []string {
	all := []string{ws.Goal()}
	for _, top := range ws.Headings() {
		for _, h := range top.WithEntries() {
			all = append(all, fmt.Sprintln(h.ID(), h.Kind(), h.State(), h.Priority(), h.Title(), h.By(), h.At(), h.HeldBy(),
				h.IsRead(), h.IsPinned(), h.Change(), h.Body(), h.Links()))
		}
	}
	return all
}

func drawAct(t *rapid.T, s *reviewtest.Scene) (review.Actor, review.Act) {
	known := append(idsOf(s.Headings()), slices.Sorted(maps.Keys(s.Index()))...)
	id := rapid.SampledFrom(append(known, "")).Draw(t, "id")
	line, undo := "x"+orgtest.Line().Draw(t, "line"), rapid.Bool().Draw(t, "undo")
	text := line + orgtest.Text().Draw(t, "text")
	pick := func(acts ...review.Act) review.Act { return acts[rapid.Uint32().Draw(t, "act")%uint32(len(acts))] }
	if rapid.Bool().Draw(t, "user") {
		return ada, pick(
			review.Answer{ID: id, Text: text}, review.Raise{Text: text}, review.Yes{ID: id}, review.No{ID: id}, review.What{ID: id, Words: line},
			review.Settle{IDs: ids(id), Undo: undo}, review.PutOff{IDs: ids(id), Undo: undo}, review.MarkRead{IDs: ids(id), Undo: undo},
			review.Pin{IDs: ids(id), Undo: undo}, review.Prioritize{ID: id, Priority: "A"}, review.Assign{ID: id, To: "claude"}, review.Reword{ID: id, Text: text},
			review.Move{ID: id, Direction: review.Up}, review.Drop{IDs: ids(id)}, review.Clean{FactsOnly: undo}, review.SetGoal{Text: line},
		)
	}
	taken := rapid.SampledFrom(append(review.Steps(), review.NoStep)).Draw(t, "step")
	return rapid.SampledFrom([]review.Actor{claude, codex, bosClaude}).Draw(t, "writer"), pick(
		step(id, review.Work), review.TakeStep{ID: id, Step: taken, Result: line}, rewrite(id, line+"?"), rewrite("", line+"?"),
		review.Ask{ID: id, Wording: words(line + "?"), Step: taken}, review.Tell{Wording: words(line), About: id},
		review.Tell{ID: id, Wording: words(line)}, review.Delete{ID: id}, review.Settle{IDs: ids(id)}, review.Yes{ID: id},
	)
}

// usersWords gives what users wrote in a question.
func usersWords(question review.Heading) (texts []string) {
	if question.IsSubject() {
		texts = append(texts, said(question))
	}
	for _, answer := range question.Answers() {
		texts = append(texts, said(answer))
	}
	return texts
}

// checkMove checks what one accepted act did to one heading.
func checkMove(t *rapid.T, by review.Actor, act review.Act, old review.Heading, s *reviewtest.Scene) {
	now, stays := s.Get(old.ID())
	switch act.(type) {
	case review.Drop, review.Reword:
		return
	case review.Clean, review.Delete:
		if !stays {
			equal(t, old.State() == review.Done || old.IsFact() && !old.IsPinned(), true)
			return
		}
	}
	equal(t, stays && now.Kind() == old.Kind(), true)
	for _, text := range usersWords(old) {
		if !slices.Contains(usersWords(now), text) {
			t.Fatalf("%q is lost from:\n%s", text, now.Org())
		}
	}
	if by.IsUser() {
		return
	}
	equal(t, now.Priority(), old.Priority())
	if now.State() != old.State() || now.HeldBy() != old.HeldBy() {
		equal(t, old.State() == review.Todo || old.HeldBy() == by.Holder(), true)
		equal(t, now.State().Turn() != review.NobodysTurn, true)
	}
}

func TestNoSequenceOfActsBreaksTheRules(t *testing.T) {
	files := []string{"", fixture(t, "written.org"), fixture(t, "edited.org")}
	orgtest.Check(t, func(t *rapid.T) {
		s := reviewtest.New(t, rapid.SampledFrom(files).Draw(t, "file"))
		for range 60 {
			before := s.Headings()
			by, act := drawAct(t, s)
			outcome, refusal := s.Try(by, act)
			if refusal != nil {
				continue
			}
			equal(t, describe(outcome.Workspace), describe(s.Workspace))
			for _, old := range before {
				checkMove(t, by, act, old, s)
			}
			for _, writer := range []review.Actor{claude, codex, bosClaude} {
				equal(t, len(s.Where(s.WriterView(writer).Holds)) <= 1, true)
			}
			for _, heading := range s.Headings() {
				for _, link := range heading.Body().Links {
					s.Heading(link.ID)
				}
			}
		}
	})
}
