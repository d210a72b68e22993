package outline

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// must keeps a test to its point; a panic fails it with the line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scene is an outline of a real workspace, with as much of a program around it as carries out acts.
type scene struct {
	testing.TB
	git           *gittest.Repo
	writer        *workspace.Writer
	state         *ui.State
	view          *View
	width, height int
	// asked is the last thing that the view asked of the program, other than an act.
	asked tea.Msg
}

func newScene(tb testing.TB, org string) *scene {
	git := gittest.New(tb)
	git.Write("auth/login.go", "package auth\n\nfunc Login() {\n\tcheck()\n\tgreet()\n}\n")
	git.Commit("Start")
	repo := must(workspace.Open(git.Dir))
	tb.Cleanup(func() {
		if err := repo.Close(); err != nil {
			tb.Error(err)
		}
	})
	ws := must(repo.Create("login", workspace.Start{Org: org}))
	state := &ui.State{Repo: repo, Workspace: ws, Email: gittest.Email, Keys: keys.Default()}
	return &scene{TB: tb, git: git, writer: ws.Writer("claude"), state: state, view: New(), width: 80, height: 24}
}

func (s *scene) ask(label string, places ...place.Request) review.ID {
	return must(s.writer.Ask(workspace.Draft{Label: label, Note: []string{"why :: about " + label}, Places: places}, "")).ID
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
func (s *scene) behind(act review.Act) { must(s.state.Workspace.Do(act, workspace.InTurn)) }

func (s *scene) sync() {
	s.state.Snapshot = must(s.state.Workspace.Read())
	s.run(s.view.Update(s.state, ui.Changed{}))
}

func (s *scene) run(cmd tea.Cmd) {
	if s.screen(); cmd != nil {
		s.send(cmd())
	}
}

func (s *scene) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Do:
		result := must(s.state.Workspace.Do(msg.Act, workspace.InTurn))
		s.sync()
		s.run(s.view.Update(s.state, ui.Done{Act: msg.Act, Result: result}))
	case loaded, searched:
		s.run(s.view.Update(s.state, msg))
	default:
		s.asked = msg
	}
}

func (s *scene) press(actions ...keys.Action) {
	for _, action := range actions {
		cmd, _ := s.view.Handle(s.state, ui.Input{Action: action})
		s.run(cmd)
	}
}

func (s *scene) submit(text string) { s.send(s.asked.(ui.Ask).Submit(text)) }

func (s *scene) focus() ui.Focus { return s.view.Focus(s.state) }

func (s *scene) screen() []string {
	lines := s.view.Render(s.state, s.width, s.height)
	for i, line := range lines {
		if ui.Width(line) > s.width || i >= s.height {
			s.Fatalf("line %d does not fit in %dx%d: %q", i, s.width, s.height, line)
		}
		lines[i] = strings.TrimRight(ansi.Strip(line), " ")
	}
	return lines
}

// cursor is the line of the screen that the cursor is on.
func (s *scene) cursor() int {
	return slices.IndexFunc(s.screen(), func(line string) bool { return strings.HasPrefix(line, "▌") })
}

func (s *scene) downTo(text string) {
	s.Helper()
	for range 50 {
		if strings.Contains(s.screen()[s.cursor()], text) {
			return
		}
		s.press(keys.Down)
	}
	s.Fatalf("the cursor never reached %q", text)
}

func (s *scene) wantOn(id review.ID) {
	s.Helper()
	if got := s.focus().Heading; got != id {
		s.Fatalf("the cursor is on %s, not on %s:\n%s", got, id, strings.Join(s.screen(), "\n"))
	}
}

func (s *scene) wantShown(shown bool, texts ...string) {
	s.Helper()
	screen := strings.Join(s.screen(), "\n")
	for _, text := range texts {
		if strings.Contains(screen, text) != shown {
			s.Fatalf("want shown = %v for %q:\n%s", shown, text, screen)
		}
	}
}

func want[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("got %+v, want %+v", got, want)
	}
}
