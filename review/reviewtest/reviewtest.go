// Package reviewtest plays acts on a workspace in memory, with a clock and ids that are the same on every run.
package reviewtest

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"git-ws/review"
)

// The actors: a user, two of her writers, a teammate, and his writer, which has the name of one of them.
var (
	Ada       = review.Actor{Person: review.Person{Name: "Ada", Email: "ada@example.org"}}
	Claude    = review.Actor{Person: Ada.Person, Writer: "claude"}
	Codex     = review.Actor{Person: Ada.Person, Writer: "codex"}
	Bo        = review.Actor{Person: review.Person{Name: "Bo", Email: "bo@example.org"}}
	BosClaude = review.Actor{Person: Bo.Person, Writer: "claude"}
)

// Scene is a workspace and the records of its writers.
type Scene struct {
	*review.Workspace
	// Now is the time of every act. It stands still unless a test moves it.
	Now time.Time
	// History are the acts so far, or since Clone.
	History []review.HistoryEntry
	// Running are the writers that count as at work.
	Running []review.WriterName

	t       rapid.TB
	records map[review.Actor]*review.Record
	ids     int
}

// New starts a scene on any Org text; with none, on a new workspace.
func New(t rapid.TB, text string) *Scene {
	t.Helper()
	ws, err := review.Import("test", text, "/repo")
	if err != nil {
		t.Fatal(err)
	}
	return &Scene{Workspace: ws, Now: time.Date(2027, 3, 4, 10, 0, 0, 0, time.UTC), t: t, records: map[review.Actor]*review.Record{}}
}

// Clone is the workspace in another clone, where ids count on from a number of its own.
func (s *Scene) Clone(firstID int) *Scene {
	return &Scene{Workspace: s.WithPending(review.Pending{}), Now: s.Now, t: s.t, records: map[review.Actor]*review.Record{}, ids: firstID}
}

// Fork is the scene as one side of a merge.
func (s *Scene) Fork() review.Fork { return review.Fork{Workspace: s.Workspace, History: s.History} }

// WriterView is the workspace as it stands, as one writer sees it.
func (s *Scene) WriterView(by review.Actor) review.WriterView {
	if s.records[by] == nil {
		s.records[by] = &review.Record{}
	}
	others := slices.DeleteFunc(slices.Clone(s.Running), func(name review.WriterName) bool { return name == by.Writer })
	return review.WriterView{Workspace: s.Accepted(), Writer: by.Holder(), Record: s.records[by], Others: others}
}

// Text is the workspace's file.
func (s *Scene) Text() string { return string(s.Bytes()) }

// Try applies an act, and checks what holds for all of them: the input stays as it was, and a refusal
// changes nothing. The scene goes on from the bytes that were written, as the next process would.
func (s *Scene) Try(by review.Actor, act review.Act) (review.Outcome, *review.Refusal) {
	s.t.Helper()
	record := s.WriterView(by).Record
	text, recorded := s.Text(), fmt.Sprint(*record)
	outcome, err := review.Apply(s.Workspace, act, review.Env{By: by, Now: s.Now, NewID: s.newID, Record: *record, Others: s.WriterView(by).Others})
	if s.Text() != text || fmt.Sprint(*record) != recorded {
		s.t.Fatalf("%#v changed its input", act)
	}
	*record = outcome.Record

	written := string(outcome.Workspace.Bytes())
	if err != nil {
		refusal, isRefusal := errors.AsType[*review.Refusal](err)
		if !isRefusal || written != text {
			s.t.Fatalf("%#v failed with %v, and left:\n%s", act, err, written)
		}
		return outcome, refusal
	}
	if s.Workspace, err = review.Parse(written, "/repo"); err != nil || s.Text() != written {
		s.t.Fatalf("%#v wrote a file that does not round-trip (%v):\n%s", act, err, written)
	}
	s.Workspace = s.WithPending(outcome.Workspace.Pending()).WithSideFiles(outcome.Workspace.SideFiles())
	s.History = append(s.History, review.HistoryEntry{At: s.Now, By: by, Event: outcome.Event})
	return outcome, nil
}

// Do applies an act that must be accepted.
func (s *Scene) Do(by review.Actor, act review.Act) review.Outcome {
	s.t.Helper()
	outcome, refusal := s.Try(by, act)
	if refusal != nil {
		s.t.Fatalf("%#v was refused: %v", act, refusal)
	}
	return outcome
}

// Refuse applies an act that must be refused for the reason.
func (s *Scene) Refuse(by review.Actor, act review.Act, reason review.Reason) review.Refusal {
	s.t.Helper()
	_, refusal := s.Try(by, act)
	if refusal == nil || refusal.Reason != reason {
		s.t.Fatalf("%.200v gave %v, want the refusal %q", act, refusal, reason)
	}
	return *refusal
}

// Heading returns a heading that must exist.
func (s *Scene) Heading(id review.ID) review.Heading {
	s.t.Helper()
	heading, err := s.Find(id)
	if err != nil {
		s.t.Fatal(err)
	}
	return heading
}

// Words is a wording that meets every rule, if its label does.
func Words(label string) review.Wording {
	return review.Wording{Label: label, Note: []string{"why :: it matters"}}
}

// Ask has Claude ask a question.
func (s *Scene) Ask(label string) review.ID {
	return s.Do(Claude, review.Ask{Wording: Words(label)}).ID
}

// Tell has Claude write a fact, about a question or about none.
func (s *Scene) Tell(label string, about review.ID) review.ID {
	return s.Do(Claude, review.Tell{Wording: Words(label), About: about}).ID
}

// Answer has Ada answer.
func (s *Scene) Answer(id review.ID, text string) review.ID {
	return s.Do(Ada, review.Answer{ID: id, Text: text}).ID
}

// Raise has Ada raise a subject.
func (s *Scene) Raise(text string) review.ID { return s.Do(Ada, review.Raise{Text: text}).ID }

// Step has Claude take a step.
func (s *Scene) Step(id review.ID, step review.Step) review.Outcome {
	return s.Do(Claude, review.TakeStep{ID: id, Step: step})
}

// In adds a question of Claude's, and brings it to a state by the acts that lead there.
func (s *Scene) In(state review.State) review.ID {
	id := s.Ask("Is it " + state.Word() + "?")
	switch state {
	case review.Done:
		s.Do(Ada, review.Settle{IDs: []review.ID{id}})
	case review.Maybe:
		s.Do(Ada, review.PutOff{IDs: []review.ID{id}})
	case review.Todo:
		s.Answer(id, "go on")
		s.WriterView(Claude).NoteShown(s.Heading(id))
	case review.Working, review.Closing:
		s.Answer(id, "go on")
		s.Step(id, review.Work)
	default:
	}
	if state == review.Closing {
		s.Refuse(Claude, review.TakeStep{ID: id, Step: review.Close}, review.AskedIfSure)
		s.Step(id, review.CloseForSure)
	}
	return id
}

func (s *Scene) newID() review.ID {
	s.ids++
	return review.ID(fmt.Sprintf("id%06d", s.ids))
}
