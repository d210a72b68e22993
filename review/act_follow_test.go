package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func forgeText() *rapid.Generator[string] {
	pieces := []string{
		"\n", "\r\n", "\r", " ", "\t", "word", "* TODO x", "** me: x", "#+GOAL: x", "#+end_src", "#+begin_quote", ":END:", ":PROPERTIES:", ":tag:", "[#A]", "DONE",
		"- a :: b", "- proposes :: [[file:proposals/a.patch]]", "- [[file:a::1]]", "[[elisp:x]]", "```", "\x00", "\x1b", "\xff", "\u200b", "\u00a0", strings.Repeat("long ", 50),
		"A sentence of some length. Another ",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 7), func(parts []string) string { return strings.Join(parts, "") })
}

// Whatever happens on a forge and here, a second pull changes nothing, comments stay text, the user's answers stay, and no writer is told anything.
func TestFollowingTwiceIsFollowingOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, ids := reviewtest.New(t, ""), 0
		act := review.Follow{PullRequest: "https://forge.invalid/a/b/pull/1", Pull: "P"}
		var answers []review.ID
		comment := func() review.ForgeComment {
			ids++
			return review.ForgeComment{
				ID: review.ForgeID(fmt.Sprint(ids)), By: review.ForgePerson("bo", forgeText().Draw(t, "name")), At: s.Now.Add(time.Duration(ids)),
				Text: forgeText().Draw(t, "text") + fmt.Sprintf(" said%d.", ids),
			}
		}
		for range rapid.IntRange(1, 10).Draw(t, "steps") {
			step := rapid.SampledFrom([]string{"start", "reply", "edit", "delete", "resolve", "answer", "reword", "assign"}).Draw(t, "step")
			if step == "start" || len(act.Threads) == 0 {
				first := comment()
				at := review.Anchor{Place: review.Place{Path: "a.go", Line: 1}, Lines: []string{"code"}}
				step, act.Threads = "", append(act.Threads, review.ForgeThread{
					Source: review.Source{Thread: first.ID}, Comments: []review.ForgeComment{first}, Anchors: review.Anchors{Found: []review.Anchor{at}},
				})
			}
			thread := &act.Threads[rapid.IntRange(0, len(act.Threads)-1).Draw(t, "thread")]
			id, n := act.Pull.HeadingID(*thread), rapid.IntRange(0, len(thread.Comments)-1).Draw(t, "comment")
			switch step {
			case "reply":
				thread.Comments = append(thread.Comments, comment())
			case "edit":
				thread.Comments[n].Text = comment().Text
			case "delete":
				thread.Comments = slices.Delete(thread.Comments, n, n+1)
				act.Threads = slices.DeleteFunc(act.Threads, func(thread review.ForgeThread) bool { return len(thread.Comments) == 0 })
			case "resolve":
				thread.Source.Resolved = !thread.Source.Resolved
			case "answer":
				answers = append(answers, s.Answer(id, "mine"))
			case "reword":
				s.Do(reviewtest.Ada, review.Reword{ID: id, Text: fmt.Sprint("reworded ", ids)})
			case "assign":
				s.Do(reviewtest.Ada, review.Assign{ID: id})
			}
			before := string(s.Accepted().Bytes())
			s.Do(reviewtest.Ada, act)
			once, waiting := s.Text(), s.Pending().IDs()
			if s.Do(reviewtest.Ada, act); s.Text() != once || !slices.Equal(waiting, s.Pending().IDs()) {
				t.Fatalf("a second pull changed\n%s\ninto\n%s", once, s.Text())
			}
			for i := range ids + 1 {
				if said := fmt.Sprintf("said%d.", i); strings.Contains(string(s.Accepted().Bytes()), said) && !strings.Contains(before, said) {
					t.Fatalf("a writer sees %s", said)
				}
			}
			if len(s.GetAll(answers)) != len(answers) || s.Goal() != "" {
				t.Fatalf("an answer is lost, or a goal was set:\n%s", once)
			}
			for _, thread := range act.Threads {
				heading := s.Heading(act.Pull.HeadingID(thread))
				if body := heading.Body(); len(body.Places) != 1 || body.Proposal != nil || len(heading.OtherText()) > 0 {
					t.Fatalf("a comment became more than text:\n%s", once)
				}
				for _, comment := range thread.Comments {
					if !slices.ContainsFunc(heading.Dialogue(), func(part review.Heading) bool { return part.MatchesComment(comment) }) {
						t.Fatalf("comment %s is missing:\n%s", comment.ID, once)
					}
				}
			}
			// Words that do not read back as they were written would be taken for the user's, and kept.
			if kept := strings.Count(once, ":BY: Ada <ada@"); kept > len(answers)+strings.Count(once, "me: reworded") {
				t.Fatalf("a comment became the user's:\n%s", once)
			}
		}
	})
}

func TestALongParagraphIsTitledByItsFirstSentence(t *testing.T) {
	rest, unbroken := "It "+strings.Repeat("goes on ", 30)+"and ends.", strings.Repeat("word ", 50)+"ends. Here"
	for text, want := range map[string][2]string{
		"Why does this sleep here? " + rest:             {"Why does this sleep here?", rest},
		"No. This prints `Done. Bye` too soon. " + rest: {"No. This prints `Done. Bye` too soon.", rest},
		unbroken: {review.Shorten(unbroken, 100), unbroken},
	} {
		s := reviewtest.New(t, "")
		thread := review.ForgeThread{Comments: []review.ForgeComment{{ID: "1", By: review.ForgePerson("bo", ""), At: s.Now, Text: text}}}
		s.Do(reviewtest.Ada, review.Follow{PullRequest: "https://forge.invalid/a/b/pull/1", Pull: "P", Threads: []review.ForgeThread{thread}})
		note := s.Headings()[0]
		if got := [2]string{note.Title(), strings.Join(note.Outline().Texts(), "\n")}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
