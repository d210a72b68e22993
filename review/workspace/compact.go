package workspace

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
)

// Compact replaces the history by one commit, which has the present file and
// names every commit that it stands for, so that other clones can still merge with it.
// It also removes this clone's other records of that history. [Workspace.Remnants] lists those that it cannot.
func (w *Workspace) Compact() (Result, error) {
	user, err := w.repo.User()
	if err != nil {
		return Result{}, err
	}
	var result Result
	head, err := w.repo.git.Update(w.name.ref(), func(head gitstore.Hash) (gitstore.Hash, error) {
		if head == "" {
			return "", w.repo.unknown(w.name)
		}
		current, _, err := w.current(head)
		if err != nil {
			return "", err
		}
		history, err := w.repo.relate(head, "")
		if err != nil {
			return "", err
		}
		signs, err := w.repo.signs()
		if err != nil {
			return "", err
		}
		commits := len(history.commits)
		result = Result{Outcome: review.Outcome{Workspace: current.Workspace}, Changed: commits > 1 || signs && !history.commits[head].Signed}
		if !result.Changed {
			return head, nil
		}
		revived, err := w.unpushedRevivals(history.only(ours), current.Workspace)
		if err != nil {
			return "", err
		}
		result.Event = review.Event{Verb: review.Compacted, Detail: review.Count(commits, "commit"), Replaces: history.absorbed(ours), Related: revived}
		root, err := w.repo.store(newCommit{
			workspace: current.Workspace, text: current.Bytes(), filesOf: current,
			by: review.Actor{Person: user}, at: time.Now(), event: result.Event,
		})
		if err != nil {
			return "", err
		}
		return gitstore.Hash(root.Commit), w.savePending(current, root.Commit, current.Pending())
	})
	if err != nil {
		return Result{}, err
	}
	result.Commit = review.Hash(head)
	return result, errors.Join(w.forgetHistory(head), w.pruneConfirmed(head))
}

// forgetHistory removes the writers' output, cached pictures, and the deleted copies that have nothing of their own.
func (w *Workspace) forgetHistory(head gitstore.Hash) error {
	kin, err := w.repo.kinOf(head, deletedPrefix)
	if err != nil {
		return err
	}
	for ref, related := range kin {
		if !related.isWithin(theirs) {
			continue
		}
		if err := w.repo.git.SwapRef(ref, related.tips[theirs], ""); err != nil {
			return err
		}
		if err := os.RemoveAll(w.repo.state.Path(deletedState(ref))); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(string(w.outputLog())), os.RemoveAll(w.repo.state.Path(pictureCache)))
}

// kinOf returns the refs under some prefixes that share history with a commit, and how.
func (r *Repo) kinOf(commit gitstore.Hash, prefixes ...string) (map[gitstore.Ref]*ancestry, error) {
	kin := map[gitstore.Ref]*ancestry{}
	for _, prefix := range prefixes {
		refs, err := r.git.Refs(prefix)
		if err != nil {
			return nil, err
		}
		for ref, tip := range refs {
			if related, isKin := r.kinship(commit, tip); isKin {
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

// Remnants returns what is left here of the history from before a compaction.
func (w *Workspace) Remnants() (Remnants, error) {
	head, err := w.repo.head(w.name)
	if err != nil {
		return Remnants{}, err
	}
	kin, err := w.repo.kinOf(head, refPrefix, deletedPrefix, damagedPrefix)
	if err != nil {
		return Remnants{}, err
	}
	var left Remnants
	for _, ref := range slices.Sorted(maps.Keys(kin)) {
		if !kin[ref].isAncestor(theirs) {
			left.Refs = append(left.Refs, string(ref))
		}
	}
	inside, err := fs.Glob(os.DirFS(w.repo.state.Path(w.stateDir())), "*/*")
	for _, file := range inside {
		if dir := w.repo.state.Path(w.stateDir() + "/" + path.Dir(file)); dir != w.appliedDir() && dir != string(w.outputLog()) {
			left.Dirs = append(left.Dirs, dir)
		}
	}
	left.Dirs = slices.Compact(left.Dirs)
	return left, err
}
