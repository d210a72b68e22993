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
		hash, err := w.repo.head(w.name)
		for err == nil {
			var commit gitstore.Commit
			if commit, err = w.repo.git.ReadCommit(hash); err != nil {
				break
			}
			moment := view.Moment{
				Commit: review.Hash(hash), At: commit.When, By: commit.Author.Name, Event: review.ParseEvent(commit.Message),
			}
			if !yield(moment, nil) || len(commit.Parents) == 0 {
				return
			}
			hash = commit.Parents[0]
		}
		yield(view.Moment{}, err)
	}
}
