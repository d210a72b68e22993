package reports

import (
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Writers is the result of writers.
type Writers struct {
	Workspace workspace.Name       `json:"workspace"`
	Writers   []writers.WriterInfo `json:"writers"`
}

// Permission is a call that a writer has asked to make.
type Permission struct {
	Writer review.WriterName `json:"writer"`
	writers.Permission
}

// Permissions is the result of permit --show.
type Permissions struct {
	Requests []Permission `json:"requests"`
}

// PermissionsOf lists the requests of the writers that [writers.Status.Asking] gives.
func PermissionsOf(asking []writers.WriterStatus) Permissions {
	requests := make([]Permission, len(asking))
	for i, writer := range asking {
		requests[i] = Permission{writer.Name, *writer.Permission}
	}
	return Permissions{requests}
}

// Output is the result of run --log.
type Output struct {
	Output   []writers.Output `json:"output"`
	Question *Effort          `json:"question,omitempty"`
}

// Effort is what was spent on a question.
type Effort struct {
	ID      review.ID `json:"id"`
	Turns   int       `json:"turns"`
	Seconds float64   `json:"seconds"`
}

// OutputOf lists the entries on a question or, with none, all of them.
func OutputOf(entries []writers.Output, question review.ID) Output {
	logged := Output{Output: append([]writers.Output{}, entries...)}
	if question != "" {
		logged.Output = slices.DeleteFunc(logged.Output, func(entry writers.Output) bool { return entry.Held != question })
		var effort writers.Effort
		effort.Add(logged.Output)
		logged.Question = &Effort{question, effort.Turns, effort.Time.Seconds()}
	}
	return logged
}

// LoggedQuestion finds the question that an id means. One that was dropped is found by its whole id.
func LoggedQuestion(snapshot *workspace.Snapshot, entries []writers.Output, id review.ID) (review.ID, error) {
	if id != "" && slices.ContainsFunc(entries, func(entry writers.Output) bool { return entry.Held == id }) {
		return id, nil
	}
	heading, err := snapshot.Find(id)
	if err != nil {
		return "", err
	}
	return heading.Top().ID(), nil
}
