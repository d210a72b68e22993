//go:build linux || darwin

package run_test

import (
	"fmt"
	"strings"
	"testing"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/review"
)

func TestStoryReview(t *testing.T) {
	s := newStage(t)
	s.Git("switch", "--create", "change")
	s.Write("login.go", strings.Repeat("changed\n", 70))
	s.Commit("Change")
	s.startAtRest("ada")
	for line := 10; line <= 60; line += 10 {
		ask := `call set_workspace_question {"label":"Keep %d?","note":"why :: new","file":"login.go","line":%[1]d,"revspec":"main...HEAD"}`
		subject := s.raise(fmt.Sprintf(ask, line))
		s.awaitState(review.Closing, subject)
	}
	s.awaitRest("ada")
	s.do("settle", "--finished")
	var ids []string
	for i, question := range s.snapshot().Where(func(h review.Heading) bool { return h.State() == review.Refine }) {
		if place := question.Body().Places[0]; place.Line != 10*(i+1) || place.Excerpt.Kind != review.HunkExcerpt {
			t.Errorf("question %d is at %s, with %q", i, place, place.Excerpt.Kind)
		}
		ids = append(ids, string(question.ID()))
	}
	if len(ids) != 6 {
		t.Fatalf("the writer asked %q, want six", ids)
	}

	s.do("answer", ids[0], "await others")
	s.ada.Await(runtest.Waiting, "others")
	for _, id := range ids[1:] {
		s.do("no", id)
	}
	s.wantState(review.Working, ids[0])
	s.ada.Open("others")
	s.awaitState(review.Closing, ids...)
	s.awaitRest("ada")
	s.do("settle", "--finished")
	if left := s.snapshot().Where(func(h review.Heading) bool { return h.State() != review.Done }); len(left) > 0 {
		t.Errorf("%q is left", left[0].Title())
	}
	s.wantCount(s.ada, runtest.Cancelled, 0)
}

func TestStoryRunningAhead(t *testing.T) {
	s := newStage(t)
	held, other := s.raise("hang"), s.raise("Fix the typo")
	s.start("ada")
	s.ada.Await(runtest.Waiting, "hang")
	s.do("drop", held)
	s.wantText(s.ada.AwaitNth(2, runtest.Prompted, "").Text, "The user dropped the question that you held, "+held, "yours "+other)
	s.awaitState(review.Closing, other)
	s.wantCount(s.ada, runtest.Cancelled, 1)
}

func TestStoryOwnSubject(t *testing.T) {
	s := newStage(t)
	s.startAtRest("ada")
	s.wantText(s.do("raise", "Name this better", "--at", "login.go:20"), "ada was woken")
	s.ada.Await(runtest.Prompted, "login.go:20 — Name this better")
	id := s.ada.Await(runtest.Took, "").Text
	s.awaitResult(id, review.Closing, "Done by ada.")
	s.do("yes", id)
	s.wantState(review.Done, id)
}

func TestStoryWhatIsThat(t *testing.T) {
	s := newStage(t)
	id := s.raise("refine Add jitter?")
	s.start("ada")
	s.awaitState(review.Refine, id)
	s.do("what", id)
	s.awaitState(review.Refine, id)
	question := s.heading(id)
	if links := question.Body().Links; question.Title() != "Is it clear now?" || len(links) != 1 {
		t.Fatalf("want it asked again, with one link:\n%s", question.Org())
	}
	s.wantText(s.do("show", string(question.Body().Links[0].ID)), "It means this")
}

func TestStoryClearingOut(t *testing.T) {
	s := newStage(t)
	settled, open := s.raise("tell Needed no more"), s.raise("tell Still needed; refine Which one?")
	s.startAtRest("ada")
	s.do("settle", settled)
	s.do("clean", "--yes")
	s.wantText(s.do("list"), open, "Still needed")
	s.wantNoText(s.do("list"), settled, "Needed no more")
	s.wantNoTurnSince("ada", s.ada, 1)
}

func TestStorySeeingWhereItIs(t *testing.T) {
	s := newStage(t)
	s.writer("bo")
	held := map[review.WriterName]string{"ada": s.raiseFor("ada", "The first; hang"), "bo": s.raiseFor("bo", "The second; hang")}
	for name, id := range held {
		s.start(string(name))
		s.awaitState(review.Working, id)
		if status := s.status(name); string(status.Holds) != id || status.Doing() != "working" || !status.Run {
			t.Errorf("want %s working on %s: %+v", name, id, status)
		}
	}
	for _, view := range []string{"status", "list"} {
		s.wantText(s.do(view), "ada", held["ada"], "The first", "bo", held["bo"], "The second")
	}
}
