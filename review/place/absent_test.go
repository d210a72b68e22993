package place

import (
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/view"
)

func (p project) wantDrift(place review.Place, origin, want string) {
	p.tb.Helper()
	for range 2 { // The second answer is from the cache.
		settle()
		now, err := p.Follower().Follow(place, review.Hash(origin))
		must(p.tb, err)
		if got := view.Drift(place, now); got != want || isFound(now) != (want == "") {
			p.tb.Errorf("%s is %s and reads %q, want %q", place, now.Status, got, want)
		}
	}
}

func TestCodeThatNeverWasInACheckoutIsNotCalledGone(t *testing.T) {
	author := newProject(t)
	author.Write("a.go", numbered(1, 20))
	author.Write("doomed.go", numbered(101, 120))
	start := author.Commit("Start")
	teammate := open(t, author.Clone("--no-local"))
	doomed := author.pin("", Request{File: "doomed.go", Line: 5}).Place

	author.Write("notes.txt", "an untracked thought\n")
	untracked := author.pin("", Request{File: "notes.txt", Line: 1}).Place
	author.Remove("notes.txt")
	author.wantDrift(untracked, start, "gone")
	teammate.wantDrift(untracked, start, "not in this checkout: it was uncommitted, and has not been pushed")

	author.Git("switch", "--create", "topic")
	author.Write("new.go", "func brandNew() {}\n")
	author.Write("a.go", strings.Replace(numbered(1, 20), "line 9\n", "line 9, edited\n", 1))
	tip := author.Commit("Topic")
	added := author.pin("main..topic", Request{File: "new.go", Line: 1}).Place
	edited := author.pin("main..topic", Request{File: "a.go", Line: 9}).Place
	wantBoth := func(want string) {
		t.Helper()
		teammate.wantDrift(added, tip, want)
		teammate.wantDrift(edited, tip, want)
	}
	wantBoth("not in this checkout: commit " + tip[:7] + " is not pushed, or not fetched")
	teammate.Git("fetch")
	wantBoth("not in this checkout: commit " + tip[:7] + " is on another branch")
	teammate.Git("switch", "topic")
	wantBoth("")

	// Amended away, while the remote's copy of this branch still has it.
	teammate.Remove("new.go")
	teammate.Git("commit", "--all", "--amend", "--no-edit")
	teammate.wantDrift(added, tip, "gone")

	teammate.Remove("doomed.go")
	teammate.Commit("Delete a file")
	teammate.wantDrift(doomed, start, "gone")
	doomed.Blob = review.Hash(strings.Repeat("1", 40))
	teammate.wantDrift(doomed, strings.Repeat("2", 40), "gone")
}
