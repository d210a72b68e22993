// Package viewtest plays the program's part for one view, on a real repository and with no terminal.
package viewtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/gitstore/gittest"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const patience = 90 * time.Second

// Stage is a repository with the workspace login and, once opened, a view of it.
type Stage struct {
	testing.TB
	Git   *gittest.Repo
	State *ui.State
	// Request is the last thing that the view asked of the program.
	Request tea.Msg

	// Acting has the stage carry out an act, and not only note it.
	Acting bool
	// Width and Height are the size that the view is drawn in.
	Width, Height int

	view ui.View
	// results is nil on a stage that runs each command at once.
	results chan tea.Msg
}

// New makes the repository. The view's commands run in the background, for [Stage.See] to wait on.
func New(tb testing.TB) *Stage {
	s := Stepped(tb, gittest.New(tb), "")
	s.results = make(chan tea.Msg)
	return s
}

// Stepped makes the workspace in a repository, from an Org text. It is for a view whose
// commands all end: it runs each at once, and draws the view between them as the program would.
func Stepped(tb testing.TB, git *gittest.Repo, org string) *Stage {
	s := &Stage{TB: tb, Git: git, Width: 80, Height: 24}
	repo, err := workspace.Open(s.Git.Dir)
	s.Check(err)
	tb.Cleanup(func() { s.Check(repo.Close()) })
	s.State = &ui.State{Repo: repo, Email: gittest.Email, Keys: keys.Default(), Clock: screen.Clock{Now: time.Now}}
	s.State.Workspace, err = repo.Create("login", workspace.Start{Org: org})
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
	s.State.Status, err = writers.StatusOf(s.State.Workspace, s.State.Snapshot)
	s.Check(err)
	if s.view != nil {
		s.Send(ui.Changed{})
	}
}

// Press gives the view some keys.
func (s *Stage) Press(actions ...keys.Action) {
	for _, key := range actions {
		s.Handle(ui.Input{Action: key})
	}
}

// Handle gives the view a key or a click.
func (s *Stage) Handle(input ui.Input) {
	cmd, _ := s.view.Handle(s.State, input)
	s.run(cmd)
}

// Refuses checks that the view answers a key with an error.
func (s *Stage) Refuses(key keys.Action) {
	s.Helper()
	msg, _ := s.view.Handle(s.State, ui.Input{Action: key})
	if _, failed := msg.(ui.Fail); !failed {
		s.Errorf("%s led to %v", key, msg)
	}
}

// Send takes a message as the program would, except that it only notes a request.
func (s *Stage) Send(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case ui.Load:
		s.run(msg)
	case ui.Several:
		for _, cmd := range msg {
			s.run(cmd)
		}
	case ui.Fail:
		s.Fatal(msg.Err)
	case ui.Do:
		s.do(msg)
	case ui.Ask, ui.Switch, ui.Say, ui.Push, ui.Pop, ui.Confirm:
		s.Request = msg
	default:
		s.run(s.view.Update(s.State, msg))
	}
}

func (s *Stage) do(request ui.Do) {
	if !s.Acting {
		s.Request = request
		return
	}
	s.Check(s.Execute(action.Request(request)))
}

// Execute carries out a request as the program would, on whatever is there now unless it says what was seen.
func (s *Stage) Execute(request action.Request) error {
	if request.Seen == nil {
		request.Seen = action.Unseen()
	}
	receipt, err := action.Execute(s.State.Workspace, request)
	if s.Refresh(); err == nil && s.view != nil {
		s.State.ReleaseKeys()
		s.Send(ui.Done{Request: request, Receipt: receipt})
	}
	return err
}

func (s *Stage) run(request ui.Request) {
	if s.results == nil {
		s.Lines()
	}
	cmd, isLoad := request.(ui.Load)
	if !isLoad {
		s.Send(request)
		return
	}
	if s.results == nil {
		s.Send(cmd())
		return
	}
	go func() {
		select {
		case s.results <- cmd():
		case <-s.Context().Done():
		}
	}()
}

// Lines draws the view without its colours, and checks that it keeps to its size.
func (s *Stage) Lines() []string { return s.draw(s.Width, s.Height) }

func (s *Stage) draw(width, height int) []string {
	s.Helper()
	lines := slices.Clone(s.view.Render(s.State, width, height))
	for y, line := range lines {
		if y >= height || ui.Width(line) > width {
			s.Fatalf("line %d is outside %dx%d: %q", y, width, height, line)
		}
		lines[y] = strings.TrimRight(ansi.Strip(line), " ")
	}
	return lines
}

// Text is the lines as one. Unless the stage is [Stepped], it first checks a large size and some tiny ones.
func (s *Stage) Text() string {
	s.Helper()
	if s.results != nil {
		s.draw(160, 50)
		s.draw(40, 3)
		s.draw(3, 1)
	}
	return strings.Join(s.Lines(), "\n")
}

// Shows checks for each text now, or for its absence if it starts with "!".
func (s *Stage) Shows(texts ...string) {
	s.Helper()
	for _, want := range texts {
		if text, absent := strings.CutPrefix(want, "!"); strings.Contains(s.Text(), text) == absent {
			s.Fatalf("want %q on:\n%s", want, s.Text())
		}
	}
}

// Submit answers the prompt that the view has asked for.
func (s *Stage) Submit(text string) {
	s.Helper()
	ask, isAsk := s.Request.(ui.Ask)
	if !isAsk {
		s.Fatalf("the view asked for %v, and not for a prompt", s.Request)
	}
	s.Send(ask.Submit(text))
}

// Focus is what is under the view's cursor.
func (s *Stage) Focus() ui.Focus { return s.view.Focus(s.State) }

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
