package writers

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/process"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// ErrUnbound refuses a session that has no workspace.
var ErrUnbound = errors.New(prompt.Unbound)

// Activity is what a writer is doing.
type Activity string

// What a writer can be doing. Without hooks, only Busy, Waiting and Gone can be told apart.
const (
	Busy            Activity = "working"
	NeedsPermission Activity = "permission"
	Waiting         Activity = "waiting" // in a call of the tool for that
	AwaitsPlan      Activity = "plan"    // in a call that leaves plan mode, until the user decides
	Idle            Activity = "idle"
	RateLimited     Activity = "rate-limited"
	Starting        Activity = "starting" // a runner's agent, also after a crash
	Gone            Activity = "gone"
)

// Session is one agent's connection, for as long as its server process lives.
// The server has it from [NewSession], and a hook from [Attach].
type Session struct {
	repo *workspace.Repo
	id   SessionID

	// These are the server's.
	start   sessionState
	alive   *flock.Flock
	waiting chan struct{} // has room for the one call of Wait whose turn it is
	ranOut  atomic.Bool   // the last call of Wait did
	binding sync.Mutex
	// waking is held by the process that waits for the user on the session's behalf.
	waking *flock.Flock
}

// NewSession starts a session with no workspace, for a client whose writer would like to have the name.
func NewSession(repo *workspace.Repo, client, wanted review.WriterName) (*Session, error) {
	parent, err := process.Client()
	if err != nil {
		return nil, err
	}
	return startSession(repo, sessionState{binding: binding{Client: client}, Wanted: wanted, Process: parent.ID, Top: repo.Top(), Activity: Busy})
}

func startSession(repo *workspace.Repo, start sessionState) (*Session, error) {
	s := &Session{repo: repo, id: SessionID(workspace.NewID()), start: start, waiting: make(chan struct{}, 1)}
	if err := s.register(); err != nil {
		return nil, errors.Join(err, s.unlock())
	}
	return s, nil
}

// register puts a server's session on the roster: at its start, and again if local state has been lost since.
func (s *Session) register() error {
	held, err := s.repo.State().IsHeld(s.id.serverLock())
	if err != nil {
		return err
	}
	if !held {
		if err := s.unlock(); err != nil {
			return err
		}
		if s.alive, err = s.repo.State().Lock(s.id.serverLock()); err != nil {
			return err
		}
		if err := s.alive.Lock(); err != nil {
			return err
		}
	}
	return updateRoster(s.repo, func(table *roster) error {
		if start := s.start; table.Sessions[s.id] == nil {
			table.Sessions[s.id] = &start
		}
		return nil
	})
}

func (s *Session) unlock() error {
	if s.alive == nil {
		return nil
	}
	return s.alive.Unlock()
}

// Close ends a server's session, unless it only joined it. One that dies without it is found out by its lock.
func (s *Session) Close() error {
	if s.alive == nil {
		return nil
	}
	return errors.Join(s.unlock(), updateRoster(s.repo, func(*roster) error { return nil }))
}

// Bind joins the session to a workspace, making that if need be. It is refused once bound.
func (s *Session) Bind(name workspace.Name) error {
	s.binding.Lock()
	defer s.binding.Unlock()
	if s.alive != nil {
		if err := s.register(); err != nil {
			return err
		}
	}
	if state, err := s.state(); err != nil {
		return err
	} else if state.Workspace != "" {
		return prompt.AlreadyBound(string(state.Workspace))
	}
	ws, err := s.repo.Ensure(name)
	if err != nil {
		return err
	}
	if snapshot, err := ws.Read(); err != nil {
		return err
	} else if snapshot.IsFinished() {
		return prompt.Finished(string(name))
	}
	return s.update(func(table *roster, own *sessionState) { table.bind(own, name, own.Wanted) })
}

// SetWorkspace is Bind at the writer's own request. It also chooses the
// workspace in this worktree, and returns the briefing and the listing.
func (s *Session) SetWorkspace(name workspace.Name) (string, error) {
	if err := s.Bind(name); err != nil {
		return "", err
	}
	writer, err := s.Writer()
	if err != nil {
		return "", err
	}
	if err := writer.Workspace.Choose(); err != nil {
		return "", err
	}
	return writer.respond(func(reader *prompt.Reader) (string, error) {
		reader.Record.EndTurn()
		if writer.state.Hooked {
			reader.Record.BeginChat() // The user has just asked for this.
		}
		listing, err := reader.Listing()
		return prompt.Paragraphs(prompt.Bound(string(name), writer.name), listing), err
	})
}

// Writer returns the session's writer in the workspace that it is bound to now, or [ErrUnbound].
func (s *Session) Writer() (*Writer, error) {
	state, err := s.state()
	if err != nil {
		return nil, err
	}
	if state.Workspace == "" {
		return nil, ErrUnbound
	}
	repo := s.repo
	if state.Run == nil { // A runner says itself where its agent works.
		if repo, err = repo.InWorktree(state.Top); err != nil {
			return nil, err
		}
	}
	return &Writer{Workspace: repo.Workspace(state.Workspace), repo: repo, name: state.Writer, session: s, state: state}, nil
}

// Conversation is the one that the session serves now, if that is known.
func (s *Session) Conversation() (Conversation, error) {
	state, err := s.state()
	return state.Conversation, err
}

// Release unbinds the session.
func (s *Session) Release() error {
	return s.update(func(table *roster, own *sessionState) {
		if own.Workspace != "" {
			table.release(own)
		}
	})
}

// TakeReleaseNotice reports, once, that the session was unbound and its agent has not been told.
func (s *Session) TakeReleaseNotice() (bool, error) {
	if state, err := s.state(); err != nil || !state.OwesReleaseNotice {
		return false, err
	}
	var owed bool
	err := s.update(func(_ *roster, own *sessionState) { owed, own.OwesReleaseNotice = own.OwesReleaseNotice, false })
	return owed && err == nil, err
}

// LoseContext says that the agent has forgotten its briefing.
func (s *Session) LoseContext() error {
	return s.update(func(_ *roster, own *sessionState) { own.Briefed = false })
}

// SetActivity says what the session's writer is doing.
func (s *Session) SetActivity(activity Activity) error {
	if state, err := s.state(); err != nil || state.Activity == activity {
		return err
	}
	return s.update(func(_ *roster, own *sessionState) { own.Activity = activity })
}

func (s *Session) state() (sessionState, error) {
	table, err := local.Load[roster](s.repo.State(), rosterFile)
	if state := table.Sessions[s.id]; state != nil {
		return *state, err
	}
	return sessionState{}, err
}

func (s *Session) update(change func(table *roster, own *sessionState)) error {
	return updateRoster(s.repo, func(table *roster) error {
		if own := table.Sessions[s.id]; own != nil {
			change(table, own)
		}
		return nil
	})
}
