package panel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/cmd/internal/tui/viewtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestThePickerSaysWhatWaitsAndHoldsStill(t *testing.T) {
	s := viewtest.New(t)
	uploads, err := s.State.Repo.Create("uploads", workspace.Start{Goal: "Resume uploads", Org: "* REFINE Keep it?\n* TODO Do it\n"})
	s.Check(err)
	s.Git.Git("update-ref", "refs/workspaces/broken", s.Git.Commit("No workspace"))
	s.Open(panel.Picker())
	s.See("uploads", "1 to answer, 1 for the writer", "Resume uploads")
	s.See("▌", "* login", "nothing waits")
	s.See("broken")

	s.Press(keys.Down)
	_, err = s.State.Repo.Ensure("another")
	s.Check(err)
	s.Refresh()
	s.See("another")
	if s.Press(keys.Open); s.Request != (ui.Switch{Name: uploads.Name()}) {
		t.Errorf("it asked for %v", s.Request)
	}
}

// submit answers the prompt that was last asked for.
func submit(s *viewtest.Stage, text string) { s.Send(s.Request.(ui.Ask).Submit(text)) }

func commit(s *viewtest.Stage, request tea.Msg) error {
	return s.Execute(action.Request(request.(ui.Do)))
}

func TestRulesAreAddedEditedAndDeleted(t *testing.T) {
	s := viewtest.New(t)
	other := review.Rule{Kind: review.AllowRule, Match: "Grep"}
	s.Check(commit(s, ui.Do{Name: action.AddRule, Rule: other}))
	s.Open(panel.Rules(review.DenyRule))
	s.See("There are none")

	s.Press(keys.EditRule, keys.DeleteRule, keys.AddRule)
	prompt := s.Request.(ui.Ask)
	if !slices.Contains(prompt.Choices, `Bash\(`) {
		t.Errorf("it offers %q", prompt.Choices)
	}
	if err := commit(s, prompt.Submit("Bash[push")); err == nil {
		t.Error("a bad expression got past its prompt")
	}
	submit(s, `Bash\(git push`)
	submit(s, "Pushing is mine.")
	s.Check(commit(s, s.Request))
	s.See(`Bash\(git push`, "Pushing is mine.")

	s.Press(keys.EditRule)
	submit(s, "WebFetch")
	submit(s, s.Request.(ui.Ask).Text)
	s.Check(commit(s, s.Request))
	s.See("WebFetch", "Pushing is mine.")

	s.Press(keys.DeleteRule)
	s.Check(commit(s, s.Request))
	if rules := s.State.Snapshot.Rules(); !slices.Equal(rules, []review.Rule{other}) {
		t.Errorf("the rules are %v", rules)
	}
}

func TestTheHelpHasTheUsersKeysAndReachesItsEnd(t *testing.T) {
	s := viewtest.New(t)
	s.Git.Git("config", "ws.key.yes", "Y ctrl+y")
	config, err := s.State.Repo.Config()
	s.Check(err)
	s.State.Keys, err = keys.Load(config)
	s.Check(err)
	s.Open(panel.Help(keys.Outline))
	s.See("Y ctrl+y", "Answer yes")
	s.Press(keys.Help)
	s.See("All keys")
	s.Press(keys.Bottom)
	s.See("esc", "keep the draft")
}

func TestTheWritersPanel(t *testing.T) {
	s := viewtest.New(t)
	s.Open(panel.Writers())

	raised, err := action.Execute(s.State.Workspace, action.Request{Name: action.Raise, Text: "Rename it"})
	s.Check(err)
	writer := writers.Named(s.State.Workspace, "claude")
	_, err = writer.List()
	s.Check(err)
	_, err = writer.Step(raised.ID, "work", "")
	s.Check(err)
	call := writers.Output{Held: raised.ID, Kind: writers.ToolCalled, Text: "Bash(make \x1b[2J)"}
	s.Check(writer.Log(call))
	s.Refresh()
	s.See("claude", "not running", "Rename it")
	s.See("▌", "claude")
	s.See(`Bash(make \x1b[2J)`)

	call.Kind, call.Outcome = writers.ToolUpdated, writers.CallFailed
	s.Check(writer.Log(call))
	s.Refresh()
	s.See("Bash(make", "failed")
	if calls := strings.Count(s.Text(), "Bash(make"); calls != 1 {
		t.Errorf("one call shows %d times", calls)
	}
}

func TestARequestThatIsReplacedMustBeSeenAgain(t *testing.T) {
	s := viewtest.New(t)
	ask := func(request writers.Permission) {
		s.State.Status.Writers = []writers.WriterStatus{{Name: "ada", Permission: &request}}
	}
	first := writers.Permission{ID: "1", Call: "mcp__db__query", Detail: `{"sql":"select 1"}`}
	ask(first)
	now := time.Now()
	s.State.Clock = screen.Clock{Now: func() time.Time { return now }, Reaction: time.Second}
	s.Open(panel.Permission(""))
	s.See(`"sql": "select 1"`)
	s.Refuses(keys.Permit)
	now = now.Add(time.Second)
	s.Press(keys.Permit)
	if request := s.Request.(ui.Do); request.Name != action.Permit || request.Permission != first.ID {
		t.Fatalf("it asked for %v", request)
	}

	ask(writers.Permission{ID: "2", Call: "Bash(echo \x1b[2J)"})
	s.Send(ui.Changed{})
	s.See(`Bash(echo \x1b[2J)`)
	s.Refuses(keys.Permit)
	s.Refuses(keys.Deny)
}

func TestOutputHoldsStillWhileItIsReadBack(t *testing.T) {
	s := viewtest.New(t)
	s.Git.Git("config", "ws.writer.ada.agent", "claude")
	say := func(writer review.WriterName, text string) {
		s.Check(writers.Named(s.State.Workspace, writer).Log(writers.Output{Kind: writers.Said, Text: text}))
	}
	for n := range 60 {
		say("ada", fmt.Sprintf("line %d.", n))
		say("bob", "not ada's")
	}
	say("ada", strings.Repeat("long ", 40)+"end.")
	s.Open(panel.Writers())
	s.See("long end.")
	s.Press(keys.Top)
	s.See("line 0.")
	say("ada", "later.")
	s.Refresh()
	if s.Press(keys.Down); s.Has("line 0.") || !s.Has("line 1.") || s.Has("not ada's") {
		t.Errorf("a line down from the top is:\n%s", s.Text())
	}
	s.Press(keys.Bottom)
	s.See("later.")
}
