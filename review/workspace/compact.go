package workspace

import (
	"time"

	"git-ws/gitstore"
	"git-ws/review"
)

// Compact replaces the history by one commit, which has the present file and
// names every commit that it stands for, so that other clones can still merge with it.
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
		commits := len(history.commits)
		if result = (Result{Outcome: review.Outcome{Workspace: current.Workspace}, Changed: commits > 1}); !result.Changed {
			return head, nil
		}
		result.Event = review.Event{Verb: review.Compacted, Detail: review.Count(commits, "commit"), Replaces: history.absorbed(ours)}
		root, err := w.repo.store(draft{
			workspace: current.Workspace, text: current.Bytes(), filesOf: current,
			by: review.Actor{Person: user}, at: time.Now(), event: result.Event,
		})
		if err != nil {
			return "", err
		}
		return gitstore.Hash(root.Commit), w.savePending(current, root.Commit, current.Pending())
	})
	result.Commit = review.Hash(head)
	return result, err
}
