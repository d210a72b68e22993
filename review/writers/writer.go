// Package writers keeps track of the agents at work in a repository: their sessions, profiles,
// output and permission requests, the calls that they make, and how a user's act reaches them.
package writers

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/internal/local"
	"git-ws/review/prompt"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Writer is an agent or a script at work in a workspace. Its methods are the writer's tools.
type Writer struct {
	Workspace *workspace.Workspace

	repo      *workspace.Repo
	name      review.WriterName
	session   *Session     // nil for a script, which needs no briefing
	state     sessionState // the session's, when the writer was looked up
	inHook    bool
	takesNext bool
}

// Named returns a writer that has no session, for scripts.
func Named(ws *workspace.Workspace, name review.WriterName) *Writer {
	return &Writer{Workspace: ws, repo: ws.Repo(), name: name}
}

// InHook returns the writer for use in a hook, which the agent waits for. What it
// is told there follows each place only within its file, and never scans the working tree.
func (w *Writer) InHook() *Writer {
	hurried := *w
	hurried.inHook = true
	return &hurried
}

func (w *Writer) locator() view.Locator {
	if w.inHook {
		return code.LocatorInFile(w.repo)
	}
	return code.Locator(w.repo)
}

// PutDownHeld puts down the question that the writer holds, if any, since its agent is gone.
func (w *Writer) PutDownHeld() error {
	by, err := w.actor()
	if err != nil {
		return err
	}
	return w.WithView(func(reader *prompt.Reader) error {
		held, holds := reader.Held()
		if !holds {
			return nil
		}
		_, err := w.Workspace.Commit(workspace.Write{Act: review.TakeStep{ID: held.ID(), Step: review.PutDown}, By: by, Record: reader.Record})
		return err
	})
}

// Name is the writer's name.
func (w *Writer) Name() review.WriterName { return w.name }

// Activity is what the writer was doing when it was looked up.
func (w *Writer) Activity() Activity { return w.state.Activity }

func (w *Writer) actor() (review.Actor, error) {
	user, err := w.repo.User()
	return review.Actor{Person: user, Writer: w.name}, err
}

// WithView runs do on the workspace as it is now, with the writer's record locked, and saves the record.
func (w *Writer) WithView(do func(*prompt.Reader) error) error {
	return w.withRecord(func(record *review.Record) error {
		reader, err := w.reader(record)
		if err != nil {
			return err
		}
		return do(reader)
	})
}

// reader reads the workspace for the writer, and drops from its record what no longer holds.
func (w *Writer) reader(record *review.Record) (*prompt.Reader, error) {
	writerView, err := w.writerView(record)
	if err != nil {
		return nil, err
	}
	writerView.PruneRecord()
	if context := w.context(); record.Knows.Context != context {
		record.Knows = review.Knowledge{Context: context}
	}
	return &prompt.Reader{WriterView: writerView, Locate: w.locator(), MustWait: w.session != nil && !w.state.Wakes, Brief: w.inHook}, nil
}

// context identifies the model's present context: a new one starts with each briefing. It is "" for a script.
func (w *Writer) context() string {
	if w.session == nil {
		return ""
	}
	briefings := w.state.Briefings
	if !w.state.Briefed {
		briefings++
	}
	return fmt.Sprintf("%s/%d", w.session.id, briefings)
}

// Peek returns the writer's view without locking it. Changes to its record are not kept.
func (w *Writer) Peek() (review.WriterView, error) {
	record, err := local.Load[review.Record](w.repo.State(), recordFile(w.Workspace, w.name))
	if err != nil {
		return review.WriterView{}, err
	}
	return w.writerView(&record)
}

func (w *Writer) writerView(record *review.Record) (review.WriterView, error) {
	by, err := w.actor()
	if err != nil {
		return review.WriterView{}, err
	}
	snapshot, err := w.Workspace.Read()
	if err != nil {
		return review.WriterView{}, err
	}
	running, err := runningIn(w.Workspace)
	others := slices.DeleteFunc(running, func(name review.WriterName) bool { return name == w.name })
	return review.WriterView{Workspace: snapshot.Accepted(), Writer: by.Holder(), Record: record, Others: others}, err
}

func (w *Writer) withRecord(change func(*review.Record) error) error {
	return local.Update(w.repo.State(), recordFile(w.Workspace, w.name), change)
}

func recordFile(ws *workspace.Workspace, writer review.WriterName) string {
	return ws.StateDir() + "/writer-" + string(writer) + ".json"
}
