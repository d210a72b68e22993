package workspace

import (
	"fmt"
	"slices"

	"git-ws/review"
)

// SessionInfo is a running session, as the user sees it.
type SessionInfo struct {
	ID           SessionID         `json:"id"`
	Client       review.WriterName `json:"client"`
	Conversation Conversation      `json:"conversation"`
	// Top is the worktree that it was started in.
	Top       string            `json:"worktree"`
	Workspace Name              `json:"workspace"`
	Writer    review.WriterName `json:"writer"`
	Activity  Activity          `json:"activity"`
	// Steered means that its client's hooks have been heard from.
	Steered bool `json:"steered"`
	// Run means that git ws run drives it.
	Run bool `json:"run"`
}

// Sessions returns the repository's running sessions, bound or not.
func (r *Repo) Sessions() ([]SessionInfo, error) {
	table, err := r.roster()
	if err != nil {
		return nil, err
	}
	var infos []SessionInfo
	for _, id := range table.where(func(*sessionState) bool { return true }) {
		s := table.Sessions[id]
		infos = append(infos, SessionInfo{
			ID: id, Client: s.Client, Conversation: s.Conversation, Top: s.Top,
			Workspace: s.Workspace, Writer: s.Writer, Activity: s.doing(), Steered: s.Hooked, Run: s.Run != nil,
		})
	}
	return infos, nil
}

// Sessions returns the running sessions that are bound to this workspace, by their writers' names.
func (w *Workspace) Sessions() ([]SessionInfo, error) {
	all, err := w.repo.Sessions()
	return slices.DeleteFunc(all, func(session SessionInfo) bool { return session.Workspace != w.name }), err
}

// running names the writers that are at work in this workspace.
func (w *Workspace) running() ([]review.WriterName, error) {
	sessions, err := w.Sessions()
	names := make([]review.WriterName, len(sessions))
	for i, session := range sessions {
		names[i] = session.Writer
	}
	return names, err
}

// betweenCalls runs move while no running writer is saving its record, and no runner its
// stats. One that was would put it where the workspace's local state no longer is.
func (w *Workspace) betweenCalls(move func() error) error {
	writers, err := w.running()
	if err != nil {
		return err
	}
	files := []string{w.statsFile()}
	for _, writer := range slices.Compact(writers) {
		files = append(files, w.recordFile(writer))
	}
	for _, file := range files {
		inner := move
		move = func() error { return w.repo.state.Locked(file, inner) }
	}
	return move()
}

// isGone reports whether the workspace has been renamed or deleted, so that no local state may be made for it.
func (w *Workspace) isGone() (bool, error) {
	head, err := w.repo.git.ReadRef(w.name.ref())
	return head == "", err
}

// Bind moves a running session to this workspace, and returns its writer's name there.
func (w *Workspace) Bind(id SessionID) (name review.WriterName, err error) {
	err = w.repo.updateRoster(func(table *roster) error {
		session := table.Sessions[id]
		if session == nil {
			return fmt.Errorf("session %s is not running", id)
		}
		if session.Workspace != w.name {
			table.bind(session, w.name, session.Wanted)
		}
		name = session.Writer
		return nil
	})
	if err != nil {
		return "", err
	}
	// What an earlier session of that name was told is news to this one.
	return name, w.updateRecord(name, func(record *review.Record) { record.Heard = nil })
}

// Unbind lifts all steering from a running session, and has its agent told so.
func (r *Repo) Unbind(id SessionID) error { return (&Session{repo: r, id: id}).Release() }

// ForgetBindings keeps conversations that have ended from coming back to this workspace when resumed.
func (w *Workspace) ForgetBindings() error {
	return w.repo.updateRoster(func(table *roster) error {
		table.redirectBindings(w.name, "")
		return nil
	})
}

// redirect moves the sessions of a workspace to its new name, or with none unbinds them.
func (t *roster) redirect(from, to Name) {
	t.redirectBindings(from, to)
	for _, id := range t.where(func(s *sessionState) bool { return s.Workspace == from }) {
		t.Sessions[id].Workspace = to
		if to == "" {
			t.release(t.Sessions[id])
		}
	}
}

func (t *roster) redirectBindings(from, to Name) {
	for conversation, had := range t.Bindings {
		if had.Workspace != from {
			continue
		}
		had.Workspace = to
		t.Bindings[conversation] = had
		if to == "" {
			delete(t.Bindings, conversation)
		}
	}
}
