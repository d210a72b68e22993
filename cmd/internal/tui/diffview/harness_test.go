package diffview_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/viewtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// screen is a stage with a diff on it.
type screen struct {
	*viewtest.Stage
	view *diffview.View
}

func newScreen(tb testing.TB, git *gittest.Repo) *screen {
	return &screen{Stage: viewtest.Stepped(tb, git, "")}
}

// numbered is a Go file whose lines say their own numbers, but for the edited ones.
func numbered(count int, edits map[int]string) string {
	var text strings.Builder
	for n := 1; n <= count; n++ {
		if edit, ok := edits[n]; ok {
			text.WriteString(edit + "\n")
		} else {
			fmt.Fprintf(&text, "var line%d = limit(%[1]d, \"slow\")\n", n)
		}
	}
	return text.String()
}

var edits = map[int]string{10: `var line10 = limit(10, "fast")`, 40: "var token = \"\x1b]0;title\a\""}

// changed is a repository whose last commit does everything that a diff can.
func changed(tb testing.TB) *gittest.Repo {
	git := gittest.New(tb)
	git.Write("auth.go", numbered(60, nil))
	git.Write("gone.txt", "farewell\n")
	git.Write("was.txt", "the same\nall along\n")
	git.Commit("Start")
	git.Write("auth.go", numbered(60, edits))
	git.Remove("gone.txt")
	git.Git("mv", "was.txt", "now.txt")
	git.Write("logo.bin", "\x00\x01")
	git.Write("wide.txt", strings.Repeat("界", 100)+" the far end\n")
	git.Commit("Change")
	return git
}

func (s *screen) raise(text, revspec string, at place.Request) review.Heading {
	s.Helper()
	raised, err := action.Execute(s.State.Workspace, action.Request{Name: action.Raise, Text: text, Revspec: revspec, At: []place.Request{at}})
	s.Check(err)
	s.Refresh()
	heading, err := s.State.Snapshot.Find(raised.ID)
	s.Check(err)
	return heading
}

func (s *screen) openAt(revspec string, line int) review.Heading {
	heading := s.raise("Is it fast enough?", revspec, place.Request{File: "auth.go", Line: line})
	s.open(diffview.About(heading, heading.Body().Places[0]))
	return heading
}

func (s *screen) open(view *diffview.View) {
	s.view = view
	s.Open(view)
}

func (s *screen) isAt(file string, line, endLine int, side review.Side) {
	s.Helper()
	want := review.Place{Path: file, Line: line, EndLine: endLine, Side: side}.WithSide()
	if got := s.Focus().Code.String(); got != want {
		s.Fatalf("the focus is %+v, want %+v on:\n%s", got, want, s.Text())
	}
}

func (s *screen) answers(heading review.Heading) {
	s.Helper()
	if got := s.Focus().Heading; got != heading.ID() {
		s.Fatalf("an answer would go to %q, want %q on:\n%s", got, heading.ID(), s.Text())
	}
}

// raisesOn raises a subject as the key for it does, and checks its place and its quote.
func (s *screen) raisesOn(want string, quote ...string) {
	s.Helper()
	receipt, err := action.Execute(s.State.Workspace, action.Request{Name: action.Raise, Text: "Why?", Code: s.Focus().Code})
	s.Check(err)
	subject, _ := receipt.After.Get(receipt.ID)
	if at := subject.Body().Places[0]; at.WithSide() != want || !slices.Equal(at.Quote, quote) {
		s.Fatalf("raised on %s %q, want %s %q", at.WithSide(), at.Quote, want, quote)
	}
}
