package agents

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/coder/acp-go-sdk"

	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
)

// Start is what is known as an agent is about to be started.
type Start struct {
	GitWS install.Command
	// Dir is where it works. Scratch is an empty directory that lasts as long as it runs.
	Dir, Scratch string
	// Custom means that a shell line of the user's starts it, to which no argument can be added.
	Custom bool
	// Denies means that the workspace has a deny rule.
	Denies bool
}

func (s Start) proof() string { return filepath.Join(s.Scratch, "loaded") }

// Method is how an agent's calls come before the policy ahead of running.
type Method int

// The methods.
const (
	Ungated  Method = iota // only the calls that it chooses to ask about do
	Hooked                 // a hook judges and logs every call
	Assisted               // a hook denies calls, and the runner logs and audits those that are made
	Asking                 // it is told to ask about every call
	OnDemand               // as Ungated, until it is started again under a deny rule
)

// Gate is what one start of an agent is given, and how far that stops its calls.
type Gate struct {
	Method Method
	// Env and Args are added to its environment and its command. Meta is the _meta of its session.
	Env, Args []string
	Meta      acp.Meta
	// Gap tells the user why calls go unchecked, if they do.
	Gap string
	// Unseen, if set, is a tool whose calls cannot be stopped, or told from others, however well the gate holds.
	Unseen toolcall.Tool
	// Proof, if set, is a file that the agent makes once it has loaded the hook.
	Proof string
	// LateProof is such a file that it makes only with its first prompt.
	LateProof string
	// Confirm, if set, asks the started agent whether the hook is in force.
	Confirm func(Ask) (bool, error)
	// Routine, if set, reports whether the agent asks about a call only because it was told to.
	Routine func(*Report) bool
}

// Ask makes a request of the agent.
type Ask func(method string, params map[string]string) (json.RawMessage, error)

// Holds reports whether, by now, no call runs unchecked.
func (g Gate) Holds() bool {
	if g.Proof != "" {
		if _, err := os.Stat(g.Proof); err != nil {
			return false
		}
	}
	return g.Method != Ungated && g.Method != OnDemand
}

// IsHooked reports whether the agent's hook leaves the runner no call to log or audit.
func (g Gate) IsHooked() bool { return g.Method == Hooked && g.Holds() }
