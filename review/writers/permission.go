package writers

import (
	"errors"
	"fmt"
	"os"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// PermissionID tells one request from the next, so that an answer lands only on what the user saw.
type PermissionID string

// Verdict is the user's answer to a permission request.
type Verdict string

// The answers. The zero value means that there is none yet.
const (
	Permitted Verdict = "permitted"
	Refused   Verdict = "refused"
)

// Permission is a call that a runner's agent waits to make. It is local, and never in the workspace.
type Permission struct {
	ID PermissionID `json:"id"`
	// Call is spelled as rules spell it, such as Bash(go test ./...).
	Call string `json:"call"`
	// Detail is the rest of what the user is asked to allow: a diff, or the tool's arguments.
	Detail  string  `json:"detail,omitempty"`
	Verdict Verdict `json:"verdict,omitempty"`
}

// permissionState is what the roster has of a request. Every hook reads that, so the request itself has a file of its own.
type permissionState struct {
	ID      PermissionID `json:"id"`
	Verdict Verdict      `json:"verdict,omitempty"`
}

func (id SessionID) permissionFile() string { return id.dir() + "/permission.json" }

// ErrNoPermission is an answer to a request that does not wait, or no longer does.
var ErrNoPermission = errors.New("no such permission request waits")

// pending returns the request that waits on the user, or nil.
func (s *sessionState) pending() *permissionState {
	if s.Run == nil || s.Run.Permission == nil || s.Run.Permission.Verdict != "" {
		return nil
	}
	return s.Run.Permission
}

// shownActivity is the session's activity as the user sees it.
func (s *sessionState) shownActivity() Activity {
	if s.pending() != nil {
		return NeedsPermission
	}
	return s.Activity
}

// pendingPermission returns the whole of the request that waits on the user, or nil.
func pendingPermission(repo *workspace.Repo, id SessionID, session *sessionState) (*Permission, error) {
	pending := session.pending()
	if pending == nil {
		return nil, nil
	}
	asked, err := local.Load[Permission](repo.State(), id.permissionFile())
	if asked.ID != pending.ID { // It has just been withdrawn.
		return nil, err
	}
	return &asked, nil
}

// AskPermission puts a call before the user, in place of any other.
func (r *Run) AskPermission(call, detail string) error {
	id := PermissionID(workspace.NewID())
	if err := local.Save(r.repo.State(), r.id.permissionFile(), Permission{ID: id, Call: call, Detail: detail}); err != nil {
		return err
	}
	return r.update(func(_ *roster, own *sessionState) { own.Run.Permission = &permissionState{ID: id} })
}

// WithdrawPermission takes the request away, answered or not.
func (r *Run) WithdrawPermission() error {
	if err := r.update(func(_ *roster, own *sessionState) { own.Run.Permission = nil }); err != nil {
		return err
	}
	return local.UnlessMissing(os.Remove(r.repo.State().Path(r.id.permissionFile())))
}

// Verdict is what the user had said to the writer's permission request when it was looked up.
func (w *Writer) Verdict() Verdict {
	if w.state.Run == nil || w.state.Run.Permission == nil {
		return ""
	}
	return w.state.Run.Permission.Verdict
}

// Permit answers a permission request, and names the writer that made it.
func Permit(ws *workspace.Workspace, id PermissionID, verdict Verdict) (writer review.WriterName, err error) {
	err = updateRoster(ws.Repo(), func(table *roster) error {
		for _, session := range table.Sessions {
			if asked := session.pending(); asked != nil && asked.ID == id {
				asked.Verdict, writer = verdict, session.Writer
				return nil
			}
		}
		return fmt.Errorf("%w: it was answered or withdrawn", ErrNoPermission)
	})
	return writer, err
}
