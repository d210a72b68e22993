package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/ancestry"
	"git-ws/review/internal/local"
	"git-ws/review/view"
)

// History yields the workspace's commits, newest first, reading each only when it is
// reached. What a merge brought in comes right after it.
func (w *Workspace) History() iter.Seq2[view.Moment, error] { return w.HistoryBetween("", "") }

// HistoryBetween is [Workspace.History] as it was at the commit last, without what the commit known had. Either may be "".
func (w *Workspace) HistoryBetween(known, last review.Hash) iter.Seq2[view.Moment, error] {
	return func(yield func(view.Moment, error) bool) {
		var wanted map[gitstore.Hash]bool
		for commit, err := range w.commitsFrom(gitstore.Hash(last)) {
			if err == nil && known != "" && wanted == nil {
				wanted, err = w.repo.git.NotReachedFrom(gitstore.Hash(known), []gitstore.Hash{commit.Hash})
			}
			moment := view.Moment{
				Commit: review.Hash(commit.Hash), At: commit.When, By: commit.Author.Name, Event: review.ParseEvent(commit.Message),
			}
			if (err != nil || known == "" || wanted[commit.Hash]) && !yield(moment, err) || err != nil {
				return
			}
			if delete(wanted, commit.Hash); known != "" && len(wanted) == 0 {
				return
			}
		}
	}
}

func (w *Workspace) commits() iter.Seq2[gitstore.Commit, error] { return w.commitsFrom("") }

// commitsFrom starts at a commit or, with none, at the head.
func (w *Workspace) commitsFrom(first gitstore.Hash) iter.Seq2[gitstore.Commit, error] {
	return func(yield func(gitstore.Commit, error) bool) {
		var err error
		hash := first
		if hash == "" {
			hash, err = w.repo.Head(w.name)
		}
		for err == nil {
			var commit gitstore.Commit
			if commit, err = w.repo.git.ReadCommit(hash); err != nil {
				break
			}
			if !yield(commit, nil) || len(commit.Parents) == 0 {
				return
			}
			hash = commit.Parents[0]
			if len(commit.Parents) == 1 {
				continue
			}
			var related *ancestry.Relation
			if related, err = ancestry.Relate(w.repo.git, hash, commit.Parents[1]); err != nil {
				break
			}
			for _, merged := range slices.Backward(related.Only(ancestry.Theirs)) {
				if !yield(merged.Commit, nil) {
					return
				}
			}
		}
		yield(gitstore.Commit{}, err)
	}
}

// skips lead from each commit that a pull moved the workspace to, over what
// was pulled, to the commit that was here before. That is "" if there was none.
type skips map[gitstore.Hash]gitstore.Hash

func (w *Workspace) skipsFile() string { return w.StateDir() + "/pulled.json" }

// CameByPull reports whether the workspace was made in another clone.
func (w *Workspace) CameByPull() (bool, error) {
	all, err := local.Load[skips](w.repo.state, w.skipsFile())
	return slices.Contains(slices.Collect(maps.Values(all)), ""), err
}

// NotePulledRange notes that a pull has moved the workspace from one commit to another, so that undo passes over what came.
func (w *Workspace) NotePulledRange(pulled, before gitstore.Hash) error {
	return local.Update(w.repo.state, w.skipsFile(), func(all *skips) error {
		if earlier, found := (*all)[before]; found {
			before = earlier
		}
		if before == "" || *all == nil {
			*all = skips{}
		}
		(*all)[pulled] = before
		return nil
	})
}

// localCommits yields the commits that were made in this clone, newest first. It goes
// by how they arrived, since a pulled commit can bear anyone's name.
func (w *Workspace) localCommits() iter.Seq2[gitstore.Commit, error] {
	return func(yield func(gitstore.Commit, error) bool) {
		hash, err := w.repo.Head(w.name)
		var pulled skips
		if err == nil {
			pulled, err = local.Load[skips](w.repo.state, w.skipsFile())
		}
		for err == nil {
			if before, found := pulled[hash]; found {
				hash = before
			}
			if hash == "" {
				return
			}
			var commit gitstore.Commit
			if commit, err = w.repo.git.ReadCommit(hash); err != nil {
				break
			}
			if !yield(commit, nil) || len(commit.Parents) == 0 {
				return
			}
			hash = commit.Parents[0]
		}
		yield(gitstore.Commit{}, err)
	}
}

// OwnCommits returns those that the user made in this clone.
func (w *Workspace) OwnCommits() (map[gitstore.Hash]bool, error) {
	email, err := w.repo.Email()
	if err != nil {
		return nil, err
	}
	own := map[gitstore.Hash]bool{}
	for commit, err := range w.localCommits() {
		if err != nil {
			return nil, err
		}
		own[commit.Hash] = commit.Author.Email == email
	}
	return own, nil
}

// ErrNothingToUndo means that the user has no act left to undo.
var ErrNothingToUndo = errors.New("you have done nothing here that could be undone")

// ToUndo returns the commit that a revision names or, with none, the user's last act that is not undone yet.
func (w *Workspace) ToUndo(revision string) (gitstore.Commit, error) {
	user, err := w.repo.git.Identity()
	if err != nil {
		return gitstore.Commit{}, err
	}
	var named gitstore.Hash
	commits := w.localCommits()
	if revision != "" {
		commits = w.commits()
		if named, err = w.repo.git.ResolveCommit(revision); err != nil {
			return gitstore.Commit{}, err
		}
	}
	undone := map[review.Hash]bool{}
	for commit, err := range commits {
		if err != nil || commit.Hash == named {
			return commit, err
		}
		if named != "" || undone[review.Hash(commit.Hash)] {
			continue
		}
		if event := review.ParseEvent(commit.Message); event.Verb == review.Undid {
			undone[event.Undoes] = true
		} else if commit.Author == user && len(commit.Parents) == 1 && !event.IsOnChecks() {
			return commit, nil
		}
	}
	if named != "" {
		return gitstore.Commit{}, fmt.Errorf("%s is not a commit of workspace %s; git ws log lists those", revision, w.name)
	}
	return gitstore.Commit{}, ErrNothingToUndo
}

// FollowRewrite has the local state name the commits that take the place of others. Call it inside the ref's update.
func (w *Workspace) FollowRewrite(head gitstore.Hash, rewritten map[gitstore.Hash]gitstore.Hash) error {
	current, _, err := w.Current(head)
	if err != nil {
		return err
	}
	if err := w.SavePending(current, review.Hash(rewritten[head]), current.Pending()); err != nil {
		return err
	}
	return local.Update(w.repo.state, w.skipsFile(), func(all *skips) error {
		for pulled, before := range maps.Clone(*all) {
			(*all)[cmp.Or(rewritten[pulled], pulled)] = cmp.Or(rewritten[before], before)
		}
		return nil
	})
}
