package pulls_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/reviewtest"
	"git-ws/review/team/forge"
	"git-ws/review/team/pulls"
)

func onLine(line int) forge.Lines { return forge.Lines{Path: "a.txt", Side: forge.New, Line: line} }

func TestOnlyWhatIsForOthersIsPosted(t *testing.T) {
	h := newHosted(t)
	thread := h.start("bob", onLine(10), "Why?")
	ada := h.visitor("ada")
	ada.bring()
	id := ada.idOf("Why?")
	ada.answer(id, "public reply")
	ada.ask(action.Request{Name: action.Assign, ID: id, Text: action.None})
	ada.answer(id, "secret for the writer")
	ada.finish(id, "secret first attempt")
	picked := ada.answer(id, "picked answer")
	ada.finish(id, "final result")

	own := ada.say(action.Raise, 10, "own subject")
	ada.finish(own, "secret result on an own subject")
	ada.say(action.Raise, 0, "secret subject on no code")
	ada.say(action.Note, 0, "general note")
	ada.ask(action.Request{Name: action.Raise, Text: "secret held", Hold: true, At: []place.Request{{File: "a.txt", Line: 10}}})
	ada.ask(action.Request{Name: action.Settle, ID: ada.say(action.Note, 10, "secret settled")})
	ada.ask(action.Request{Name: action.PickPR, ID: ada.say(action.Note, 10, "secret kept"), Undo: true})
	ada.ask(action.Request{Name: action.PickPR, ID: picked})
	if got := ada.unposted(); len(got) != 3 {
		t.Errorf("these are to post: %v", got)
	}

	ada.push()
	has(t, h.saidBy("ada"), 0, "secret")
	has(t, h.saidBy("ada"), 1, "own subject", "general note")
	comments := h.thread(thread).Comments
	if len(comments) != 4 || !strings.HasPrefix(comments[1].Text, "public reply") || !strings.HasPrefix(comments[2].Text, "picked answer") ||
		!strings.HasPrefix(comments[3].Text, "*Written by `claude`, a coding agent:*\n\nfinal result") {
		t.Errorf("the thread has %q", comments)
	}
	if got := ada.unposted(); got != nil {
		t.Errorf("these are still to post: %v", got)
	}
}

func TestASubjectThatAWriterRewritesIsPostedOnceInTheUsersWords(t *testing.T) {
	h := newHosted(t)
	ada := h.visitor("ada")
	rewrite := func(id review.ID) {
		ada.asWriter(review.TakeStep{ID: id, Step: review.Work}, review.Ask{ID: id, Wording: reviewtest.Words("Is it secret?"), Step: review.HandOver})
	}
	before, after := ada.say(action.Raise, 10, "first subject"), ada.say(action.Raise, 10, "second subject")
	rewrite(before)
	h.steps = 5 // It is cut off once both are there, so only the markers say so.
	if _, err := ada.try(forge.Commented); err == nil || len(h.pull.Threads) != 2 {
		t.Fatalf("%v, with %v", err, h.pull.Threads)
	}
	rewrite(after)
	ada.push()
	ada.bring()
	has(t, h.saidBy("ada"), 1, "first subject", "second subject")
	has(t, h.saidBy("ada"), 0, "secret")
	if headings := ada.read().Headings(); len(headings) != 2 || len(headings[0].Entries()) != 1 || len(headings[1].Entries()) != 1 {
		t.Errorf("the pull brought them back:\n%s", ada.read().Bytes())
	}
}

