package screen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// reading is a branch of two commits and an uncommitted file, and a screen's model of it.
type reading struct {
	*screen.Review
	t   *testing.T
	git *gittest.Repo
	ws  *workspace.Workspace
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// numbered has 100 lines, with some of them replaced.
func numbered(edits map[int]string) string {
	var text strings.Builder
	for n := 1; n <= 100; n++ {
		line, edited := edits[n]
		if !edited {
			line = fmt.Sprintf("the statement number %d", n)
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

func newReading(t *testing.T) *reading {
	t.Helper()
	git := gittest.New(t)
	git.Write("a.go", numbered(nil))
	git.Write("b.go", numbered(nil))
	git.Commit("Start")
	git.Git("switch", "-qc", "work")
	git.Write("a.go", numbered(map[int]string{10: "the first needle here", 50: "the second needle here"}))
	git.Commit("Needles\n\nWhy they are there.")
	git.Write("b.go", numbered(map[int]string{5: "  the statement number 5"}))
	git.Write("go.sum", "a needle in a lock file\n")
	git.Commit("Indent")
	git.Write("new.go", "new\n")
	repo := sure(workspace.Open(git.Dir))
	t.Cleanup(func() { sure(0, repo.Close()) })
	r := &reading{t: t, git: git, ws: sure(repo.Create("work", workspace.Start{}))}
	sure(action.Execute(r.ws, action.Request{Name: action.Review}))
	r.Review = sure(screen.OpenReview(repo, r.ws, r.snapshot(), screen.ReviewQuery{Query: code.Query{Review: true}}))
	return r
}

func (r *reading) snapshot() *workspace.Snapshot { return sure(r.ws.Read()) }

func (r *reading) reload(query screen.ReviewQuery) {
	r.Review = sure(r.Reload(r.ws, r.snapshot(), query))
}

func (r *reading) file(i int) screen.ReviewFile { return sure(r.Read(i, i+1))[0] }

func (r *reading) text(at screen.Position) string {
	if at.Hunk == screen.AtFile {
		return r.Files[at.File].Path
	}
	return r.file(at.File).Hunks[at.Hunk].Lines[at.Line].Text
}

func (r *reading) is(got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("got %v, want %v", got, want)
	}
}

func (r *reading) paths() (paths []string) {
	for _, file := range r.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func (r *reading) raise(at place.Request) review.ID {
	return sure(action.Execute(r.ws, action.Request{Name: action.Raise, Text: "Look", At: []place.Request{at}, Revspec: "main..."})).ID
}

func TestReviewListsFoldsAndIgnoresSpace(t *testing.T) {
	r := newReading(t)
	r.is(r.paths(), "[a.go b.go go.sum new.go]")
	r.is(r.Files[3].New, r.git.Git("hash-object", "new.go"))
	r.is(r.file(3).New, r.Files[3].New)
	r.is(r.file(2).WhyNoLines(), "A generated file, folded.")
	r.Unfold(2, true)
	r.is(len(r.file(1).Hunks), 1)

	query := r.ReviewQuery
	query.IgnoreSpace = true
	r.reload(query)
	r.is(r.file(1).WhyNoLines(), "Only white space changed.")
	r.is(len(r.file(2).Hunks), 1)
	list := sure(r.List(r.ws, r.snapshot()))
	r.is(list.Progress(), "0 of 4 files viewed, +5 -3")
	r.is(list.Filter(screen.NewSearch("NEW"))[0].Index, 3)
}

func TestReviewStepsThroughCommits(t *testing.T) {
	r := newReading(t)
	r.reload(r.ReviewQuery)
	for _, want := range []string{"Needles [a.go]", "Indent [b.go go.sum]", "Uncommitted [new.go]"} {
		r.reload(r.StepBy(1))
		r.is(fmt.Sprint(r.Step.Subject, " ", r.paths()), want)
	}
	r.is(r.StepBy(1).Commit, "")
	r.is(r.Steps[0].Body, "Why they are there.")

	r.reload(r.StepBy(-1))
	r.git.Git("add", "new.go")
	r.git.Git("commit", "--amend", "--no-edit")
	r.reload(r.ReviewQuery)
	r.is(fmt.Sprint(r.Step.Subject, " ", r.paths()), "Indent [b.go go.sum new.go]")
}

func TestReviewSearchesAndWidens(t *testing.T) {
	r := newReading(t)
	var found []string
	var match screen.Match
	for _, by := range []int{1, 1, 1, 1, -1, -1} {
		match = sure(r.Find(screen.NewSearch("needle"), match.Position, by))
		found = append(found, fmt.Sprintf("%d/%d %s", match.Number, match.Count, strings.Fields(r.text(match.Position))[1]))
	}
	r.is(found, "[1/3 first 2/3 second 3/3 needle 1/3 first 3/3 needle 2/3 second]")

	at := sure(r.Widen(match.Position))
	r.is(r.text(at), "the second needle here")
	r.is(r.file(0).Hunks[0].Header+r.file(0).Hunks[1].Header, "@@ -7,7 +7,7 @@@@ -27,47 +27,47 @@")
	at = sure(r.Widen(at))
	r.is(len(r.file(0).Hunks), 1)
	r.is(r.text(at), "the second needle here")
}

func TestReviewKeepsThePosition(t *testing.T) {
	r := newReading(t)
	at := sure(r.Find(screen.NewSearch("second"), screen.Position{}, 1)).Position
	sure(0, screen.SaveBookmark(r.ws, r.ReviewQuery, r.Bookmark(at)))
	for _, line := range []string{"the second needle here", "edited"} {
		r.git.Write("0.go", "a file before it\n")
		r.git.Write("a.go", numbered(map[int]string{1: "more\nlines\nabove", 30: "a new hunk", 50: line}))
		before := r.Review
		r.reload(r.ReviewQuery)
		at = sure(r.Locate(before.Bookmark(at)))
		r.is(r.text(at), line)
		r.is(sure(r.Locate(sure(screen.LastBookmark(r.ws, r.ReviewQuery)))), at)
	}
	r.git.Write("a.go", numbered(nil))
	before := r.Review
	r.reload(r.ReviewQuery)
	r.is(r.text(sure(r.Locate(before.Bookmark(at)))), "b.go")
}

func TestWorkLeavesOutThreadsThatAreElsewhereInItsFile(t *testing.T) {
	r := newReading(t)
	own := r.raise(place.Request{File: "a.go", Line: 10})
	r.raise(place.Request{File: "a.go", Line: 50})
	writer := writers.Named(r.ws, "claude")
	sure(writer.Step(own, "work", ""))
	r.git.Write("a.go", numbered(map[int]string{10: "the first needle here", 11: "the work", 50: "the second needle here"}))
	sure(writer.Step(own, "put-down", ""))
	r.reload(screen.ReviewQuery{Query: code.Query{Heading: own, Scope: code.WorkDone}})
	threads := sure(r.Threads(r.snapshot(), 0))
	r.is(len(threads), 1)
	r.is(r.text(threads[0].Under), "the first needle here")
}

func TestReviewPutsThreadsUnderTheirLines(t *testing.T) {
	r := newReading(t)
	inRange := r.raise(place.Request{File: "a.go", Line: 49, EndLine: 51})
	twin := r.raise(place.Request{File: "a.go", Line: 51})
	outside := r.raise(place.Request{File: "a.go", Line: 80})
	outdated := r.raise(place.Request{File: "new.go", Line: 1})
	r.git.Write("new.go", "")
	r.git.Write("a.go", "above\n"+r.git.Read("a.go"))
	r.reload(r.ReviewQuery)

	want := []string{
		fmt.Sprint(outside, " a.go false"), fmt.Sprint(inRange, " the statement number 51 false"),
		fmt.Sprint(twin, " the statement number 51 false"), fmt.Sprint(outdated, " new.go true"),
	}
	for _, by := range []int{1, -1} {
		var got []string
		thread := screen.DiffThread{Under: screen.Position{Hunk: screen.AtFile}}
		for range want {
			var err error
			if thread, _, err = r.NextThread(r.snapshot(), thread, by); err != nil {
				t.Fatal(err)
			}
			got = append(got, fmt.Sprint(thread.Heading, " ", r.text(thread.Under), " ", thread.Outdated))
		}
		r.is(got, want)
		slices.Reverse(want)
	}
	r.is(sure(r.List(r.ws, r.snapshot()))[0].Threads, 3)
}

func TestTheWatchHearsOfABranchThatMoves(t *testing.T) {
	r := newReading(t)
	watch := sure(code.NewWatch(r.ws.Repo()))
	sure(watch.Start())
	r.git.Git("branch", "-f", "main", "HEAD^")
	sure(watch.Next())
	sure(0, watch.Close())
	r.reload(r.ReviewQuery)
	r.is(r.paths(), "[b.go go.sum new.go]")
	_, err := watch.Next()
	r.is(err, code.ErrWatchClosed)
}

// BenchmarkFirstHunk opens a change of 600 files and 32,000 lines, and reads its first file.
func BenchmarkFirstHunk(b *testing.B) {
	git := gittest.New(b)
	write := func(edits map[int]string) {
		for n := range 600 {
			git.Write(fmt.Sprintf("part%d/file%d.go", n/20, n), fmt.Sprintln(n)+numbered(edits))
		}
	}
	write(nil)
	git.Commit("Start")
	git.Git("switch", "-qc", "work")
	edits := map[int]string{}
	for n := range 27 {
		edits[n+30] = fmt.Sprint("edited ", n)
	}
	write(edits)
	repo := sure(workspace.Open(git.Dir))
	open := func(b *testing.B) {
		for b.Loop() {
			sure(sure(screen.OpenReview(repo, nil, nil, screen.ReviewQuery{Query: code.Query{Review: true}})).Read(0, 1))
		}
	}
	b.Run("uncommitted", open)
	git.Commit("Edit")
	b.Run("committed", open)
	b.Run("git-diff", func(b *testing.B) {
		for b.Loop() {
			git.Git("diff", "main")
		}
	})
	sure(0, repo.Close())
}
