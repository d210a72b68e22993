package workspace

import (
	"iter"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/view"
)

// History yields the workspace's commits, newest first, reading each only when it is reached.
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
		}
		yield(gitstore.Commit{}, err)
	}
}
