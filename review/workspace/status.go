package workspace

import (
	"slices"

	"git-ws/review"
	"git-ws/review/view"
)

// Status is where a workspace stands.
type Status struct {
	Name   Name        `json:"workspace"`
	Goal   string      `json:"goal"`
	Commit review.Hash `json:"commit"`
	Counts view.Counts `json:"counts"`
	// Unaccepted counts the pulled changes that wait beside those of headings: a goal, rules, a drop.
	Unaccepted int            `json:"unaccepted,omitempty"`
	Writers    []WriterStatus `json:"writers"`
}

// WriterStatus is what one writer is doing.
type WriterStatus struct {
	Name     review.WriterName `json:"name"`
	Activity Activity          `json:"activity"`
	// Steered means that its client's hooks are at work.
	Steered bool `json:"steered"`
	// Holds and Title name the question that it is on, if any.
	Holds review.ID `json:"holds"`
	Title string    `json:"title"`
}

// Status says what waits on whom in a snapshot of the workspace, and what each writer is on.
// It lists the writers that are running, and those that are gone but hold a question.
func (w *Workspace) Status(snapshot *Snapshot) (Status, error) {
	status := Status{
		Name: w.name, Goal: snapshot.Goal(), Commit: snapshot.Commit,
		Counts: view.Count(snapshot.Headings()), Writers: []WriterStatus{},
		Unaccepted: len(view.WaitingBesideHeadings(snapshot.Workspace)),
	}
	sessions, err := w.Sessions()
	if err != nil {
		return Status{}, err
	}
	for _, session := range sessions {
		status.Writers = append(status.Writers, WriterStatus{Name: session.Writer, Activity: session.Activity, Steered: session.Steered})
	}
	for _, question := range snapshot.Accepted().InState(review.Working) {
		email, err := w.repo.Email()
		if err != nil {
			return Status{}, err
		}
		name := question.HeldBy().Writer
		if name == "" || question.HeldBy().Owner != email { // A teammate's writer may have the name of one of ours.
			continue
		}
		index := slices.IndexFunc(status.Writers, func(writer WriterStatus) bool { return writer.Name == name })
		if index < 0 {
			index, status.Writers = len(status.Writers), append(status.Writers, WriterStatus{Name: name, Activity: Gone})
		}
		status.Writers[index].Holds, status.Writers[index].Title = question.ID(), question.Title()
	}
	return status, nil
}

// Doing says in a few words what a writer is doing.
func (s Status) Doing(writer WriterStatus) string {
	switch writer.Activity {
	case NeedsPermission:
		return "waiting for a permission"
	case Waiting:
		return "waiting for you"
	case Idle:
		if writer.Holds != "" || s.Counts.Yours > 0 {
			return "idle with work left"
		}
		return "idle with nothing left"
	default:
		return string(writer.Activity)
	}
}

// IsStuck reports whether the writer cannot go on without the user.
func (w WriterStatus) IsStuck() bool {
	return w.Activity == NeedsPermission || w.Activity == RateLimited || w.Activity == Gone
}
