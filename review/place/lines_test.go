package place_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/place"
)

// A line of real code is rewritten and traced. The file is then edited elsewhere, and the traced version is nowhere to be had.
func TestATraceFindsItsOwnLinesOrNone(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	source, err := os.ReadFile("rename.go")
	must(err)
	const path, rounds = "code.go", 100
	repo := gittest.New(t)
	repo.Write(path, string(source))
	repo.Commit("Start")
	git, err := gitstore.Open(repo.Dir)
	must(err)
	defer func() { must(git.Close()) }()
	finder, original := place.New(git, t.TempDir()), strings.Split(string(source), "\n")

	random, missed := rand.New(rand.NewPCG(1, 2)), 0
	fresh := func(count int) (lines []string) {
		for range count {
			lines = append(lines, fmt.Sprintf("\tcall%x(%x)", random.Uint64(), random.Uint32()))
		}
		return lines
	}
	for range rounds {
		line, count := 1+random.IntN(len(original)), 1+random.IntN(4)
		if len(strings.TrimSpace(original[line-1])) < 2 {
			continue
		}
		lines := slices.Replace(slices.Clone(original), line-1, line, fresh(count)...)
		repo.Write(path, strings.Join(lines, "\n"))
		asked, want := review.Place{Path: path, Line: line, Blob: review.Hash(git.HashBlob(source))}, review.Lines{First: line, Last: line + count - 1}
		rewritten, _, err := finder.Follower().LinesOf(asked, "", path, place.Rewritten)
		must(err)
		if rewritten != want {
			t.Fatalf("line %d became %v, and was found at %v", line, want, rewritten)
		}
		if recognised, _, err := finder.Follower().LinesOf(asked, "", path, place.Recognised); err != nil || recognised != (review.Lines{}) {
			t.Fatalf("line %d is gone, and was recognised at %v (%v)", line, recognised, err)
		}
		trace, _, err := finder.Follower().Trace(path, rewritten)
		must(err)

		for range 5 {
			at, added := random.IntN(len(lines)), fresh(1+random.IntN(5))
			if at < want.First {
				want = review.Lines{First: want.First + len(added), Last: want.Last + len(added)}
			} else if at < want.Last {
				continue
			}
			lines = slices.Insert(lines, at, added...)
		}
		repo.Write(path, strings.Join(lines, "\n"))
		found, err := finder.Follower().LinesOfTrace(trace, path, place.Recognised)
		must(err)
		if found == (review.Lines{}) {
			missed++
		} else if found != want {
			t.Fatalf("the trace of line %d is at %v, and was found at %v", line, want, found)
		}
	}
	if missed > rounds/50 {
		t.Errorf("%d traces were not found", missed)
	}
}
