package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"git-ws/review"
	"git-ws/review/prompt"
)

// ErrUnbound refuses a session that has no workspace.
var ErrUnbound = errors.New(prompt.Unbound)

// Activity is what a writer is doing.
type Activity string

// What a writer can be doing.
const (
	Busy    Activity = "working"
	Waiting Activity = "waiting" // for the user, and woken at once by them
	Gone    Activity = "gone"
)

type sessionID string

// sessionState is what other processes know of a session.
type sessionState struct {
	Workspace Name              `json:"workspace"`
	Writer    review.WriterName `json:"writer"`
	Activity  Activity          `json:"activity"`
	Briefed   bool              `json:"briefed"`
}

type sessions map[sessionID]*sessionState

const sessionsFile = "sessions/sessions.json"

// Session is one agent's connection, for as long as its server process lives.
// It leaves no trace in the repository until it is bound.
type Session struct {
	repo *Repo
	id   sessionID
	// waiting has room for the one call of Wait whose turn it is.
	waiting    chan struct{}
	discarding sync.WaitGroup

	mutex      sync.Mutex
	alive      *flock.Flock // held from binding until the process ends
	discardErr error
}

// NewSession starts a session with no workspace.
func (r *Repo) NewSession() *Session {
	return &Session{repo: r, id: sessionID(newID()), waiting: make(chan struct{}, 1)}
}

func (id sessionID) lockName() string { return "sessions/" + string(id) }

// Bind joins the session to a workspace, making it if need be. The writer gets
// the name, with a number if a running writer there has it already.
func (s *Session) Bind(name Name, writer review.WriterName) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if state, err := s.state(); err != nil {
		return err
	} else if state.Workspace != "" {
		return prompt.AlreadyBound(string(state.Workspace))
	}
	ws, err := s.repo.Ensure(name)
	if err != nil {
		return err
	}
	if _, err := ws.Read(); err != nil {
		return err
	}
	if err := s.stayAlive(); err != nil {
		return err
	}
	return s.repo.updateSessions(func(all sessions) error {
		all[s.id] = &sessionState{Workspace: name, Writer: all.freeName(name, writer), Activity: Busy}
		return nil
	})
}

// SetWorkspace is Bind at the writer's own request. It also chooses the
// workspace in this worktree, and returns the briefing and the listing.
func (s *Session) SetWorkspace(name Name, as review.WriterName) (string, error) {
	if err := s.Bind(name, as); err != nil {
		return "", err
	}
	writer, err := s.Writer()
	if err != nil {
		return "", err
	}
	if err := writer.Choose(); err != nil {
		return "", err
	}
	listing, err := writer.List()
	return prompt.Paragraphs(prompt.Bound(string(name), writer.name), listing), err
}

func (s *Session) stayAlive() error {
	if s.alive != nil {
		return nil
	}
	lock, err := s.repo.state.lock(s.id.lockName())
	if err != nil {
		return err
	}
	if err := lock.Lock(); err != nil {
		return err
	}
	s.alive = lock
	return nil
}

func (all sessions) freeName(workspace Name, wanted review.WriterName) review.WriterName {
	taken := map[review.WriterName]bool{}
	for _, session := range all {
		if session.Workspace == workspace {
			taken[session.Writer] = true
		}
	}
	name := wanted
	for number := 2; taken[name]; number++ {
		name = review.WriterName(fmt.Sprintf("%s-%d", wanted, number))
	}
	return name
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
	return &Writer{Workspace: s.repo.workspace(state.Workspace), name: state.Writer, session: s}, nil
}

// Close ends the session. A process that dies without it is found out by its lock.
func (s *Session) Close() error {
	s.discarding.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.alive == nil {
		return nil
	}
	return errors.Join(s.discardErr, s.alive.Unlock(), s.repo.updateSessions(func(sessions) error { return nil }))
}

func (s *Session) state() (sessionState, error) {
	all, err := load[sessions](s.repo.state, sessionsFile)
	if state := all[s.id]; state != nil {
		return *state, err
	}
	return sessionState{}, err
}

func (s *Session) update(change func(*sessionState)) error {
	return s.repo.updateSessions(func(all sessions) error {
		if state := all[s.id]; state != nil {
			change(state)
		}
		return nil
	})
}

// owedBriefing returns the briefing if the session is yet to get it, and notes that it now has.
func (s *Session) owedBriefing() (briefing string, err error) {
	if state, err := s.state(); err != nil || state.Briefed {
		return "", err
	}
	err = s.update(func(state *sessionState) {
		if !state.Briefed {
			state.Briefed, briefing = true, prompt.Briefing
		}
	})
	return briefing, err
}

// updateSessions changes the table of sessions, having cleared out the ones that have ended.
func (r *Repo) updateSessions(change func(sessions) error) error {
	return update(r.state, sessionsFile, func(all *sessions) error {
		live := sessions{}
		for id, session := range *all {
			if alive, err := r.isAlive(id); err != nil {
				return err
			} else if alive && session != nil {
				live[id] = session
			} else if err := unlessMissing(os.Remove(r.state.lockPath(id.lockName()))); err != nil {
				return err
			}
		}
		*all = live
		return change(live)
	})
}

func (r *Repo) isAlive(id sessionID) (bool, error) {
	probe := flock.New(r.state.lockPath(id.lockName()), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err != nil {
		return false, unlessMissing(err)
	}
	return !free, probe.Unlock()
}

// liveSessions returns the running sessions of this workspace, by writer's name.
func (w *Workspace) liveSessions() ([]sessionState, error) {
	all, err := load[sessions](w.repo.state, sessionsFile)
	if err != nil {
		return nil, err
	}
	var live []sessionState
	for id, session := range all {
		if session == nil || session.Workspace != w.name {
			continue
		}
		if alive, err := w.repo.isAlive(id); err != nil {
			return nil, err
		} else if alive {
			live = append(live, *session)
		}
	}
	slices.SortFunc(live, func(a, b sessionState) int { return cmp.Compare(a.Writer, b.Writer) })
	return live, nil
}