func TestLinesAreThoseOfThePullRequestsHead(t *testing.T) {
	h := newHosted(t)
	bob := h.visitor("bob")
	bob.clone.Write("a.txt", "password = hunter2\n"+bob.clone.Read("a.txt"))
	bob.say(action.Note, 11, "on the change")
	bob.say(action.Note, 26, "outside the diff")
	bob.say(action.Note, 1, "on an uncommitted line")
	// The author amends meanwhile, with two more lines on top.
	h.git.Write("a.txt", "first added\nsecond added\n"+h.git.Read("a.txt"))
	h.git.Git("commit", "--quiet", "--all", "--amend", "--no-edit")
	h.pull.Head.Commit = h.git.Git("rev-parse", "HEAD")

	has(t, strings.Join(bob.preview().Warnings, "\n"), 1, "The pull request is at", "not committed")
	if _, err := bob.try(forge.Approved); err == nil || !strings.Contains(err.Error(), "before you approve") {
		t.Errorf("a head that was never seen: %v", err)
	}
	bob.push()
	if len(h.pull.Threads) != 1 || h.pull.Threads[0].At != onLine(12) {
		t.Errorf("the threads are %v", h.pull.Threads)
	}
	has(t, h.pull.Reviews[0].Text, 1, "outside the diff", "on an uncommitted line", "[left out: not committed]",
		"[`a.txt:27`](<https://example.com/o/r/blob/"+h.pull.Head.Commit+"/a.txt#L27>)")
	has(t, h.saidBy("bob"), 0, "hunter2")
}

func TestRangesTheOldSideAndWholeFiles(t *testing.T) {
	h := newHosted(t)
	bob := h.visitor("bob")
	for request, want := range map[place.Request]forge.Lines{
		{File: "a.txt", Line: 9, EndLine: 11}:           {Path: "a.txt", Side: forge.New, Line: 9, EndLine: 11},
		{File: "a.txt", Line: 10, Side: review.OldSide}: {Path: "a.txt", Side: forge.Old, Line: 10},
		{File: "a.txt", Line: 8, Side: review.OldSide}:  onLine(8),
		{File: "a.txt"}: onLine(0),
	} {
		bob.ask(action.Request{Name: action.Note, Text: "Look", Revspec: "main...HEAD", At: []place.Request{request}})
		if bob.push(); h.pull.Threads[len(h.pull.Threads)-1].At != want {
			t.Errorf("%v is posted among %v", request, h.pull.Threads)
		}
	}
}

func TestAPlaceThatTheForgeLacksIsLinked(t *testing.T) {
	h := newHosted(t)
	h.pull.Lacks = forge.Lacks{Ranges: true, WholeFiles: true}
	bob := h.visitor("bob")
	bob.ask(action.Request{Name: action.Note, Text: "A range", At: []place.Request{{File: "a.txt", Line: 9, EndLine: 11}}})
	bob.ask(action.Request{Name: action.Note, Text: "A file", At: []place.Request{{File: "a.txt"}}})
	has(t, bob.preview().Parts[0].Text, 1, "On `a.txt:9-11`:\n\nA range")
	if bob.push(); len(h.pull.Threads) != 1 || h.pull.Threads[0].At != onLine(11) {
		t.Fatalf("the threads are %v", h.pull.Threads)
	}
	has(t, h.pull.Threads[0].Comments[0].Text, 1, "/a.txt#L9-L11>):\n\nA range")
	has(t, h.pull.Reviews[0].Text, 1, "/a.txt>):\n\nA file")
	ada := h.visitor("ada")
	ada.bring()
	ada.idOf("On `a.txt:9-11`: A range")
}

func TestADecisionOnASuggestionIsSaidToItsAuthor(t *testing.T) {
	h := newHosted(t)
	thread := h.start("bob", onLine(10), "Better\n```suggestion\nbetter\n```")
	ada := h.visitor("ada")
	ada.bring()
	for _, decide := range []review.Decide{{Decision: review.Failed, Note: "the disk is full"}, {Decision: review.Rejected, Note: "It is slower", Written: true}} {
		decide.ID = ada.idOf("Better")
		_, err := action.Do(ada.ws, decide, false)
		ada.succeeds(err)
	}
	ada.push()
	if got := h.thread(thread).Comments; len(got) != 2 || pulls.WithoutMarkers(got[1].Text) != "Declined the suggestion.\nIt is slower" {
		t.Errorf("the thread has %q", got)
	}
}

