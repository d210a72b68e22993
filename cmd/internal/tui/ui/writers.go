package ui

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/review/writers"
)

// Writers lists every writer of the workspace, and those that could be started in it, by name.
func (s *State) Writers() ([]writers.WriterInfo, error) {
	return writers.ListAll(s.Workspace, s.Status)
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

// Describe says how a writer will hear of an act, and which key gets it going if it needs one.
func (s *State) Describe(delivery writers.Delivery) string {
	press := func(key keys.Action, to string) string {
		return fmt.Sprintf("%s Press %s to %s.", delivery.Words(), s.Keys.Key(key), to)
	}
	switch stopped := delivery.Status == writers.NotRunning && delivery.Failure == ""; {
	case stopped && delivery.Writer == "":
		return press(keys.Start, "start one")
	case stopped && delivery.Runnable && delivery.Conversation == "":
		return press(keys.Start, "start it")
	case stopped && delivery.Runnable:
		return press(keys.Start, "resume it")
	case stopped:
		return press(keys.Writer, "see how to start it")
	case delivery.Status == writers.Limited:
		return press(keys.Remind, "send it on")
	}
	return delivery.Words()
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
