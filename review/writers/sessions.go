package writers

import (
	"fmt"
	"os"
	"slices"

	"git-ws/review"
	"git-ws/review/process"
	"git-ws/review/workspace"
)

// SessionInfo is a running session, as the user sees it.
type SessionInfo struct {
	ID           SessionID         `json:"id"`
	Client       review.WriterName `json:"client"`
	Conversation Conversation      `json:"conversation"`
	// Top is the worktree that it works in.
	Top       string            `json:"worktree"`
	Workspace workspace.Name    `json:"workspace"`
	Writer    review.WriterName `json:"writer"`
	Activity  Activity          `json:"activity"`
	// Steered means that its client's hooks have been heard from.
	Steered bool `json:"steered"`
	// Run means that git ws run drives it.
	Run bool `json:"run"`
}

// Sessions returns the repository's running sessions, bound or not.
func Sessions(repo *workspace.Repo) ([]SessionInfo, error) {
	table, err := loadRoster(repo)
	if err != nil {
		return nil, err
	}
	var infos []SessionInfo
	for _, id := range table.where(func(*sessionState) bool { return true }) {
		s := table.Sessions[id]
		infos = append(infos, SessionInfo{
			ID: id, Client: s.Client, Conversation: s.Conversation, Top: s.Top,
			Workspace: s.Workspace, Writer: s.Writer, Activity: s.shownActivity(), Steered: s.Hooked, Run: s.Run != nil,
		})
	}
	return infos, nil
}

// SessionsIn returns the running sessions that are bound to this workspace, by their writers' names.
func SessionsIn(ws *workspace.Workspace) ([]SessionInfo, error) {
	all, err := Sessions(ws.Repo())
	return slices.DeleteFunc(all, func(session SessionInfo) bool { return session.Workspace != ws.Name() }), err
}

// runningIn names the writers that are at work in this workspace.
func runningIn(ws *workspace.Workspace) ([]review.WriterName, error) {
	sessions, err := SessionsIn(ws)
	names := make([]review.WriterName, len(sessions))
	for i, session := range sessions {
		names[i] = session.Writer
	}
	return names, err
}

// Bind moves a running session to this workspace, and returns its writer's name there.
func Bind(ws *workspace.Workspace, id SessionID) (name review.WriterName, err error) {
	err = updateRoster(ws.Repo(), func(table *roster) error {
		session := table.Sessions[id]
		if session == nil {
			return fmt.Errorf("session %s is not running", id)
		}
		if session.Workspace != ws.Name() {
			table.bind(session, ws.Name(), session.Wanted)
		}
		name = session.Writer
		return nil
	})
	if err != nil {
		return "", err
	}
	// What an earlier session of that name was told is news to this one.
	return name, updateRecord(ws, name, func(record *review.Record) { record.Heard = nil })
}

// Unbind lifts all steering from a running session, and has its agent told so.
func Unbind(repo *workspace.Repo, id SessionID) error {
	return (&Session{repo: repo, id: id}).Release()
}

// ForgetBindings keeps conversations that have ended from coming back to this workspace when resumed.
func ForgetBindings(ws *workspace.Workspace) error {
	return updateRoster(ws.Repo(), func(table *roster) error {
		table.redirectBindings(ws.Name(), "")
		return nil
	})
}

func (t *roster) redirectBindings(from, to workspace.Name) {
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

// BoundTo returns the sessions of a workspace, for renaming or deleting it.
func BoundTo(ws *workspace.Workspace) workspace.Sessions { return bound{ws} }

type bound struct{ ws *workspace.Workspace }

// Pause holds the locks of the writers' records and the runners' stats.
// One that was saved during the move would land where the workspace's local state no longer is.
func (b bound) Pause(move func() error) error {
	names, err := runningIn(b.ws)
	if err != nil {
		return err
	}
	files := []string{statsFile(b.ws)}
	for _, writer := range slices.Compact(names) {
		files = append(files, recordFile(b.ws, writer))
	}
	for _, file := range files {
		inner := move
		move = func() error { return b.ws.Repo().State().Locked(file, inner) }
	}
	return move()
}

// Redirect moves the sessions to the workspace's new name, or with none unbinds them.
func (b bound) Redirect(to workspace.Name) error {
	return updateRoster(b.ws.Repo(), func(table *roster) error {
		table.redirectBindings(b.ws.Name(), to)
		for _, id := range table.in(b.ws.Name()) {
			if to == "" {
				table.release(table.Sessions[id])
			} else {
				table.Sessions[id].Workspace = to
			}
		}
		return nil
	})
}

// WorkspaceOfCaller is the workspace of the writer from whose shell this process was started.
// It is "" for any other process, and if the writer's client has sessions in several.
func WorkspaceOfCaller(repo *workspace.Repo) (workspace.Name, error) {
	table, err := loadRoster(repo)
	if err != nil || len(table.Sessions) == 0 {
		return "", err
	}
	if session := table.Sessions[SessionID(os.Getenv(SessionVariable))]; session != nil {
		return session.Workspace, nil
	}
	client, err := process.Client()
	if err != nil {
		return "", err
	}
	var name workspace.Name
	for _, id := range table.where(func(s *sessionState) bool { return s.Process == client.ID && s.Workspace != "" }) {
		if name != "" && name != table.Sessions[id].Workspace {
			return "", nil
		}
		name = table.Sessions[id].Workspace
	}
	return name, nil
}