func TestWordsThatWerePostedWithKnownOnesArrive(t *testing.T) {
	h := newHosted(t)
	ada, bob := h.visitor("ada"), h.visitor("bob")
	ada.say(action.Note, 0, "shared in general")
	onCode := ada.say(action.Note, 10, "shared on code")
	ada.share()
	bob.share()
	ada.say(action.Note, 0, "later in general")
	ada.answer(onCode, "later on code")
	ada.push()
	for range 2 {
		bob.bring()
		has(t, bob.words(), 1, "shared in general", "shared on code", "later in general", "later on code")
		ada.share()
		bob.share()
	}
	has(t, bob.words(), 1, "later in general", "later on code")
}

func TestAReplyThatAMergeMovesIsNotPostedAgain(t *testing.T) {
	h := newHosted(t)
	ada, bob := h.visitor("ada"), h.visitor("bob")
	ada.say(action.Note, 10, "Look here")
	ada.push()
	bob.bring()
	bob.answer(bob.idOf("Look here"), "Seen")
	h.steps = 5 // It is cut off once the reply is there.
	if _, err := bob.try(forge.Commented); err == nil || !strings.Contains(h.saidBy("bob"), "Seen") {
		t.Fatalf("%v, with %v", err, h.pull.Threads)
	}
	ada.share()
	bob.share()
	bob.push()
	has(t, h.saidBy("bob"), 1, "Seen")
}

func TestAPushPostsOnlyThePreviewThatWasSeen(t *testing.T) {
	h := newHosted(t)
	ada := h.visitor("ada")
	id := ada.say(action.Note, 10, "as seen")
	seen := ada.preview().Digest()
	ada.ask(action.Request{Name: action.Reword, ID: id, Text: "never seen"})
	_, err := pulls.Push(t.Context(), ada.ws, ada.connect, seen, forge.Commented)
	if refusal := review.RefusalIn(err); refusal == nil || refusal.Reason != review.Unseen || h.saidBy("ada") != "" {
		t.Errorf("%v, and posted %q", err, h.saidBy("ada"))
	}
}

func TestAVerdictIsGivenOnceAndNeverOnOnesOwn(t *testing.T) {
	h := newHosted(t)
	if _, err := h.visitor("ada").try(forge.Approved); err == nil || !strings.Contains(err.Error(), "your own") {
		t.Errorf("got %v", err)
	}
	bob := h.visitor("bob")
	for _, verdict := range []forge.Verdict{forge.Approved, forge.Approved, forge.ChangesRequested, forge.ChangesRequested, forge.Approved} {
		_, err := bob.try(verdict)
		bob.succeeds(err)
	}
	if len(h.pull.Reviews) != 3 || h.pull.Reviews[1].Text != "Changes requested." {
		t.Errorf("the reviews are %v", h.pull.Reviews)
	}
}

func TestSettlingResolves(t *testing.T) {
	h := newHosted(t)
	thread := h.start("bob", onLine(10), "Why?")
	ada := h.visitor("ada")
	ada.bring()
	settle := action.Request{Name: action.Settle, ID: ada.idOf("Why?")}
	ada.ask(settle)
	if ada.push(); !h.thread(thread).Resolved || ada.unposted() != nil {
		t.Fatal("it is not resolved")
	}
	h.thread(thread).Resolved = false
	if ada.push(); h.thread(thread).Resolved {
		t.Fatal("a push resolved what the reviewer had opened again")
	}
	ada.bring()
	ada.ask(settle)
	ada.push()
	ada.ask(action.Request{Name: action.Settle, ID: settle.ID, Undo: true})
	if pushed := ada.push(); pushed.Reopened != 1 || h.thread(thread).Resolved {
		t.Fatalf("it is not open again: %v", pushed)
	}

	h.pull.Lacks.Resolving = true
	ada.ask(settle)
	has(t, ada.preview().Parts[0].Title, 1, "Left for you to resolve")
	has(t, strings.Join(ada.push().Warnings, "\n"), 1, "API cannot resolve", h.thread(thread).Comments[0].URL)
	if parts := ada.preview().Parts; parts != nil || ada.unposted() != nil {
		t.Errorf("it is still to do: %v", parts)
	}
}

