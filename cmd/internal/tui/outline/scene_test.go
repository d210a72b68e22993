package outline

import (
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/viewtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// must keeps a test to its point; a panic fails it with the line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scene is a stage with an outline on it, and a writer.
type scene struct {
	*viewtest.Stage
	writer *writers.Writer
	view   *View
}

func newScene(tb testing.TB, org string) *scene {
	git := gittest.New(tb)
	git.Write("auth/login.go", "package auth\n\nfunc Login() {\n\tcheck()\n\tgreet()\n}\n")
	git.Commit("Start")
	stage := viewtest.Stepped(tb, git, org)
	stage.Acting = true
	return &scene{Stage: stage, writer: writers.Named(stage.State.Workspace, "claude")}
}

func (s *scene) ask(label string, places ...place.Request) review.ID {
	return must(s.writer.Ask(writers.Draft{Label: label, Note: []string{"why :: about " + label}, Places: places}, "")).ID
}

// finish has the writer take up a question that was answered, and hand it back with a result.
func (s *scene) finish(id review.ID, result string) {
	s.behind(review.Answer{ID: id, Text: "go ahead"})
	must(s.writer.List())
	must(s.writer.Step(id, "work", ""))
	_, _ = s.writer.Step(id, "close", result) // The first is only asked whether it is sure.
	must(s.writer.Step(id, "close-for-sure", result))
}

// behind is an act of the user's in another process.
func (s *scene) behind(act review.Act) { must(action.Do(s.State.Workspace, act, writers.InTurn)) }

// sync catches up with the workspace. The first time, it opens the outline.
func (s *scene) sync() {
	s.Refresh()
	if s.view == nil {
		s.view = New()
		s.Open(s.view)
	}
}

// cursor is the line of the screen that the cursor is on.
func (s *scene) cursor() int {
	return slices.IndexFunc(s.Lines(), func(line string) bool { return strings.HasPrefix(line, "▌") })
}

func (s *scene) downTo(text string) {
	s.Helper()
	for range 50 {
		if strings.Contains(s.Lines()[s.cursor()], text) {
			return
		}
		s.Press(keys.Down)
	}
	s.Fatalf("the cursor never reached %q", text)
}

func (s *scene) wantOn(id review.ID) {
	s.Helper()
	if got := s.Focus().Heading; got != id {
		s.Fatalf("the cursor is on %s, not on %s:\n%s", got, id, s.Text())
	}
}

func want[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("got %+v, want %+v", got, want)
	}
}

// do makes a request on what the cursor is on, as the program does for a key.
func (s *scene) do(name action.Name) {
	s.Check(s.Execute(action.Request{Name: name, ID: s.Focus().Heading}))
}
