package code_test

import (
	"errors"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// must keeps a test to its point; a panic fails it with the line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, git *gittest.Repo) *workspace.Workspace {
	t.Helper()
	repo := must(workspace.Open(git.Dir))
	t.Cleanup(func() {
		if err := repo.Close(); err != nil {
			t.Error(err)
		}
	})
	return must(repo.Ensure("login"))
}

func TestSinceComparesWithTheFileAsItWasAskedAbout(t *testing.T) {
	git := gittest.New(t)
	git.Write("a.go", "one\ntwo\nthree\n")
	git.Commit("Start")
	git.Write("a.go", "one\nuncommitted\nthree\n")
	ws := open(t, git)
	raised := must(action.Execute(ws, action.Request{Name: action.Raise, Text: "Look", At: []place.Request{{File: "a.go", Line: 2}}}))
	heading := must(raised.After.Find(raised.ID))
	changes := func() string {
		var lines []string
		for _, file := range must(code.Since(ws.Repo(), heading)) {
			lines = append(lines, string(file.Status))
			for _, line := range file.Hunks[0].Lines {
				if line.Mark != view.Kept {
					lines = append(lines, string(line.Mark)+line.Text)
				}
			}
		}
		return strings.Join(lines, " ")
	}

	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { git.Commit("As it was") }, ""},
		{func() { git.Write("a.go", "one\nfixed\nthree\n") }, "modified -uncommitted +fixed"},
		{func() { git.Remove("a.go") }, "deleted -one -uncommitted -three"},
	} {
		if step.do(); changes() != step.want {
			t.Errorf("got %q, want %q", changes(), step.want)
		}
	}
}

func TestAPictureComesBackWithItsHeading(t *testing.T) {
	const picture = "\x89PNG\r\n\x1a\n\x00 not much of one"
	git := gittest.New(t)
	git.Write("shot.png", picture)
	git.Commit("Start")
	ws := open(t, git)
	raised := must(action.Execute(ws, action.Request{Name: action.Raise, Text: "Look", At: []place.Request{{File: "shot.png"}}}))
	shown := must(raised.After.Find(raised.ID)).Body().Places[0]

	undone := must(action.Execute(ws, action.Request{Name: action.Undo}))
	if _, err := code.Picture(ws.Repo(), must(ws.Read()), shown); !errors.Is(err, code.ErrNoPicture) {
		t.Fatalf("the picture outlived its heading: %v", err)
	}
	must(action.Execute(ws, action.Request{Name: action.Undo, Commit: string(undone.Commit)}))
	if got := must(code.Picture(ws.Repo(), must(ws.Read()), shown)); string(got) != picture {
		t.Fatalf("got %q", got)
	}
}
