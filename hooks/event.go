// Package hooks steers a coding agent through its client's hooks: it keeps the
// agent on the question that it holds, sends it on when it stops with work left,
// and wakes it when the user answers.
//
// [Decide] is the whole policy, as a pure function. Each client has a package
// below this one with an [Adapter], which only translates.
package hooks

import "git-ws/hooks/toolcall"

// EventKind says what has happened in a client.
type EventKind string

// What a client can report. An adapter gives Ignored for all else.
const (
	Ignored EventKind = ""

	Started   EventKind = "started"   // a conversation begins or is resumed
	Cleared   EventKind = "cleared"   // a new conversation takes the place of the last
	Compacted EventKind = "compacted" // the context was summarised
	Ended     EventKind = "ended"

	Typed EventKind = "typed" // the user typed to the agent
	Woken EventKind = "woken" // a turn begins with words of ours
	Left  EventKind = "left"  // the user typed /ws off

	BeforeTool      EventKind = "before tool"
	PermissionAsked EventKind = "permission asked" // the client is about to prompt the user
	PermissionShown EventKind = "permission shown" // it prompts, and a hook has no say
	RanUnasked      EventKind = "ran unasked"      // a runner's agent has made a call that nothing could stop
	AfterTool       EventKind = "after tool"
	ToolFailed      EventKind = "tool failed"

	Stopped     EventKind = "stopped" // the main agent wants to end its turn
	Interrupted EventKind = "interrupted"
	RateLimited EventKind = "rate-limited"
)

// Event is a client's report, in the same terms for every client.
type Event struct {
	Kind EventKind
	// Conversation is the client's id for the session. A sub-agent's events carry its parent's.
	Conversation string
	// Dir is the agent's working directory.
	Dir string
	// Project is where the client was started, if it says. The agent may have left it since.
	Project string
	// Call is set for the events about a tool.
	Call toolcall.Call
	// Prose is what the agent said last, when it stops.
	Prose string
	// Transcript is a file in which the adapter can look the conversation up, if there is one.
	Transcript string
	// Subagent means that the event is not the main agent's, so words for the writer would be lost on it.
	Subagent bool
	// Agent is a sub-agent's own id, in a client that gives it as the Conversation of that one's sub-agents.
	Agent string
	// Unwakeable means that the event does not show this run of a [Waker]'s client to be one that can be woken.
	Unwakeable bool
	// DropsContext means that the client passes no words on to the model from this event.
	DropsContext bool
}

// dropsText reports whether words for the writer would not reach it.
func (e Event) dropsText() bool { return e.Subagent || e.DropsContext }
