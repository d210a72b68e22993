// Package journal is what the scripted agent and the tests that watch it have in common: a directory.
package journal

import (
	"fmt"
	"time"
)

const (
	// File has an [Event] to a line, as JSON.
	File = "journal.jsonl"
	// GatePrefix begins the name of the file that opens a gate.
	GatePrefix = "gate-"
	// Pace is how often one side looks for the other's next move.
	Pace = 10 * time.Millisecond
)

// Kind is a kind of event.
type Kind string

// The kinds, each with what its text is.
const (
	Started   Kind = "started"   // a process of the agent's: the id
	Began     Kind = "began"     // a new conversation: its working directory
	Loaded    Kind = "loaded"    // an old one: its id
	ModelSet  Kind = "model"     // the model
	ModeSet   Kind = "mode set"  // the mode that it is then in
	Prompted  Kind = "prompted"  // the prompt
	Cancelled Kind = "cancelled" // none
	Took      Kind = "took"      // the id of a question that it now holds
	Replied   Kind = "replied"   // a workspace tool's reply
	Refused   Kind = "refused"   // a workspace tool's refusal
	Answered  Kind = "answered"  // to a permission request: allow, always, reject or cancelled
	Waiting   Kind = "waiting"   // the step that it waits in
	Ended     Kind = "ended"     // a turn: the stop reason
)

// Event is one thing that the agent was sent, or did.
type Event struct {
	At   time.Time
	Kind Kind
	Text string
}

func (e Event) String() string {
	return fmt.Sprintf("%s %s %q\n", e.At.Format(time.StampMilli), e.Kind, e.Text)
}
