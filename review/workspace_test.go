package review_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("../testdata/workspaces/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestWhatIsWritten(t *testing.T) {
	s, hash := fresh(t), func(digit string) review.Hash { return review.Hash(strings.Repeat(digit, 40)) }
	s.Do(ada, review.SetGoal{Text: "Make uploads resumable"})
	id := s.Ask("Delete partial uploads?")
	s.Answer(id, "yes, after a while")
	s.Step(id, review.Work)
	anchors := at(review.Place{Path: "upload/sweep.go", Line: 12, Caption: "the sweep", Blob: hash("3"), Excerpt: review.Excerpt{
		Kind: review.HunkExcerpt, Lines: []string{"@@ -11,2 +11,3 @@", " \tfor _, part := range parts {", "+\t\tremove(part)", " \t}"},
	}})
	anchors.Change = review.Change{Revspec: "main...HEAD", Base: hash("1"), Tip: hash("2")}
	s.Do(claude, review.Ask{ID: id, Wording: review.Wording{
		Label: "Keep a partial upload for an hour, or a day?", Note: []string{"why :: a phone may be offline all night"},
		Options: []string{"an hour", "a day"}, Anchors: anchors,
		Addresses: []review.Address{{URL: "https://example.org/resume", Caption: "the protocol"}},
	}})
	fact := s.Do(claude, review.Tell{About: id, Wording: review.Wording{
		Label: "Parts are kept on local disk", Note: []string{"therefore :: a second server cannot resume them"},
		Anchors: at(review.Place{Path: "upload/store.go", Line: 2, EndLine: 3, Excerpt: review.Excerpt{
			Kind: review.SourceExcerpt, Language: "go", FirstLine: 1, Lines: []string{"package upload", "", `const dir = "parts"`},
		}}),
	}}).ID
	s.Do(ada, review.Pin{IDs: ids(fact)})
	s.Do(ada, review.Prioritize{ID: id, Priority: "A"})
	quoted := at(review.Place{Path: "upload/copy.go", Line: 9, Quote: []string{"buf := make([]byte, 8192)"}})
	s.Step(s.Do(ada, review.Raise{Text: "Name this number\nIt is used twice.", Anchors: quoted}).ID, review.Work)
	equal(t, s.Text(), fixture(t, "written.org"))
}

func TestWhatAnEditorSavedIsRead(t *testing.T) {
	text := fixture(t, "edited.org")
	ws, err := review.Parse(text, "/repo")
	equal(t, err, nil)
	headings := ws.Headings()
	settled, pinned, fact, subject, question := headings[0], headings[1], headings[2], headings[3], headings[4]

	equal(t, settled.ID(), "3d0c7a52-91be-4f06-a1d4-5e8b2c6f7a90")
	equal(t, settled.State() == review.Done && settled.Priority() == "E" && settled.Change().Revspec == "HEAD^!", true)
	equal(t, settled.Body(), review.Body{
		Lines:  []review.Line{{Text: "why :: a bad part spoils the whole file", Bullet: true}},
		Links:  []review.Link{{ID: pinned.ID(), Title: pinned.Title()}},
		Places: []review.Place{{Path: "upload/part.go", Line: 18}},
	})
	equal(t, dialogue(settled), []string{"with SHA-256"})
	equal(t, []bool{pinned.IsPinned(), pinned.IsRead(), fact.IsUnread(), subject.IsSubject(), question.IsSubject()}, []bool{true, true, true, true, false})
	equal(t, subject.Body().Places, []review.Place{{Path: "upload/store.go", Line: 31, Quote: []string{`log.Print("stored")`}}})

	written := string(ws.Bytes())
	for _, heading := range headings[2:] {
		written = strings.Replace(written, "  :PROPERTIES:\r\n  :ID: "+string(heading.ID())+"\r\n  :END:\r\n", "", 1)
	}
	equal(t, written, text+"\r\n")
}

func TestAFileThatIsNoWorkspaceOfOursIsRefused(t *testing.T) {
	const front = "#+WORKSPACE: t\n"
	largest := front + strings.Repeat("x", review.MaxFileSize-len(front))
	_, err := review.Parse(largest, "")
	equal(t, err, nil)
	for _, c := range []struct {
		text   string
		reason review.Reason
	}{
		{"", review.Damaged}, {"* a\n" + front, review.Damaged}, {front + "\x00", review.Damaged},
		{"#+WORKSPACE: 2\n", review.LaterFormat}, {largest + "x", review.TooLarge},
		{front + strings.Repeat("** x\n", 1_600_001), review.TooLarge}, {front + strings.Repeat("\n", 16_000_000), review.TooLarge},
	} {
		_, err := review.Parse(c.text, "")
		refusal, _ := errors.AsType[*review.Refusal](err)
		equal(t, refusal.Reason, c.reason)
	}
}

