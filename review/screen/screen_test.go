package screen_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/reviewtest"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, org string) *workspace.Workspace {
	t.Helper()
	repo := must(workspace.Open(gittest.New(t).Dir))
	t.Cleanup(func() { must(0, repo.Close()) })
	return must(repo.Create("login", workspace.Start{Org: org}))
}

func TestTheCursorAfterAnAct(t *testing.T) {
	scene := reviewtest.New(t, "")
	one, two, three := scene.Ask("One?"), scene.Ask("Two?"), scene.Ask("Three?")
	ws := open(t, scene.Text())
	at := screen.Cursor{ID: two}
	do := func(name action.Name) action.Receipt {
		receipt := must(action.Execute(ws, action.Request{Name: name, ID: at.ID, Text: "words", Seen: action.Unseen()}))
		at = at.After(receipt)
		return receipt
	}
	for _, step := range []struct {
		name action.Name
		want screen.Cursor
	}{
		{action.Later, screen.Cursor{ID: three}},
		{action.Yes, screen.Cursor{ID: one}},
		{action.Undo, screen.Cursor{ID: three}},
		{action.Drop, screen.Cursor{ID: one}},
		{action.No, screen.Cursor{AllDone: true}},
	} {
		if do(step.name); at != step.want {
			t.Fatalf("after %s the cursor is %+v, want %+v", step.name, at, step.want)
		}
	}
	if at.Changed(must(ws.Read()).Workspace) != at || at.Changed(scene.Workspace).ID != one {
		t.Error("only a question that waits may take the place of all done")
	}
	if raised := do(action.Raise); at.ID != raised.ID {
		t.Errorf("after a raise the cursor is %+v", at)
	}
}

func TestSightLagsByTheReactionTime(t *testing.T) {
	now, scene := time.Unix(1, 0), reviewtest.New(t, "")
	sight := screen.Sight{Clock: screen.Clock{Now: func() time.Time { return now }, Reaction: time.Second}}
	old := scene.Ask("Old?")
	sight.Show(scene.Workspace)
	isSeen := func(id review.ID) bool { return scene.CheckSeen(id, sight.Versions()(id)) == nil }

	fresh := scene.Ask("Fresh?")
	scene.Do(reviewtest.Ada, review.Reword{ID: old, Text: "Reworded?"})
	sight.Show(scene.Workspace)
	own := scene.Raise("Mine")
	sight.Show(scene.Workspace, own)
	if isSeen(old) || isSeen(fresh) || !isSeen(own) {
		t.Errorf("at once, seen are: old %t, fresh %t, own %t", isSeen(old), isSeen(fresh), isSeen(own))
	}
	if now = now.Add(time.Second); !isSeen(old) || !isSeen(fresh) {
		t.Error("they are still unseen after the reaction time")
	}
}

func TestSearch(t *testing.T) {
	heading := reviewtest.New(t, "* REFINE Guard the `map` with a mutex?\n- [[file:store/cache.go::3][cache.go:3]]\n").Headings()[0]
	for text, want := range map[string]bool{"cache.go": true, "MUTEX map": true, "the map with": true, "`mutex`": true, "map lock": false, "(": false} {
		if screen.NewSearch(text).Finds(heading) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestTwoScreensLoseNoDraft(t *testing.T) {
	drafts := screen.DraftsOf(open(t, ""))
	subject := action.Request{Name: action.Raise, Code: &code.Selection{Source: code.Source{Path: "a.go"}, Lines: []code.Line{{New: 3, Text: "x"}}}}
	one, other := must(drafts.For(subject)), must(drafts.For(subject))
	one.Request.Text, other.Request.Text = "from one", "from the other"
	one.Key, other.Key = must(drafts.Keep(one, "")), must(drafts.Keep(other, ""))
	texts := func() (texts []string) {
		for _, draft := range must(drafts.All()) {
			texts = append(texts, draft.Request.Text+" at "+draft.Request.Code.String())
		}
		return texts
	}
	if got := texts(); !slices.Equal(got, []string{"from one at a.go:3", "from the other at a.go:3"}) {
		t.Errorf("kept: %q", got)
	}

	one.Request.Text = ""
	must(drafts.Keep(one, "from one"))
	if got := must(drafts.For(subject)).Request.Text; got != "from the other" {
		t.Errorf("once one is sent, the next is %q", got)
	}
	if got := must(drafts.For(action.Request{Name: action.Raise})).Request.Text; got != "" {
		t.Errorf("a subject on no code starts with %q", got)
	}
}

func TestADraftKnowsWhenItsHeadingHasChanged(t *testing.T) {
	scene := reviewtest.New(t, "")
	id := scene.Ask("Old?")
	draft := screen.Draft{Request: action.Request{Name: action.Reword, ID: id}.SeenAs(scene.VersionOf)}
	before := draft.IsStale(scene.Workspace)
	scene.Do(reviewtest.Ada, review.Reword{ID: id, Text: "New?"})
	if before || !draft.IsStale(scene.Workspace) {
		t.Errorf("stale before the change: %t; after: %t", before, draft.IsStale(scene.Workspace))
	}
}

func TestADraftFarOverTheLimitIsPutAsideUnread(t *testing.T) {
	repo := must(workspace.Open(gittest.New(t).Dir))
	t.Cleanup(func() { must(0, repo.Close()) })
	drafts, long := screen.DraftsOf(must(repo.Ensure("login"))), strings.Repeat("x", 3<<20)
	file := must(drafts.TextFile("subject"))
	must(0, os.WriteFile(file, []byte(long), 0o600))
	aside := file + ".too-long"
	if draft, err := drafts.Get("subject"); draft.Request.Text != "" || err == nil || !strings.Contains(err.Error(), aside) {
		t.Fatalf("got %d bytes, %v", len(draft.Request.Text), err)
	}
	if string(must(os.ReadFile(aside))) != long {
		t.Fatal("the text was lost")
	}
}
