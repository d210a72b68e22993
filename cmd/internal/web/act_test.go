package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/team"
	"git-ws/review/view"
	"git-ws/review/writers"
)

func TestEachAnswer(t *testing.T) {
	s := newSite(t, service.Web{})
	for _, test := range []struct {
		label string
		text  []string
		want  string
	}{
		{"Yes", nil, "yes"}, {"No", nil, "no"}, {"Twenty", nil, "Twenty"},
		{"Reply", []string{"Make it <b>7</b>"}, "Make it <b>7</b>"},
		{"What?", nil, "?"}, {"What?", []string{"limit"}, `"limit" ?`},
	} {
		id := s.write(writers.Draft{Label: "Which limit?", Options: []string{"Ten", "Twenty"}})
		taken := s.press(threadOf(id), test.label, test.text...)
		question := s.heading(id)
		if got := question.Answers()[0].Title(); got != test.want || question.State() != review.Todo || !taken.Cursor.AllDone {
			t.Errorf("%s: %q, %s, %+v", test.label, got, question.State(), taken)
		}
		s.has(taken.Said, "answered “Which limit?”", "claude is not running")
		s.lacks(taken.Said, "`", "git ws")
		s.has(string(taken.Offers), ">Start claude<")
	}
}

func TestEachButtonOnAHeading(t *testing.T) {
	s := newSite(t, service.Web{})
	question, fact := s.ask("Is ten right?", 3), s.tell("Logins are counted")
	in := func(state review.State) func(review.Heading) bool {
		return func(h review.Heading) bool { return h.State() == state }
	}
	isFirst := func(h review.Heading) bool { return s.snapshot().Headings()[0].ID() == h.ID() }
	for _, step := range []struct {
		id    review.ID
		label string
		holds func(review.Heading) bool
		want  bool
	}{
		{question, "Settle", in(review.Done), true}, {question, "Unsettle", in(review.Closing), true},
		{question, "Yes, it is done", in(review.Done), true},
		{question, "Later", in(review.Maybe), true}, {question, "Take back", in(review.Todo), true},
		{question, "A", func(h review.Heading) bool { return h.Priority() == "A" }, true},
		{question, "none", func(h review.Heading) bool { return h.Priority() == "" }, true},
		{question, "Move down", isFirst, false}, {question, "Move up", isFirst, true},
		{fact, "Mark read", review.Heading.IsRead, true}, {fact, "Mark unread", review.Heading.IsRead, false},
		{fact, "Pin", review.Heading.IsPinned, true}, {fact, "Unpin", review.Heading.IsPinned, false},
	} {
		req := s.button(threadOf(step.id), step.label)
		if step.label == "none" { // The last such button is the one under Assign.
			req.Name = action.Priority
		}
		s.expect(http.StatusOK, s.post(req))
		if step.holds(s.heading(step.id)) != step.want {
			t.Errorf("after %s:\n%s", step.label, s.heading(step.id).Org())
		}
	}
}

func TestRewordDropUndoAndGoal(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.ask("Is ten right?", 3)
	file := func() string { return string(s.snapshot().Bytes()) }
	s.press(threadOf(id), "Reword", "Is ten enough?")
	s.press(threadOf(id), "Reply", "perhaps")
	s.press(threadOf(id), "Reword", "surely") // The last such button is now the answer's.
	s.has(file(), "TODO Is ten enough?", "me: surely")
	s.press(threadOf(id), "Drop")
	s.lacks(file(), "me: surely")
	if taken := s.press(threadOf(id), "Drop"); taken.Cursor.ID != "" {
		t.Errorf("got %+v", taken)
	}
	s.lacks(file(), "Is ten enough?")
	s.press("", "Undo")
	s.press("", "Goal", "Ship it")
	s.has(file(), "Is ten enough?", "#+GOAL: Ship it")
	s.has(s.press("", "Remind").Said, "No writer is running")
}

func TestAnActOnUnseenWordsIsRefused(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.ask("Is ten right?", 3)
	var stale []action.Request
	for _, label := range []string{"Yes", "No", "What?", "Settle", "Later", "A", "Reword", "Drop"} {
		stale = append(stale, s.button(threadOf(id), label))
	}
	s.write(writers.Draft{ID: id, Label: "May I delete the table?"})
	before := s.snapshot().Commit
	for _, req := range stale {
		s.has(s.expect(http.StatusConflict, s.post(req)), "has just changed")
	}
	s.expect(http.StatusUnprocessableEntity, s.post(action.Request{Name: action.Yes, ID: id}))
	s.expect(http.StatusUnprocessableEntity, s.post(s.button(threadOf(id), "Reply")))
	if s.snapshot().Commit != before {
		t.Error("the workspace changed")
	}
}