func TestAFileThatIsTooLargeToComeInStillOpensIfItWasStored(t *testing.T) {
	text := "#+WORKSPACE: t\n* a\n" + strings.Repeat("** x\n", 300_000)
	_, err := review.Parse(text, "")
	equal(t, err, nil)
	_, err = review.ParsePulled(text, "")
	contains(t, err.Error(), "300000 headings")
}

func TestImportAddsFrontMatterAndTakesOutPathsOfThisMachine(t *testing.T) {
	text := reviewtest.New(t, "#+TODO: WAIT | DONE\n* a\n- [[file:/repo/a.go::1]]\n").Text()
	equal(t, strings.HasPrefix(text, "#+WORKSPACE: t\n#+TODO: WAIT | DONE\n"), true)
	contains(t, text, "#+TODO: TODO REFINE", "[[file:a.go::1]]")
}

func TestHeadingsWithoutAnIDOfTheirOwnGetTheSameOneEverywhere(t *testing.T) {
	text := strings.Repeat("* a\n** me: a\n* b\n:PROPERTIES:\n:ID: copied\n:END:\n", 3)
	s := reviewtest.New(t, text)
	equal(t, len(s.Index()), 9)
	equal(t, s.Headings()[1].ID(), "copied")
	equal(t, s.Text(), reviewtest.New(t, text).Text())
}

func TestAUniquePrefixOfThreeCharactersNamesAHeading(t *testing.T) {
	var text string
	for _, id := range []string{"abcd1", "abcd12", "xyz99"} {
		text += "* TODO a\n:PROPERTIES:\n:ID: " + id + "\n:END:\n"
	}
	s := reviewtest.New(t, text)
	equal(t, s.Heading("XYZ").ID(), "xyz99")
	equal(t, s.Heading("abcd1").ID(), "abcd1")
	s.Refuse(ada, review.Yes{ID: "xy"}, review.UnknownID)
	s.Refuse(ada, review.Drop{IDs: ids("xyz", "nowhere")}, review.UnknownID)
	equal(t, s.Refuse(ada, review.Yes{ID: "abc"}, review.AmbiguousID).Details, []string{`abcd1 "a"`, `abcd12 "a"`})
}

func TestAStateIsNamedByItsKeywordOrItsWord(t *testing.T) {
	for _, state := range review.States() {
		for _, name := range []string{strings.ToLower(string(state)), state.Word(), state.Label()} {
			parsed, _ := review.ParseState(name)
			equal(t, parsed, state)
		}
	}
	_, err := review.ParseState("open")
	contains(t, err.Error(), "Queued, Working")
}

func TestAnEventReadsBackFromItsCommitMessage(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Why?")
	equal(t, s.Do(ada, review.Answer{ID: id, Text: "yes\x1b"}).Event.Message(), "answer id000001: yes \n\nRelated: id000002\n")
	for _, act := range []review.Act{
		review.No{ID: id}, review.SetGoal{Text: "a: b"}, review.Settle{IDs: ids(id, s.Ask("B?"), s.Ask("C?"), s.Ask("D?"))}, review.Clean{},
	} {
		event := s.Do(ada, act).Event
		equal(t, review.ParseEvent(event.Message()), event)
		equal(t, event.Concerns(id), event.Verb != review.GoalSet)
	}
}

func TestAWritersNameIsOneSafeWord(t *testing.T) {
	for text, want := range map[string]review.WriterName{"Claude Code": "Claude-Code", "a/b": "a-b", "../x": "agent", "": "agent"} {
		equal(t, review.WriterNameFrom(text), want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fixture(f, "written.org"))
	f.Add(fixture(f, "edited.org"))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := review.Import("test", text, "/repo"); err != nil {
			return
		}
		s := reviewtest.New(t, text)
		for id := range s.Index() {
			for _, move := range []struct {
				by  review.Actor
				act review.Act
			}{{ada, review.No{ID: id}}, {claude, step(id, review.Work)}, {claude, rewrite(id, "New?")}} {
				if _, err := s.Try(move.by, move.act); err != nil {
					t.Log(err) // Any heading may turn up, so a refusal is no fault.
				}
			}
		}
		equal(t, describe(s.Do(ada, review.Clean{}).Workspace), describe(s.Workspace))
	})
}
