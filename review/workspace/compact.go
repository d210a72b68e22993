package workspace

import (
	"maps"
	"slices"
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
		replaced, commits, err := w.repo.standsFor(head)
		if result = (Result{Outcome: review.Outcome{Workspace: current.Workspace}}); err != nil || commits == 1 {
			return head, err
		}
		result.Changed = true
		result.Event = review.Event{Verb: review.Compacted, Detail: review.Count(commits, "commit"), Replaces: replaced}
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

// standsFor names a commit, its ancestors, and all that any of them replaced. Commits counts the first two.
func (r *Repo) standsFor(head gitstore.Hash) (all []review.Hash, commits int, err error) {
	named, visited := map[review.Hash]bool{}, map[gitstore.Hash]bool{head: true}
	for queue := []gitstore.Hash{head}; len(queue) > 0; queue = queue[1:] {
		commit, err := r.git.ReadCommit(queue[0])
		if err != nil {
			return nil, 0, err
		}
		for _, hash := range append(review.ParseEvent(commit.Message).Replaces, review.Hash(commit.Hash)) {
			named[hash.Abbreviated()] = true
		}
		for _, parent := range commit.Parents {
			if !visited[parent] {
				queue, visited[parent] = append(queue, parent), true
			}
		}
	}
	return slices.Sorted(maps.Keys(named)), len(visited), nil
}
