package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
)

// DeletedPrefix is where a deleted workspace is kept, under its name and the time.
const DeletedPrefix = "refs/workspace-deleted/"

const deletedTime = "20060102T150405.000000000"

// Start is what a new workspace starts from. The zero value is an empty one.
type Start struct {
	Goal string
	// Org is the text of a file to import.
	Org string
}

// Create makes a workspace, or fails with [ErrExists]. The allow rules of an imported file wait to be accepted.
func (r *Repo) Create(name Name, start Start) (*Workspace, error) {
	user, err := r.User()
	if err != nil {
		return nil, err
	}
	by := review.Actor{Person: user}
	ws, err := review.Import(string(name), start.Org, r.Top())
	if err != nil {
		return nil, err
	}
	if start.Goal != "" {
		outcome, err := review.Apply(ws, review.SetGoal{Text: start.Goal}, review.Env{By: by})
		if err != nil {
			return nil, err
		}
		ws = outcome.Workspace
	}
	created := r.Workspace(name)
	return created, r.claim(name, func(move *gitstore.Move) (gitstore.Hash, error) {
		ws, err := r.withUsualFields(ws, by) // Only now, so that a bad setting does not keep anyone from a workspace that exists.
		if err != nil {
			return "", err
		}
		event := review.Event{Verb: review.Created, Detail: string(name)}
		first, err := r.Store(NewCommit{Workspace: ws, Text: ws.Bytes(), By: by, Event: event, writeCommit: move.WriteCommit})
		if err != nil {
			return "", err
		}
		return gitstore.Hash(first.Commit), errors.Join(created.holdBackAllowRules(first, user), created.noteRecent(first.Commit, first.Commit))
	})
}

// Ensure returns a workspace, making it if there is none.
func (r *Repo) Ensure(name Name) (*Workspace, error) {
	ws, err := r.Create(name, Start{})
	if errors.Is(err, ErrExists) {
		return ws, nil
	}
	return ws, err
}

// claim points a name that is free at a commit.
func (r *Repo) claim(name Name, commit func(*gitstore.Move) (gitstore.Hash, error)) error {
	_, err := r.git.Advance(name.GitRef(), func(head gitstore.Hash, move *gitstore.Move) (gitstore.Hash, error) {
		if head != "" {
			return "", fmt.Errorf("%s: %w", name, ErrExists)
		}
		return commit(move)
	})
	return err
}

// Sessions are the running writers of one workspace, which must follow it when it is renamed or deleted.
type Sessions interface {
	// Pause runs move while none of them is saving local state.
	Pause(move func() error) error
	// Redirect binds them to another name, or with "" unbinds them.
	Redirect(to Name) error
}

// moveWhenFree is moveTo at a moment when no editor and no writer is using the workspace's local state.
func (w *Workspace) moveWhenFree(target gitstore.Ref, stateDir string, sessions Sessions) error {
	inUse := fmt.Errorf("an editor has a text of workspace %s open; save and close that first", w.name)
	lock, err := w.repo.state.LockNow(w.editorsLock(), inUse)
	if err != nil {
		return err
	}
	return errors.Join(sessions.Pause(func() error { return w.moveTo(target, stateDir) }), lock.Unlock())
}

// moveTo removes the workspace's ref, but only once target has the same commit, and takes
// its local state to stateDir. If it is cut short both refs may be left, and doing it again finishes it.
func (w *Workspace) moveTo(target gitstore.Ref, stateDir string) error {
	var copied gitstore.Hash
	_, err := w.repo.git.Update(w.name.GitRef(), func(head gitstore.Hash) (gitstore.Hash, error) {
		if head == "" {
			return "", w.repo.Unknown(w.name)
		}
		found, err := w.repo.git.ReadRef(target)
		if err != nil {
			return "", err
		}
		if found != "" && found != copied {
			// Where file names ignore case, the two may be one ref, which is listed once.
			listed, err := w.repo.git.Refs(RefPrefix)
			if err != nil {
				return "", err
			}
			if listed[target] != head || listed[w.name.GitRef()] != head {
				return "", fmt.Errorf("%s: %w", strings.TrimPrefix(string(target), RefPrefix), ErrExists)
			}
		}
		if found != head {
			if err := w.repo.copyAcceptance(w.StateDir(), stateDir); err != nil {
				return "", err
			}
		}
		copied = head
		return "", w.repo.git.SwapRef(target, found, head)
	})
	if err != nil {
		return err
	}
	return w.repo.state.Move(w.StateDir(), stateDir)
}