func TestCleanTakesOnlyWhatWasAgreed(t *testing.T) {
	s := newSite(t, service.Web{})
	early, late, fact := s.ask("Early?", 3), s.ask("Late?", 3), s.tell("Unneeded")
	s.press(threadOf(early), "Settle")
	agree := func(query string) action.Request {
		var offer action.Offer
		s.check(json.Unmarshal([]byte(s.get("clean?"+query)), &offer))
		return offer.Request
	}
	s.expect(http.StatusOK, s.post(action.Request{Name: action.Clean}))
	for _, step := range []struct {
		req  action.Request
		left []review.ID
	}{{agree("facts=true"), []review.ID{early, late}}, {agree(""), []review.ID{late}}} {
		s.heading(early)
		if !slices.Contains(step.req.Agreed, fact) {
			t.Errorf("%+v leaves the fact", step.req)
		}
		s.expect(http.StatusOK, s.post(step.req))
		if got := review.IDsOf(s.snapshot().Headings()); !slices.Equal(got, step.left) {
			t.Errorf("%+v left %v, want %v", step.req, got, step.left)
		}
		if s.heading(late).State() != review.Done {
			s.press(threadOf(late), "Settle")
		}
	}
}

func TestAPulledReviewSaysWhatIsTrueOfThisClone(t *testing.T) {
	s := newSite(t, service.Web{})
	theirs := s.git.Clone()
	theirs.Git("config", "user.email", "grace@example.org")
	theirs.Write("notes.txt", "an uncommitted thought\n")
	shared, err := workspaceIn(t, theirs).Repo().Ensure("shared")
	s.check(err)
	draft := writers.Draft{Label: "Keep it?", Note: []string{"why :: it is new"}, Places: []place.Request{{File: "notes.txt", Line: 1}}}
	asked, err := writers.Named(shared, "claude").Ask(draft, "")
	s.check(err)
	s.git.Git("remote", "add", "origin", theirs.Dir)
	remote, err := team.PullRemote(s.ws.Repo(), "origin", t.Output())
	s.check(err)
	_, err = remote.Pull("shared")
	s.check(err)

	s.has(s.get("?w=shared"), "1 for you")
	thread := threadOf(asked.ID) + "&w=shared"
	s.has(s.get(thread), view.NotInCheckout)
	said := s.expect(http.StatusOK, s.postTo("act?w=shared", s.button(thread, "Yes")))
	s.has(said, action.NotPushed)
	s.lacks(said, "Start")
}

func TestAcceptWhatWasPulled(t *testing.T) {
	s := newSite(t, service.Web{})
	theirs := s.git.Clone()
	theirs.Git("config", "user.email", "grace@example.org")
	theirs.Git("fetch", "--quiet", "origin", "refs/workspaces/*:refs/workspaces/*")
	s.git.Git("remote", "add", "origin", theirs.Dir)
	teammate := workspaceIn(t, theirs)
	pull := func(acts ...review.Act) (id review.ID) {
		for _, act := range acts {
			result, err := action.Do(teammate, act, writers.InTurn)
			s.check(err)
			id = result.ID
		}
		remote, err := team.PullRemote(s.ws.Repo(), "origin", t.Output())
		s.check(err)
		pulled, err := remote.Pull("login")
		s.check(err)
		s.check(pulled[0].Err)
		return id
	}
	accepted := func() string { return string(s.snapshot().Accepted().Bytes()) }

	pull(review.SetGoal{Text: "First goal"})
	stale := s.button("", "Accept")
	id := pull(review.SetGoal{Text: "Second goal"}, review.AddRule{Rule: review.Rule{Kind: review.AllowRule, Match: "^Read"}},
		review.SetApproval{On: true}, review.Raise{Text: "Add a test"})
	s.expect(http.StatusConflict, s.post(stale))
	s.expect(http.StatusConflict, s.post(action.Request{Name: action.Accept, Goal: true, Seen: action.Seen{"other"}}))
	s.has(s.get(""), "Second goal", "allow ^Read", "from a teammate")
	s.lacks(accepted(), "Second goal", "^Read", "Add a test")
	s.has(s.get("rules"), "^Read", "not in force until you accept it", "Off: the writer", "turned on once you accept")

	s.press("", "Accept")
	s.press("", "Accept")
	s.has(s.get("rules"), "^Read", "On: the writer")
	s.lacks(s.get("rules"), "you accept")
	s.press(threadOf(id), "Accept")
	s.has(accepted(), "Second goal", "^Read", "Add a test")
	if page := s.get(""); strings.Contains(page, "teammate:") {
		t.Errorf("something still waits:\n%s", page)
	}
}
