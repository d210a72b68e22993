package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func putUp(s *reviewtest.Scene, id review.ID, text string) review.ID {
	if id != "" {
		s.WriterView(reviewtest.Claude).NoteShown(s.Heading(id))
	}
	return s.Do(reviewtest.Claude, review.SetPlan{ID: id, Text: text}).ID
}

func wantPlan(t *testing.T, plan review.Heading, status review.PlanStatus, approved string) {
	t.Helper()
	if plan.PlanStatus() != status || plan.ApprovedPlan().String() != approved {
		t.Errorf("the plan is %s with %q approved; want %s with %q", plan.PlanStatus(), plan.ApprovedPlan(), status, approved)
	}
}

func TestAnApprovalHoldsForOneText(t *testing.T) {
	s := reviewtest.New(t, "")
	id := putUp(s, "", "- a\n- b")
	s.Do(reviewtest.Ada, review.Yes{ID: id})
	wantPlan(t, s.Heading(id), review.PlanApproved, "- a\n- b")

	edited := reviewtest.New(t, strings.Replace(s.Text(), "- b", "  - b", 1))
	wantPlan(t, edited.Heading(id), review.PlanSentBack, "")
	if edited.Heading(id).Version() == s.Heading(id).Version() {
		t.Error("indenting a line has left the version as it was")
	}

	putUp(s, id, "- c")
	wantPlan(t, s.Heading(id), review.PlanOpen, "- a\n- b")
	s.Do(reviewtest.Ada, review.Yes{ID: id})
	wantPlan(t, s.Heading(id), review.PlanApproved, "- c")
	s.Do(reviewtest.Ada, review.No{ID: id})
	wantPlan(t, s.Heading(id), review.PlanSentBack, "- a\n- b")
}

func TestAnApprovalDoesNotPassToAVersionFromAnotherClone(t *testing.T) {
	s := reviewtest.New(t, "")
	id := putUp(s, "", "one\ntwo")
	ada, bo := s.Clone(100), s.Clone(200)
	ada.Do(reviewtest.Ada, review.Comment{ID: id, Text: "good", Lines: review.Lines{First: 2}})
	ada.Do(reviewtest.Ada, review.Yes{ID: id})
	bo.Do(reviewtest.Bo, review.SetPlan{ID: id, Text: "zero\none\ntwo"})
	plan, _ := review.Merge(s.Workspace, ada.Fork(), bo.Fork()).Get(id)
	wantPlan(t, plan, review.PlanSentBack, "one\ntwo")
	if comments := plan.PlanComments(); len(comments) != 1 || comments[0].Lines.First != 3 {
		t.Errorf("the comment has not followed its line: %v", comments)
	}
}

func TestWhatAWriterMayNotDoToAPlan(t *testing.T) {
	s := reviewtest.New(t, "")
	id := putUp(s, "", strings.Repeat("x", review.MaxPlanSize)+"\r\n")
	for _, text := range []string{strings.Repeat("x", review.MaxPlanSize+1), " \n", "a\x00", "caf\xe9"} {
		s.Refuse(reviewtest.Claude, review.SetPlan{Text: text}, review.BadInput)
	}
	s.Refuse(reviewtest.Claude, review.Yes{ID: id}, review.UsersMove)
	s.Refuse(reviewtest.Claude, review.Ask{ID: id, Wording: reviewtest.Words("Instead?")}, review.IsAPlan)
	s.Refuse(reviewtest.Claude, review.SetPlan{ID: s.Ask("One?"), Text: "a"}, review.WrongKind)
	s.Do(reviewtest.Ada, review.Comment{ID: id, Text: "shorter", Lines: review.Lines{First: 1}})
	s.Refuse(reviewtest.Claude, review.SetPlan{ID: id, Text: "a"}, review.UnseenAnswer)
	s.Do(reviewtest.Ada, review.Settle{IDs: []review.ID{id}})
	s.Refuse(reviewtest.Claude, review.SetPlan{ID: id, Text: "a"}, review.NotYours)
	s.Refuse(reviewtest.Claude, review.Delete{ID: id}, review.NotDeletable)
}

func TestCommentsFollowTheirLines(t *testing.T) {
	for next, want := range map[string]string{
		"a b c d e":     "2-3 same",
		"x a b c d":     "3-4 moved",
		"a b x c d":     "2-4 changed",
		"a B c d":       "2-3 changed",
		"a c d":         "2 changed",
		"x y a b C z d": "4-5 changed",
		"a d":           "1 gone",
		"d":             "1 gone",
	} {
		s := reviewtest.New(t, "")
		id := putUp(s, "", "a\nb\nc\nd")
		s.Do(reviewtest.Ada, review.Comment{ID: id, Text: "these", Lines: review.Lines{First: 2, Last: 3}})
		putUp(s, id, strings.ReplaceAll(next, " ", "\n"))
		if comment := s.Heading(id).PlanComments()[0]; fmt.Sprint(comment.Lines, " ", comment.Status) != want {
			t.Errorf("in %q it is on %s, %s; want %s", next, comment.Lines, comment.Status, want)
		}
	}
}

func TestACommentThatIsSaidToHoldIsOnItsOwnLines(t *testing.T) {
	texts := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "d", "e"}), 1, 8)
	rapid.Check(t, func(t *rapid.T) {
		s, text := reviewtest.New(t, ""), texts.Draw(t, "text")
		id, first := putUp(s, "", strings.Join(text, "\n")), rapid.IntRange(1, len(text)).Draw(t, "first")
		last := rapid.IntRange(first, len(text)).Draw(t, "last")
		s.Do(reviewtest.Ada, review.Comment{ID: id, Text: "these", Lines: review.Lines{First: first, Last: last}})
		for range 3 {
			next := texts.Draw(t, "next")
			putUp(s, id, strings.Join(next, "\n"))
			now := s.Heading(id).PlanComments()[0]
			holds := now.Status == review.Same || now.Status == review.Moved
			if under := next[now.Lines.First-1 : now.Lines.Last]; len(under) == 0 || holds && !slices.Equal(under, text[first-1:last]) {
				t.Fatalf("it is %s, on %q", now.Status, under)
			}
		}
	})
}

func FuzzPlanReadsBack(f *testing.F) {
	f.Add("# T\n* DONE x\n#+end_src\n:END:\n,* x\n\t a **b** \n\n- why :: c\n\x1b[2J\u200b")
	f.Add("\ufeff---\r\ntitle: x\r\n---\r\n  indented")
	f.Add("---")
	f.Fuzz(func(t *testing.T, text string) {
		want, err := review.ParsePlan(text)
		if err != nil {
			return
		}
		s := reviewtest.New(t, "")
		id := putUp(s, putUp(s, "", text), "then this")
		read, err := review.Parse(s.Text(), "")
		if err != nil {
			t.Fatal(err)
		}
		if plan, _ := read.Get(id); len(read.Headings()) != 1 || !slices.Equal(plan.PlanVersions()[0], want) {
			t.Errorf("%q reads back as %q", want, plan.PlanVersions())
		}
	})
}
