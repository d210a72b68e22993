package workspace

import (
	"os"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/reviewtest"
)

func TestOnlyCopiesThatNoWorkspaceNamesAreSwept(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	git := gittest.New(t)
	git.Commit("Start")
	repo, err := Open(git.Dir)
	check(err)
	t.Cleanup(func() { check(repo.Close()) })
	for _, name := range []Name{"live", "deleted", "lost"} {
		ws, err := repo.Ensure(name)
		check(err)
		git.Write(string(name), string(name))
		pinned, err := repo.places.Pin(review.Change{}, []place.Request{{File: string(name), Line: 1}})
		check(err)
		raise := review.Raise{Text: "Look", Anchors: review.Anchors{Found: pinned.Anchors, Head: pinned.Head}}
		_, err = ws.Commit(Write{Act: raise, By: reviewtest.Ada, Pinned: pinned})
		check(err)
		if name == "deleted" {
			check(ws.Delete(noSessions{}))
		}
	}
	git.Git("update-ref", "-d", "refs/workspaces/lost")

	start := time.Now().Add(2 * sweepInterval)
	for _, step := range []struct {
		after    time.Duration
		lostKept bool
	}{{0, true}, {sweepGrace / 2, true}, {sweepGrace, false}} {
		check(repo.sweep(start.Add(step.after)))
		for name, want := range map[string]bool{"live": true, "deleted": true, "lost": step.lostKept} {
			if _, err := os.Stat(repo.state.Path("originals/" + git.Git("hash-object", name))); (err == nil) != want {
				t.Errorf("after %s the copy of %s is kept: %t, want %t", step.after, name, err == nil, want)
			}
		}
	}
}

type noSessions struct{}

func (noSessions) Pause(move func() error) error { return move() }
func (noSessions) Redirect(Name) error           { return nil }

func TestTheCopiesOfWorkAreSweptOnceItsQuestionIsGone(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	git := gittest.New(t)
	git.Commit("Start")
	repo, err := Open(git.Dir)
	check(err)
	t.Cleanup(func() { check(repo.Close()) })
	ws, err := repo.Ensure("login")
	check(err)
	do := func(by review.Actor, act review.Act) review.ID {
		t.Helper()
		committed, err := ws.Commit(Write{Act: act, By: by, Record: &review.Record{}})
		check(err)
		return committed.ID
	}
	now := time.Now()
	wantKept := func(name string, want bool) {
		t.Helper()
		for range 2 {
			now = now.Add(sweepGrace + sweepInterval)
			check(repo.sweep(now))
		}
		if _, err := os.Stat(repo.state.Path("originals/" + git.Git("hash-object", name))); (err == nil) != want {
			t.Errorf("the copy of %s is kept: %t, want %t", name, err == nil, want)
		}
	}
	writer := review.Actor{Person: reviewtest.Ada.Person, Writer: "claude"}
	id := do(reviewtest.Ada, review.Raise{Text: "Work"})
	git.Write("before", "before")
	do(writer, review.TakeStep{ID: id, Step: review.Work})
	wantKept("before", true)
	git.Write("during", "during")
	do(writer, review.TakeStep{ID: id, Step: review.PutDown})
	wantKept("before", false)
	wantKept("during", true)
	do(reviewtest.Ada, review.Drop{IDs: []review.ID{id}})
	wantKept("during", false)
}
