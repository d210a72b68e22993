package writers_test

import (
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

func TestAWriterThatHasLostItsContextIsToldEverythingAgain(t *testing.T) {
	const bullet = "why :: it matters"
	s := newScene(t)
	session := s.bound("claude")
	id := must(must(session.Writer()).Ask(writers.Draft{Label: "Lock it?", Note: []string{bullet}}, "")).ID
	must(action.Execute(s.ws, action.Request{Name: action.Yes, ID: id, Seen: action.Unseen()}))
	work := func() string { return must(must(session.Writer()).Step(id, string(review.Work), "")).Text }
	if text := work(); strings.Contains(text, bullet) || !strings.Contains(text, "me: yes") {
		t.Errorf("want the answer alone:\n%s", text)
	}

	must(0, session.LoseContext())
	must(must(session.Writer()).OwedBriefing(func(string) bool { return true })) // as a hook gives it
	if text := work(); !strings.Contains(text, bullet) || !strings.Contains(text, "me: yes") {
		t.Errorf("want the whole question:\n%s", text)
	}
}
