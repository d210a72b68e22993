package writers

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// SessionID names one run of the MCP server, or of a runner.
type SessionID string

// Conversation is a client's own id for a session. It outlives the server, when resumed.
type Conversation string

// roster is what the processes of a repository know of each other's sessions.
type roster struct {
	Sessions map[SessionID]*sessionState `json:"sessions,omitempty"`
	// Bindings are what a conversation gets back when it is resumed.
	Bindings map[Conversation]binding `json:"bindings,omitempty"`
	// Calls are tool calls that a hook has seen, and whose server is yet to.
	Calls []pendingCall `json:"calls,omitempty"`
}

const (
	rosterFile   = "sessions/roster.json"
	mostBindings = 50
	mostCalls    = 16
)

type binding struct {
	Workspace workspace.Name    `json:"workspace,omitempty"`
	Writer    review.WriterName `json:"writer,omitempty"`
	Client    review.WriterName `json:"client,omitempty"`
	Since     time.Time         `json:"since,omitzero"`
}

// isOf reports whether it is that of a writer in a workspace, or with no name of any writer there.
func (b binding) isOf(workspace workspace.Name, writer review.WriterName) bool {
	return b.Workspace == workspace && (writer == "" || b.Writer == writer)
}

type sessionState struct {
	binding
	// Wanted is the name that the writer asked for. If that is taken, it gets a number after it.
	Wanted review.WriterName `json:"wanted"`
	// Process is the client's, which the session's hooks descend from too.
	Process int `json:"process"`
	// Terminal is the process that the user typed to it in, where [HookInfo.Terminal] has told.
	Terminal int `json:"terminal,omitempty"`
	// Top is the worktree that it works in, as far as its hooks have told.
	Top string `json:"top"`

	Conversation Conversation `json:"conversation,omitempty"`
	// Subagents are the latest ids that [HookInfo.Subagent] has given.
	Subagents []Conversation `json:"subagents,omitempty"`
	// Proven means that a tool call has shown the conversation; until then it is inferred from the process.
	Proven bool `json:"proven,omitempty"`
	// Ended means that its last conversation is over, and the client may start another.
	Ended bool `json:"ended,omitempty"`
	// Replaced means that its conversation was cleared, and the next one's server has the binding.
	Replaced bool `json:"replaced,omitempty"`
	// Hooked means that hooks steer it, and Wakes that they can also wake it.
	Hooked bool `json:"hooked,omitempty"`
	Wakes  bool `json:"wakes,omitempty"`
	// LongWait is from [HookInfo].
	LongWait time.Duration `json:"longWait,omitempty"`

	Activity Activity `json:"activity"`
	Briefed  bool     `json:"briefed,omitempty"`
	// Briefings counts those that it has had.
	Briefings int `json:"briefings,omitempty"`
	// Released means that the user has unbound it, and OwesReleaseNotice that the agent has not been told yet.
	Released          bool `json:"released,omitempty"`
	OwesReleaseNotice bool `json:"farewell,omitempty"`

	// Run is set if the session is a runner's, whose agent's server and hooks only join it.
	Run *runState `json:"run,omitempty"`
}

type pendingCall struct {
	ID           string       `json:"id"`
	Conversation Conversation `json:"conversation"`
}

// loadRoster returns the roster with only the sessions that are running.
func loadRoster(repo *workspace.Repo) (*roster, error) {
	table, err := local.Load[roster](repo.State(), rosterFile)
	if err == nil {
		_, err = pruneSessions(repo, &table)
	}
	return &table, err
}

// updateRoster changes the roster, and remembers the bindings that result.
func updateRoster(repo *workspace.Repo, change func(*roster) error) error {
	return local.Update(repo.State(), rosterFile, func(table *roster) error {
		ended, err := pruneSessions(repo, table)
		if err != nil {
			return err
		}
		for _, id := range ended {
			if err := errors.Join(os.RemoveAll(repo.State().Path(id.dir())), os.RemoveAll(repo.State().LockPath(id.dir()))); err != nil {
				return err
			}
		}
		defer table.rememberBindings()
		return change(table)
	})
}

func pruneSessions(repo *workspace.Repo, table *roster) (ended []SessionID, err error) {
	live := map[SessionID]*sessionState{}
	for id, session := range table.Sessions {
		if alive, err := repo.State().IsHeld(id.serverLock()); err != nil {
			return nil, err
		} else if alive && session != nil {
			live[id] = session
		} else {
			ended = append(ended, id)
		}
	}
	table.Sessions = live
	if table.Bindings == nil {
		table.Bindings = map[Conversation]binding{}
	}
	return ended, nil
}

func (t *roster) rememberBindings() {
	for _, session := range t.Sessions {
		if session.Conversation != "" && session.Workspace != "" {
			t.Bindings[session.Conversation] = session.binding
		}
	}
	if len(t.Bindings) > mostBindings {
		oldest := slices.SortedFunc(maps.Keys(t.Bindings), func(a, b Conversation) int {
			return t.Bindings[a].Since.Compare(t.Bindings[b].Since)
		})
		for _, conversation := range oldest[:len(oldest)-mostBindings] {
			delete(t.Bindings, conversation)
		}
	}
}

// lastBinding is the latest conversation of a writer in a workspace, or with no name of any writer.
func (t *roster) lastBinding(workspace workspace.Name, writer review.WriterName) (conversation Conversation, last binding) {
	for candidate, had := range t.Bindings {
		if had.isOf(workspace, writer) && had.Since.After(last.Since) {
			conversation, last = candidate, had
		}
	}
	return conversation, last
}

// bind gives a session a workspace, and its writer a name that no running writer there has.
func (t *roster) bind(session *sessionState, workspace workspace.Name, wanted review.WriterName) {
	taken := map[review.WriterName]bool{}
	for _, other := range t.Sessions {
		if other != session && other.Workspace == workspace {
			taken[other.Writer] = true
		}
	}
	name := wanted
	for number := 2; taken[name]; number++ {
		name = review.WriterName(fmt.Sprintf("%s-%d", session.Wanted, number))
	}
	if session.Workspace != workspace {
		session.Briefed = false
	}
	session.Workspace, session.Writer, session.Since = workspace, name, time.Now()
	session.Released, session.OwesReleaseNotice = false, false
}

// release unbinds a session at the user's wish, for good.
func (t *roster) release(session *sessionState) {
	delete(t.Bindings, session.Conversation)
	session.Workspace, session.Writer, session.Released, session.OwesReleaseNotice = "", "", true, true
}

// where returns the ids of the sessions that match, by their writers' names.
func (t *roster) where(match func(*sessionState) bool) []SessionID {
	ids := slices.DeleteFunc(slices.Collect(maps.Keys(t.Sessions)), func(id SessionID) bool { return !match(t.Sessions[id]) })
	slices.SortFunc(ids, func(a, b SessionID) int {
		return cmp.Or(cmp.Compare(t.Sessions[a].Writer, t.Sessions[b].Writer), cmp.Compare(a, b))
	})
	return ids
}

// in returns the sessions that are bound to a workspace, by their writers' names.
func (t *roster) in(workspace workspace.Name) []SessionID {
	return t.where(func(s *sessionState) bool { return s.Workspace == workspace })
}

// dir has a session's own files and locks, which go when it ends.
func (id SessionID) dir() string { return "sessions/" + string(id) }

// A session's locks are held by its server and its waiter for as long as each runs.
func (id SessionID) serverLock() string { return id.dir() + "/server" }

func (id SessionID) waiterLock(conversation Conversation) string {
	return fmt.Sprintf("%s/waiter-%.40x", id.dir(), conversation)
}
