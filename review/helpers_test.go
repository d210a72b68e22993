package review_test

import (
	"reflect"
	"strings"

	"pgregory.net/rapid"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

var (
	ada, claude, codex, bosClaude = reviewtest.Ada, reviewtest.Claude, reviewtest.Codex, reviewtest.BosClaude
	words                         = reviewtest.Words
)

func fresh(t rapid.TB) *reviewtest.Scene { return reviewtest.New(t, "") }

func ids(ids ...review.ID) []review.ID { return ids }

func idsOf(headings []review.Heading) (ids []review.ID) {
	for _, heading := range headings {
		ids = append(ids, heading.ID())
	}
	return ids
}

func equal[T any](t rapid.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

func contains(t rapid.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

// said is a heading's title and lines, as one text.
func said(heading review.Heading) string {
	return strings.Join(append([]string{heading.Title()}, heading.Body().Texts()...), "\n")
}

// dialogue gives the titles of a question's entries, with a writer's marked by "> ".
func dialogue(question review.Heading) (titles []string) {
	for _, entry := range question.Entries() {
		if entry.Kind() == review.AnswerKind {
			titles = append(titles, entry.Title())
		} else {
			titles = append(titles, "> "+entry.Title())
		}
	}
	return titles
}

func at(places ...review.Place) (anchors review.Anchors) {
	for _, place := range places {
		anchors.Found = append(anchors.Found, review.Anchor{Place: place, Lines: place.Quote})
	}
	return anchors
}
