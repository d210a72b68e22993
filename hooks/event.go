// Package hooks steers a coding agent through its client's hooks: it keeps the
// agent on the question that it holds, sends it on when it stops with work left,
// and wakes it when the user answers.
//
// [Decide] is the whole policy, as a pure function. Each client has a package
// below this one with an [Adapter], which only translates.
package hooks

import (
	"context"
	"time"

	"git-ws/hooks/toolcall"
	"git-ws/review"
)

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
	// Deaf means that the client passes no words on to the model from this event.
	Deaf bool
}

// losesWords reports whether words for the writer would not reach it.
func (e Event) losesWords() bool { return e.Subagent || e.Deaf }

// Verdict is what becomes of a tool call, or of a stop.
type Verdict string

// The verdicts. Pass leaves it to the client.
const (
	Pass  Verdict = ""
	Allow Verdict = "allow" // run the tool with no prompt
	Deny  Verdict = "deny"  // do not run the tool
	GoOn  Verdict = "go on" // do not stop
)

// Decision is the policy's answer to an event. The zero value says nothing.
type Decision struct {
	Verdict Verdict
	// Text is for the model: the reason for Deny and GoOn, and otherwise context.
	Text string
	// Notice is one line for the user.
	Notice string
	// EndTurn comes with Deny. Text says to stop too, for the clients that cannot end a turn.
	EndTurn bool
	// Stalled means that the writer rests though it has work that it could go on with.
	Stalled bool
	// AwaitsPlan comes with Pass: the prompt is for a plan that the user decides on in the workspace.
	AwaitsPlan bool
	// Plan comes with the Allow that approves one. It is the approved text.
	Plan string
}

// Traits are what a client can do beyond the least.
type Traits struct {
	// Name is the client's word in git ws hook, and its writer's name by default.
	Name review.WriterName
	// Resume is the command that, followed by a conversation's id, takes it up again.
	Resume string
	// TellsBeforeTool means that context reaches the model from a BeforeTool that is not denied.
	TellsBeforeTool bool
	// HoldsPermission means that the user gets the prompt while the PermissionAsked
	// hook is still running, so the hook can stay to withdraw it.
	HoldsPermission bool
	// SpawnsWaiter means that the client starts no hook in the background, so the
	// hook itself starts the process that waits for the user.
	SpawnsWaiter bool
	// SwitchesSilently means that the client has one conversation at a time, and can go to another with no event.
	SwitchesSilently bool
	// Introduces means that each conversation has a server of its own, which the
	// client tells whose it is by a call of [toolcall.IntroduceTool] as it starts.
	Introduces bool
	// RunnerLogs means that its hooks miss some calls, so under a runner they log only what they deny.
	RunnerLogs bool
	// Daemon is the argument of a process of the client's that serves several terminals, if it has such.
	Daemon string
	// Prompts means that words reach the model as a prompt, which unlike a hook's output can be of any length.
	Prompts bool
	// LongWait, if set, is how long a wait lasts that follows one that ran out, for a client that drops a repeated call.
	LongWait time.Duration
	// CannotWake, if set, tells the user why a client that is a [Waker] cannot be woken until they mend it.
	CannotWake string
	// Patience is how many turns in a row may bring no progress before the writer rests, if more than one.
	Patience int
}

// Adapter translates between one client's hooks and the policy.
type Adapter interface {
	Traits() Traits
	// Decode reads one payload. An event that it does not know is Ignored, not an error.
	Decode(payload []byte) (Event, error)
	// Encode gives what to print for a decision that is not the zero value.
	Encode(Event, Decision) ([]byte, error)
}

// Waker is an adapter whose client can be woken from outside. A second process,
// git ws hook CLIENT --wait, waits for the user and then calls Wake.
type Waker interface {
	Adapter
	// Wakeable reports whether this run of the client can be woken at all.
	Wakeable(Event) bool
	// Wake starts a turn on the text, or says how the process must end for that to happen.
	Wake(ctx context.Context, event Event, text string) (Exit, error)
}

// IdleProber is a [Waker] whose client sends no event when the user cuts a turn short.
type IdleProber interface {
	// IsIdle reports whether the client, by its own account, has no turn under way.
	IsIdle(Event) (bool, error)
}

// Exit is how a hook's process ends.
type Exit struct {
	Stdout, Stderr string
	Code           int
}
