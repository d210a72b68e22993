// Package guard stands between a runner and its agent, so that no process of
// the agent's outlives the runner, even one that is killed outright.
//
// The runner holds one end of a pipe, the lifeline. However it ends, the kernel
// closes that, and the guard ends everything that the agent has started.
package guard

// Command is the hidden command of git-ws that runs [Keep].
const Command = "guard"

// NotFound is the exit status for a program that cannot be started, as in a shell.
const NotFound = 127

// Outcome is how a guarded program ended.
type Outcome struct {
	// Status is its exit status, or 128 and the signal that ended it.
	Status int
	// Orphaned means that the runner went away without a word.
	Orphaned bool
}
