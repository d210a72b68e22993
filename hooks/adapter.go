package hooks

import (
	"context"
	"time"

	"git-ws/review"
)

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
	// ServerPerConversation means that the client starts a server for each conversation,
	// and gives it the conversation's id by calling [toolcall.IntroduceTool].
	ServerPerConversation bool
	// RunnerLogs means that its hooks miss some calls, so under a runner they log only what they deny.
	RunnerLogs bool
	// Daemon is the argument of a process of the client's that serves several terminals, if it has such.
	Daemon string
	// UnlimitedText means that words reach the model as a prompt, which unlike a hook's output can be of any length.
	UnlimitedText bool
	// LongWait, if set, is how long a wait lasts that follows one that ran out, for a client that drops a repeated call.
	LongWait time.Duration
	// CannotWake, if set, tells the user why a client that is a [Waker] cannot be woken until they mend it.
	CannotWake string
	// MaxStopsWithoutProgress is how often in a row the writer may stop with no progress before it is left idle. Zero means once.
	MaxStopsWithoutProgress int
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
