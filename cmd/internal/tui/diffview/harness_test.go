package diffview_test

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// screen plays the program's part for one view, on a real repository.
type screen struct {
	testing.TB
	git           *gittest.Repo
	state         *ui.State
	view          *diffview.View
	width, height int
	prompt        ui.Ask
}

func (s *screen) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func newScreen(tb testing.TB, git *gittest.Repo) *screen {
	s := &screen{TB: tb, git: git, width: 80, height: 24}
	repo, err := workspace.Open(git.Dir)
	s.check(err)
	tb.Cleanup(func() { s.check(repo.Close()) })
	ws, err := repo.Ensure("login")
	s.check(err)
	s.state = &ui.State{Repo: repo, Workspace: ws, Keys: keys.Default()}
	s.state.Snapshot, err = ws.Read()
	s.check(err)
	return s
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
	raised, err := s.state.Workspace.Raise(workspace.Subject{Text: text, Revspec: revspec, Places: []place.Request{at}}, workspace.InTurn)
	s.check(err)
	s.state.Snapshot, err = s.state.Workspace.Read()
	s.check(err)
	if s.view != nil {
		s.send(ui.Changed{})
	}
	heading, err := s.state.Snapshot.Find(raised.ID)
	s.check(err)
	return heading
}

func (s *screen) openAt(revspec string, line int) review.Heading {
	heading := s.raise("Is it fast enough?", revspec, place.Request{File: "auth.go", Line: line})
	s.open(diffview.About(heading.ID(), heading.Body().Places[0]))
	return heading
}

func (s *screen) open(view *diffview.View) {
	s.view = view
	s.text()
	s.run(view.Init(s.state))
}

func (s *screen) send(msg tea.Msg) { s.run(s.view.Update(s.state, msg)) }

func (s *screen) run(cmd tea.Cmd) {
	if cmd != nil {
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			for _, cmd := range msg {
				s.run(cmd)
			}
		case ui.Ask:
			s.prompt = msg
		case ui.Fail:
			s.Fatal(msg.Err)
		default:
			s.send(msg)
		}
	}
	s.text()
}

func (s *screen) press(actions ...keys.Action) {
	for _, action := range actions {
		cmd, _ := s.view.Handle(s.state, ui.Input{Action: action})
		s.run(cmd)
	}
}

// text draws the view, and checks that it keeps to its rectangle.
func (s *screen) text() string {
	lines := s.view.Render(s.state, s.width, s.height)
	for y, line := range lines {
		if y >= s.height || ui.Width(line) > s.width {
			s.Fatalf("line %d is outside %dx%d: %q", y, s.width, s.height, line)
		}
	}
	return ansi.Strip(strings.Join(lines, "\n"))
}

// shows checks for each text, or for its absence if it starts with "!".
func (s *screen) shows(texts ...string) {
	s.Helper()
	for _, want := range texts {
		if text, absent := strings.CutPrefix(want, "!"); strings.Contains(s.text(), text) == absent {
			s.Fatalf("want %q on:\n%s", want, s.text())
		}
	}
}

func (s *screen) isAt(file string, line, endLine int, side review.Side) {
	s.Helper()
	want := place.Request{File: file, Line: line, EndLine: endLine, Side: side}
	if got := s.view.Focus(s.state).Code; got != want {
		s.Fatalf("the focus is %+v, want %+v on:\n%s", got, want, s.text())
	}
}

func (s *screen) answers(heading review.Heading) {
	s.Helper()
	if got := s.view.Focus(s.state).Heading; got != heading.ID() {
		s.Fatalf("an answer would go to %q, want %q on:\n%s", got, heading.ID(), s.text())
	}
}
