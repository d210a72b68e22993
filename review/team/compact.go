package team

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Compact replaces the history by one commit, which has the present file and
// names every commit that it stands for, so that other clones can still merge with it.
// It also removes this clone's other records of that history. [RemnantsOf] lists those that it cannot.
func Compact(ws *workspace.Workspace) (workspace.Committed, error) {
	user, err := ws.Repo().User()
	if err != nil {
		return workspace.Committed{}, err
	}
	var result workspace.Committed
	head, err := ws.Repo().Git().Update(ws.Name().GitRef(), func(head gitstore.Hash) (gitstore.Hash, error) {
		if head == "" {
			return "", ws.Repo().Unknown(ws.Name())
		}
		current, _, err := ws.Current(head)
		if err != nil {
			return "", err
		}
		history, err := ancestry.Relate(ws.Repo().Git(), head, "")
		if err != nil {
			return "", err
		}
		signs, err := wantsSigning(ws.Repo())
		if err != nil {
			return "", err
		}
		commits := len(history.Commits)
		result = workspace.Committed{Outcome: review.Outcome{Workspace: current.Workspace}, Changed: commits > 1 || signs && !history.Commits[head].Signed}
		if !result.Changed {
			return head, nil
		}
		revived, err := unpushedRevivals(ws, history.Only(ancestry.Ours), current.Workspace)
		if err != nil {
			return "", err
		}
		result.Event = review.Event{Verb: review.Compacted, Detail: review.Count(commits, "commit"), Replaces: history.Absorbed(ancestry.Ours), Related: revived}
		root, err := ws.Repo().Store(workspace.NewCommit{
			Workspace: current.Workspace, Text: current.Bytes(),
			By: review.Actor{Person: user}, At: time.Now(), Event: result.Event,
		})
		if err != nil {
			return "", err
		}
		return gitstore.Hash(root.Commit), ws.SavePending(current, root.Commit, current.Pending())
	})
	if err != nil {
		return workspace.Committed{}, err
	}
	result.Commit = review.Hash(head)
	return result, errors.Join(forgetHistory(ws, head), pruneConfirmed(ws, head))
}

// forgetHistory removes the writers' output, cached pictures, and the deleted copies that have nothing of their own.
func forgetHistory(ws *workspace.Workspace, head gitstore.Hash) error {
	kin, err := kinOf(ws.Repo(), head, workspace.DeletedPrefix)
	if err != nil {
		return err
	}
	for ref, related := range kin {
		if !related.IsWithin(ancestry.Theirs) {
			continue
		}
		if err := ws.Repo().Git().SwapRef(ref, related.Tips[ancestry.Theirs], ""); err != nil {
			return err
		}
		if err := os.RemoveAll(ws.Repo().State().Path(workspace.DeletedState(ref))); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(writers.OutputDir(ws)), code.ClearPictureCache(ws.Repo()))
}

// kinOf returns the refs under some prefixes that share history with a commit, and how.
func kinOf(repo *workspace.Repo, commit gitstore.Hash, prefixes ...string) (map[gitstore.Ref]*ancestry.Relation, error) {
	kin := map[gitstore.Ref]*ancestry.Relation{}
	for _, prefix := range prefixes {
		refs, err := repo.Git().Refs(prefix)
		if err != nil {
			return nil, err
		}
		for ref, tip := range refs {
			if related, isKin := ancestry.Kinship(repo.Git(), commit, tip); isKin {
				kin[ref] = related
			}
		}
	}
	return kin, nil
}

// Remnants are where this clone may still have words that a compaction was to get rid of.
// Each also has what is nowhere else, so only the user can say that it is to go.
type Remnants struct {
	// Refs are of other workspaces, deleted or damaged ones too, that have the old history.
	Refs []string
	// Dirs hold what the user has typed: drafts, and files for an editor.
	Dirs []string
}

// RemnantsOf returns what is left here of the history from before a compaction.
func RemnantsOf(ws *workspace.Workspace) (Remnants, error) {
	head, err := ws.Repo().Head(ws.Name())
	if err != nil {
		return Remnants{}, err
	}
	kin, err := kinOf(ws.Repo(), head, workspace.RefPrefix, workspace.DeletedPrefix, workspace.DamagedPrefix)
	if err != nil {
		return Remnants{}, err
	}
	var left Remnants
	for _, ref := range slices.Sorted(maps.Keys(kin)) {
		if !kin[ref].IsAncestor(ancestry.Theirs) {
			left.Refs = append(left.Refs, string(ref))
		}
	}
	inside, err := fs.Glob(os.DirFS(ws.Repo().State().Path(ws.StateDir())), "*/*")
	for _, file := range inside {
		if dir := ws.Repo().State().Path(ws.StateDir() + "/" + path.Dir(file)); dir != ws.Applied().Dir() && dir != writers.OutputDir(ws) {
			left.Dirs = append(left.Dirs, dir)
		}
	}
	left.Dirs = slices.Compact(left.Dirs)
	return left, err
}
