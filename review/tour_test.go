package review_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func tourOf(label string, paths ...string) review.SetTour {
	act := review.SetTour{Label: label}
	for _, path := range paths {
		act.Stops = append(act.Stops, review.Stop{Label: "See " + path, Risk: "it :: breaks ]]"})
		act.Anchors.Found = append(act.Anchors.Found, review.Anchor{Place: review.Place{Path: path, Line: 1}})
	}
	return act
}

func tourIDs(ws *review.Workspace) []review.ID { return review.IDsOf(ws.Where(review.Heading.IsTour)) }

func TestTheTourIsFirstInTheWalkUntilItIsRead(t *testing.T) {
	s := reviewtest.New(t, "#+WORKSPACE: t\n")
	question := s.Ask("Keep it?")
	tour := s.Do(reviewtest.Claude, tourOf("Read this", "a.go")).ID
	wantWalk := func(want ...review.ID) {
		t.Helper()
		if got := review.IDsOf(s.Walk()); !slices.Equal(got, want) {
			t.Fatalf("the walk is %v, not %v", got, want)
		}
	}
	wantWalk(tour, question)
	if first := s.Headings()[0].ID(); first != tour {
		t.Errorf("%s is above the tour", first)
	}
	version := s.Heading(tour).Version()
	s.Do(reviewtest.Ada, review.MarkRead{IDs: []review.ID{tour}})
	s.Do(reviewtest.Claude, tourOf("Read this", "a.go"))
	wantWalk(question)
	if s.Heading(tour).Version() != version || !s.Sweep(false).IsEmpty() {
		t.Error("reading the tour changed its version, or lets clean take it")
	}

	s.Do(reviewtest.Claude, tourOf("Read this", "b.go", "a.go"))
	wantWalk(tour, question)
	want := review.Stop{Number: 1, Label: "See b.go", Risk: "it :: breaks ]]"}
	if got := review.StopAt(0, s.Heading(tour).Body().Places[0]); got != want || s.Heading(tour).Version() == version {
		t.Errorf("the first stop is %+v, or the version has not changed", got)
	}
	s.Refuse(reviewtest.Ada, tourOf("Mine", "a.go"), review.WritersMove)
}

func TestTwoToursMergeIntoOneAndAFact(t *testing.T) {
	base := reviewtest.New(t, "#+WORKSPACE: t\n")
	a, b := base.Clone(100), base.Clone(200)
	a.Do(reviewtest.Claude, tourOf("From the handler", "a.go"))
	b.Do(reviewtest.Claude, tourOf("From the store", "b.go"))
	merged := review.Merge(base.Workspace, a.Fork(), b.Fork())
	text := string(merged.Bytes())
	if text != string(review.Merge(base.Workspace, b.Fork(), a.Fork()).Bytes()) {
		t.Error("the order of the sides matters")
	}
	facts := merged.Where(review.Heading.IsFact)
	if len(tourIDs(merged.Workspace)) != 1 || len(facts) != 1 || !strings.HasPrefix(facts[0].Title(), "Earlier tour: From the") {
		t.Fatalf("want one tour and one fact in:\n%s", text)
	}
	for _, words := range []string{"From the handler", "From the store", "See a.go", "See b.go"} {
		if !strings.Contains(text, words) {
			t.Errorf("%q is lost from:\n%s", words, text)
		}
	}
}

func TestATourStaysWhenEachSideGaveUpAnother(t *testing.T) {
	file := func(kinds ...string) review.Fork {
		text := "#+WORKSPACE: t\n"
		for i, id := range []string{"aaaaaaaa", "bbbbbbbb"} {
			text += "* Tour " + id + "\n:PROPERTIES:\n:ID: " + id + "\n" + kinds[i] + ":END:\n"
		}
		return reviewtest.New(t, text).Fork()
	}
	const tour = ":WS_KIND: tour\n"
	merged := review.Merge(file(tour, tour).Workspace, file(tour, ""), file("", tour))
	if got := tourIDs(merged.Workspace); !slices.Equal(got, []review.ID{"bbbbbbbb"}) {
		t.Errorf("the tours are %v in:\n%s", got, merged.Bytes())
	}
}

func TestAWritersTourReplacesAPulledOneFromAClockThatIsAhead(t *testing.T) {
	s := reviewtest.New(t, "#+WORKSPACE: t\n* Their way\n:PROPERTIES:\n:ID: aaaaaaaa\n:WS_KIND: tour\n:AT: 2999-01-01T00:00:00Z\n:END:\n")
	s.Workspace = s.Pulled(nil, reviewtest.Ada.Person.Email)
	own := s.Do(reviewtest.Claude, tourOf("Our way", "a.go")).ID
	seen := s.Accepted().Headings()
	if !slices.Equal(tourIDs(s.Workspace), []review.ID{own}) || len(seen) != 1 || seen[0].Title() != "Our way" || !s.Heading("aaaaaaaa").IsFact() {
		t.Errorf("the writer sees %v of:\n%s", review.IDsOf(seen), s.Text())
	}
}
