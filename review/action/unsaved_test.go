package action_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/quoted"
)

func (p project) raiseIn(content *string, revspec string, at place.Request) review.Heading {
	receipt := must(action.Execute(p.ws, action.Request{Name: action.Raise, Text: "Why?", At: []place.Request{at}, Content: content, Revspec: revspec}))
	return must(must(p.ws.Read()).Find(receipt.ID))
}

func wantPlaced(t *testing.T, open *code.OpenPlaces, path string, content *string, want string) {
	t.Helper()
	var got []string
	for _, placed := range must(open.In(path, content)) {
		got = append(got, fmt.Sprintf("%d-%d %s", placed.Lines.First, placed.Lines.Last, placed.Now.Status))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("%s has %q, want %q", path, got, want)
	}
}

func (p project) openPlaces() *code.OpenPlaces {
	return code.OpenPlacesIn(p.ws.Repo(), must(p.ws.Read()))
}

func TestOpenHeadingsFollowUnsavedEdits(t *testing.T) {
	p := newProject(t)
	p.raiseIn(nil, "", place.Request{File: "a.go", Line: 20, EndLine: 21})
	p.raiseIn(nil, "", place.Request{File: "a.go"})
	settled := p.raiseIn(nil, "", place.Request{File: "a.go", Line: 3})
	must(action.Execute(p.ws, action.Request{Name: action.Settle, ID: settled.ID(), Seen: action.Unseen()}))
	open, text := p.openPlaces(), numbered(1, 40)

	wantPlaced(t, open, "a.go", nil, "0-0 same, 20-21 same")
	wantPlaced(t, open, "a.go", new("one\ntwo\n"+text), "0-0 changed, 22-23 moved")
	wantPlaced(t, open, "a.go", new(strings.ReplaceAll("one\n"+text, "\n", "\r\n")), "0-0 changed, 21-22 moved")
	wantPlaced(t, open, "a.go", new(strings.Replace(text, "line 20", "line 20 and more", 1)), "0-0 changed, 20-21 changed")
	wantPlaced(t, open, "a.go", new(""), "0-0 changed, 1-1 gone")
	wantPlaced(t, open, "a.go", nil, "0-0 same, 20-21 same")
	wantPlaced(t, open, "other.go", &text, "")

	must(0, os.Rename(filepath.Join(p.Dir, "a.go"), filepath.Join(p.Dir, "b.go")))
	wantPlaced(t, open, "b.go", new("one\n"+text), "0-0 moved, 21-22 moved")
	wantPlaced(t, open, "a.go", nil, "")
}

func TestASubjectFromABufferQuotesWhatWasSeenAndIsUncommitted(t *testing.T) {
	for _, revspec := range []string{"", "HEAD"} {
		p := newProject(t)
		p.Write("a.go", numbered(1, 41))
		content := numbered(1, 9) + "never saved\n" + numbered(10, 41)
		subject := p.raiseIn(&content, revspec, place.Request{File: "a.go", Line: 10})
		if at := subject.Body().Places[0]; !slices.Equal(at.Quote, []string{"never saved"}) || !slices.Contains(at.Excerpt.Lines, "never saved") {
			t.Errorf("against %q the place is %+v", revspec, at)
		}
		wantPlaced(t, p.openPlaces(), "a.go", new("one\n"+content), "11-11 moved")

		var set quoted.Set
		must(0, set.Add(quoted.Source{Workspace: must(p.ws.Read()).Workspace}))
		git := p.ws.Repo().Git()
		left := must(set.Uncommitted(git, []gitstore.Hash{must(git.Head())}, func(quoted.Quote) bool { return false }))
		if !slices.Equal(left, []quoted.Quote{quoted.Line("a.go", "never saved")}) {
			t.Errorf("a push would ask about %v", left)
		}
	}
}

func TestABufferOfANewOrAnIgnoredFile(t *testing.T) {
	p := newProject(t)
	p.Write(".gitignore", ".env\n")
	if at := p.raiseIn(new("fresh\n"), "", place.Request{File: "new.go", Line: 1}).Body().Places[0]; !slices.Equal(at.Quote, []string{"fresh"}) {
		t.Errorf("the place in a file that was never saved is %+v", at)
	}
	if org := p.raiseIn(new("KEY=hunter2\n"), "", place.Request{File: ".env", Line: 1}).Org(); strings.Contains(org, "hunter2") {
		t.Errorf("an ignored file is quoted:\n%s", org)
	}
}

func TestContentThatFitsNoPlaceIsRefused(t *testing.T) {
	p := newProject(t)
	for want, request := range map[string]action.Request{
		"give it with at":     {},
		"only that file":      {At: []place.Request{{File: "a.go"}, {File: "b.go"}}},
		"there is no line 2":  {At: []place.Request{{File: "a.go", Line: 2}}},
		"is the new side":     {At: []place.Request{{File: "a.go", Line: 1, Side: review.OldSide}}, Revspec: "HEAD"},
		"differs from commit": {At: []place.Request{{File: "a.go", Line: 1}}, Revspec: "HEAD..HEAD"},
	} {
		request.Name, request.Text, request.Content = action.Raise, "Why?", new("one\n")
		if _, err := action.Execute(p.ws, request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
