package workspace

import (
	"iter"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/view"
)

// History yields the workspace's commits, newest first, reading each only when it is
// reached. What a merge brought in comes right after it.
func (w *Workspace) History() iter.Seq2[view.Moment, error] {
	return func(yield func(view.Moment, error) bool) {
		for commit, err := range w.commits() {
			moment := view.Moment{
				Commit: review.Hash(commit.Hash), At: commit.When, By: commit.Author.Name, Event: review.ParseEvent(commit.Message),
			}
			if !yield(moment, err) {
				return
			}
		}
	}
}

func (w *Workspace) commits() iter.Seq2[gitstore.Commit, error] {
	return func(yield func(gitstore.Commit, error) bool) {
		hash, err := w.repo.head(w.name)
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
			var related *ancestry
			if related, err = w.repo.relate(hash, commit.Parents[1]); err != nil {
				break
			}
			for _, merged := range slices.Backward(related.only(theirs)) {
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

func (w *Workspace) skipsFile() string { return w.stateDir() + "/pulled.json" }

func (w *Workspace) skipOnOwnLine(pulled, before gitstore.Hash) error {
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

// ownLine yields the commits that were made in this clone, newest first. It goes
// by how they arrived, since a pulled commit can bear anyone's name.
func (w *Workspace) ownLine() iter.Seq2[gitstore.Commit, error] {
	return func(yield func(gitstore.Commit, error) bool) {
		hash, err := w.repo.head(w.name)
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
