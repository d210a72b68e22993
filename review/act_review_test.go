package review_test

import (
	"strings"
	"testing"

	"git-ws/review"
)

// FuzzReview checks that a revspec reads back as it was chosen, and is no setting that would wait to be accepted.
func FuzzReview(f *testing.F) {
	for _, revspec := range []string{"main...", "--staged HEAD~2", "HEAD^{/fix :tip of :branch x}", "#+GOAL: x"} {
		f.Add(revspec)
	}
	f.Fuzz(func(t *testing.T, revspec string) {
		if revspec == "" || revspec != strings.TrimSpace(revspec) {
			return
		}
		ws, err := review.Import("name", "", "")
		if err != nil {
			t.Fatal(err)
		}
		chosen := review.Change{Revspec: revspec, Base: "a1", Tip: "b2", Branch: "login", Owner: "ada@example.org"}
		outcome, err := review.Apply(ws, review.SetReview{Change: chosen}, review.Env{})
		if err != nil {
			return
		}
		again, err := review.Parse(string(outcome.Workspace.Bytes()), "")
		if err != nil || again.Review() != chosen || again.PolicyDigest() != ws.PolicyDigest() {
			t.Errorf("it reads back as %+v, %v", again.Review(), err)
		}
	})
}