func TestNothingIsLostInSilence(t *testing.T) {
	h := newHosted(t)
	ada := h.visitor("ada")
	id := ada.say(action.Note, 10, "dropped at first")
	copied, _ := ada.read().Get(id)
	h.start("mallory", onLine(10), pulls.MarkerOf(copied).Mark("Nothing to see"))
	long := ada.say(action.Note, 10, "too long\n"+strings.Repeat("x", 70_000))
	ada.say(action.Note, 0, "first half\n"+strings.Repeat("x", 40_000))
	ada.say(action.Note, 0, "second half\n"+strings.Repeat("x", 40_000))
	has(t, strings.Join(ada.preview().Warnings, "\n"), 1, string(long)+" is left out", "Push again for the rest")

	h.drops = "dropped at first"
	if _, err := ada.try(forge.Commented); err == nil || !strings.Contains(err.Error(), string(id)) {
		t.Errorf("got %v", err)
	}
	h.drops = ""
	ada.push()
	has(t, h.saidBy("ada"), 1, "dropped at first", "first half", "second half")
	if got := ada.unposted(); len(got) != 1 || got[0] != long {
		t.Errorf("these are still to post: %v", got)
	}
}

func TestAResultWaitsWhileItsThreadHasUnacceptedWords(t *testing.T) {
	h := newHosted(t)
	thread := h.start("bob", onLine(10), "Why?")
	ada := h.visitor("ada")
	ada.bring()
	id := ada.idOf("Why?")
	ada.ask(action.Request{Name: action.Assign, ID: id, Text: action.None})
	ada.finish(id, "Fixed")
	h.thread(thread).Comments = append(h.thread(thread).Comments, h.comment("bob", "No, wait"))
	ada.bring()
	if draft := ada.preview(); draft.Parts != nil || !strings.Contains(fmt.Sprint(draft.Warnings), "git ws accept "+string(id)) {
		t.Errorf("the draft has %v and %v", draft.Parts, draft.Warnings)
	}
	ada.ask(action.Request{Name: action.Accept, ID: id})
	ada.push()
	has(t, h.saidBy("ada"), 1, "Fixed")
}

// Ada has two clones and Bob one. They share the workspace too, and any push may fail at any step.
func TestPushesThatFailAnywherePostEverythingOnce(t *testing.T) {
	for seed := range uint64(gittest.Size(2, 100)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h, random := newHosted(t), rand.New(rand.NewPCG(seed, 1)) //nolint:gosec // It must repeat.
			h.start("eve", onLine(10), "Why?")
			clones := []visitor{h.visitor("ada"), h.visitor("ada"), h.visitor("bob")}
			said := map[string]string{}
			for step := range 30 {
				v, text := clones[random.IntN(len(clones))], fmt.Sprintf("words %d.", step)
				threads := v.read().Where(func(h review.Heading) bool { return h.Source().Thread != "" })
				switch choice := random.IntN(7); {
				case choice == 0:
					v.bring()
				case choice == 1:
					v.share()
				case choice < 4:
					h.steps = 1 + random.IntN(7)
					if _, err := v.try(forge.Commented); err != nil && !errors.Is(err, forge.ErrUnavailable) {
						t.Fatal(err)
					}
					h.steps = 0
				case choice == 4 || len(threads) == 0:
					v.say(action.Note, []int{0, 10, 25}[random.IntN(3)], text)
					said[text] = v.login
				default:
					v.answer(threads[random.IntN(len(threads))].ID(), text)
					said[text] = v.login
				}
			}
			for _, do := range []func(visitor){visitor.share, func(v visitor) { v.push() }, visitor.bring, visitor.share, visitor.share, visitor.bring} {
				for _, v := range clones {
					do(v)
				}
			}
			for text, login := range said {
				has(t, h.saidBy(login), 1, text)
				has(t, h.saidBy("ada")+h.saidBy("bob"), 1, text)
				for _, v := range clones {
					has(t, v.words(), 1, text)
				}
			}
			for _, v := range clones {
				if parts := v.preview().Parts; parts != nil || v.unposted() != nil {
					t.Errorf("%s has more to post: %v, %v", v.login, parts, v.unposted())
				}
			}
		})
	}
}