// Rename gives the workspace another name. Its writers, and the worktrees that chose it, follow.
// The next push renames the remote's copy, and teammates' clones follow that.
func (w *Workspace) Rename(name Name, sessions Sessions) (*Workspace, error) {
	renamed := w.repo.Workspace(name)
	if name == w.name {
		return renamed, nil
	}
	if err := w.moveWhenFree(name.GitRef(), renamed.StateDir(), sessions); err != nil {
		return nil, err
	}
	return renamed, errors.Join(w.repo.noteRename(w.name, name), w.redirect(name, sessions))
}

// Delete unbinds the workspace's writers, and keeps it aside for [Repo.Restore].
func (w *Workspace) Delete(sessions Sessions) error {
	aside := DeletedPrefix + w.name.Flat() + "/" + time.Now().UTC().Format(deletedTime)
	if err := w.moveWhenFree(gitstore.Ref(aside), DeletedState(gitstore.Ref(aside)), sessions); err != nil {
		return err
	}
	return w.redirect("", sessions)
}

// redirect points whatever meant this workspace at another, or at none.
func (w *Workspace) redirect(name Name, sessions Sessions) error {
	err := local.Update(w.repo.state, choicesFile, func(chosen *choices) error {
		for worktree, old := range *chosen {
			if old == w.name {
				(*chosen)[worktree] = name
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return sessions.Redirect(name)
}

// Deleted returns the names that can be restored, sorted.
func (r *Repo) Deleted() ([]Name, error) {
	refs, err := r.git.Refs(DeletedPrefix)
	var names []Name
	for ref := range refs {
		flat, _, _ := strings.Cut(strings.TrimPrefix(string(ref), DeletedPrefix), "/")
		names = append(names, unflatten(flat))
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// DeletedAs returns the refs that keep the deleted workspaces of one name.
func (r *Repo) DeletedAs(name Name) (map[gitstore.Ref]gitstore.Hash, error) {
	return r.git.Refs(DeletedPrefix + name.Flat() + "/")
}

// Restore brings back the workspace of that name that was deleted last.
func (r *Repo) Restore(name Name) (*Workspace, error) {
	refs, err := r.DeletedAs(name)
	if err != nil {
		return nil, err
	}
	if len(refs) == 0 {
		return nil, r.notDeleted(name)
	}
	last := slices.Max(slices.Collect(maps.Keys(refs)))
	restored := r.Workspace(name)
	restore := func(*gitstore.Move) (gitstore.Hash, error) {
		return refs[last], r.copyAcceptance(DeletedState(last), restored.StateDir())
	}
	if err := r.claim(name, restore); err != nil {
		return nil, err
	}
	if err := r.git.SwapRef(last, refs[last], ""); err != nil {
		return nil, err
	}
	if err := r.state.Move(DeletedState(last), restored.StateDir()); err != nil {
		return nil, err
	}
	return restored, nil
}

func (r *Repo) notDeleted(name Name) error {
	deleted, err := r.Deleted()
	if err != nil {
		return err
	}
	if len(deleted) == 0 {
		return fmt.Errorf("no workspace %q was deleted here, nor any other", name)
	}
	return fmt.Errorf("no workspace %q was deleted here; these can be restored: %q", name, deleted)
}

// ClearLeftovers removes the local state and the bindings that a workspace of this name left when its ref was removed by hand.
func (w *Workspace) ClearLeftovers(sessions Sessions) error {
	return errors.Join(os.RemoveAll(w.repo.state.Path(w.StateDir())), w.redirect("", sessions))
}

// StateDir holds the local state that belongs to this workspace.
func (w *Workspace) StateDir() string { return "workspaces/" + w.name.Flat() }

// OwnDir is a directory in [Workspace.StateDir] of which each user of a shared repository has their own.
func (w *Workspace) OwnDir(name string) string { return w.repo.state.Own(w.StateDir() + "/" + name) }

// DeletedState is where the local state of a deleted workspace is kept, with what it had yet to accept.
func DeletedState(aside gitstore.Ref) string {
	return "deleted/" + strings.TrimPrefix(string(aside), DeletedPrefix)
}

// HoldFiles keeps the workspace from being renamed or deleted, which would move
// its files from under an editor, until it is released or this process ends.
func (w *Workspace) HoldFiles() (release func() error, _ error) {
	lock, err := w.repo.state.Lock(w.editorsLock())
	if err != nil {
		return nil, err
	}
	return lock.Unlock, lock.RLock()
}

func (w *Workspace) editorsLock() string { return "editors/" + w.name.Flat() }
