// Package viewtest plays the program's part for one view, on a real repository and with no terminal.
package viewtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/gitstore/gittest"
	"git-ws/review/workspace"
)

const patience = 30 * time.Second

// Stage is a repository with the workspace login and, once opened, a view of it.
type Stage struct {
	testing.TB
	Git   *gittest.Repo
	State *ui.State
	// Request is the last thing that the view asked of the program.
	Request tea.Msg

	view    ui.View
	results chan tea.Msg
}

// New makes the repository.
func New(tb testing.TB) *Stage {
	s := &Stage{TB: tb, Git: gittest.New(tb), results: make(chan tea.Msg)}
	repo, err := workspace.Open(s.Git.Dir)
	s.Check(err)
	tb.Cleanup(func() { s.Check(repo.Close()) })
	s.State = &ui.State{Repo: repo, Keys: keys.Default()}
	s.State.Workspace, err = repo.Ensure("login")
	s.Check(err)
	s.Refresh()
	return s
}

// Check fails the test on an error.
func (s *Stage) Check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Open shows a view.
func (s *Stage) Open(view ui.View) {
	s.view = view
	s.run(view.Init(s.State))
}

// Refresh reads the workspace again, and tells the view.
func (s *Stage) Refresh() {
	var err error
	s.State.Snapshot, err = s.State.Workspace.Read()
	s.Check(err)
	s.State.Status, err = s.State.Workspace.Status(s.State.Snapshot)
	s.Check(err)
	if s.view != nil {
		s.Send(ui.Changed{})
	}
}

// Press gives the view some keys.
func (s *Stage) Press(actions ...keys.Action) {
	for _, action := range actions {
		cmd, _ := s.view.Handle(s.State, ui.Input{Action: action})
		s.run(cmd)
	}
}

// Refuses checks that the view answers a key with an error.
func (s *Stage) Refuses(action keys.Action) {
	s.Helper()
	cmd, _ := s.view.Handle(s.State, ui.Input{Action: action})
	msg, _ := ui.Sent(cmd)
	if _, failed := msg.(ui.Fail); !failed {
		s.Errorf("%s led to %v", action, msg)
	}
}

// Send takes a message as the program would, except that it only notes a request.
func (s *Stage) Send(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.run(cmd)
		}
	case ui.Fail:
		s.Fatal(msg.Err)
	case ui.Ask, ui.Do, ui.Switch, ui.Say, ui.Pop, ui.Permit:
		s.Request = msg
	default:
		s.run(s.view.Update(s.State, msg))
	}
}

func (s *Stage) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	if msg, isSent := ui.Sent(cmd); isSent {
		s.Send(msg)
		return
	}
	go func() {
		select {
		case s.results <- cmd():
		case <-s.Context().Done():
		}
	}()
}

// Text draws the view, and checks that it keeps to its size, also where that is tiny.
func (s *Stage) Text() string {
	s.Helper()
	var lines []string
	for _, size := range []ui.Point{{X: 160, Y: 50}, {X: 40, Y: 3}, {X: 3, Y: 1}, {X: 80, Y: 24}} {
		if lines = s.view.Render(s.State, size.X, size.Y); len(lines) > size.Y {
			s.Fatalf("%d lines in a height of %d", len(lines), size.Y)
		}
		for _, line := range lines {
			if ui.Width(line) > size.X {
				s.Fatalf("%q is wider than %d", line, size.X)
			}
		}
	}
	return ansi.Strip(strings.Join(lines, "\n"))
}

// See takes the results of the view's commands until a line has all of the texts.
func (s *Stage) See(texts ...string) {
	s.Helper()
	for deadline := time.After(patience); !s.Has(texts...); {
		select {
		case msg := <-s.results:
			s.Send(msg)
		case <-deadline:
			s.Fatalf("no line has %q:\n%s", texts, s.Text())
		}
	}
}

// Has reports whether a line has all of the texts.
func (s *Stage) Has(texts ...string) bool {
	for line := range strings.Lines(s.Text()) {
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) }) {
			return true
		}
	}
	return false
}
