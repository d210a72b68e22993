package ui

import (
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/run"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/writers"
)

// Start asks for a writer to be run. With Fresh it gets a new conversation, even if it is running.
type Start struct {
	Writer review.WriterName
	Fresh  bool
}

// Stop asks for a writer's runner to end.
type Stop struct{ Writer review.WriterName }

// Permit asks for a permission request to be answered.
type Permit struct {
	Request writers.Permission
	Verdict writers.Verdict
}

// Writers lists every writer of the workspace, and those that could be started in it, by name.
func (s *State) Writers() ([]writers.WriterInfo, error) { return run.Writers(s.Workspace, s.Status) }

// Asking lists the writers whose permission request can be answered here.
func (s *State) Asking() []writers.WriterStatus {
	return slices.DeleteFunc(slices.Clone(s.Status.Writers), func(writer writers.WriterStatus) bool { return writer.Permission == nil })
}

// Running counts the writers that are.
func (s *State) Running() (count int) {
	for _, writer := range s.Status.Writers {
		if writer.Activity != writers.Gone {
			count++
		}
	}
	return count
}

// Describe says how a writer will hear of an act, with a key in place of a command where there is one.
func (s *State) Describe(delivery writers.Delivery) string {
	switch stopped := delivery.Status == writers.NotRunning && delivery.Failure == ""; {
	case stopped && delivery.Runnable:
		return fmt.Sprintf("%s is not running. Press %s to resume it.", delivery.Writer, s.Keys.Key(keys.Start))
	case stopped && delivery.Writer == "":
		return fmt.Sprintf("No writer is running. Press %s to start one.", s.Keys.Key(keys.Start))
	case delivery.Status == writers.Limited:
		return fmt.Sprintf("%s is rate-limited, and will hear it later. Press %s to send it on.", delivery.Writer, s.Keys.Key(keys.Remind))
	}
	return hooks.Describe(delivery, s.Status.Name, s.Adapters)
}

// Doing draws what a writer is doing and then, if there is one, its trouble or its question.
func Doing(writer writers.WriterStatus) (state, detail string) {
	words, style := writer.Doing(), Dim
	if writer.Activity == writers.Gone && writer.Holds == "" {
		words = "not running" // It may never have been.
	}
	if writer.IsStuck() {
		style = Red.With(Bold)
	}
	state = style.Text(words)
	switch {
	case writer.Trouble != "":
		return state + Dim.Text(": "), Red.Text(strings.Join(strings.Fields(writer.Trouble), " "))
	case writer.Holds != "":
		return state + Dim.Text(", on "), Plain.Text(writer.Title)
	}
	return state, ""
}
