package work

import (
	"errors"
	"slices"
	"sync"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/delta"
)

// committedElsewhere has a hold for each commit that a question names, that was not made here, and that this
// clone has. A copy stands in for one that a rebase or an amend has replaced, and rewritten then says so.
func (w worktree) committedElsewhere(named, here review.WorkDone) (holds []Hold, rewritten bool, _ error) {
	recent, shown := sync.OnceValues(w.git.RecentByKey), map[gitstore.Hash]bool{}
	for _, hash := range named.Commits {
		if slices.Contains(here.Commits, hash) {
			continue
		}
		byKey, err := recent()
		if err != nil {
			return nil, false, err
		}
		original, copies := gitstore.Hash(hash), byKey[gitstore.CommitKey(named.Keys[hash])]
		candidates := []gitstore.Hash{original}
		if !slices.ContainsFunc(copies, func(commit gitstore.Commit) bool { return commit.Hash == original }) {
			for _, commit := range slices.Backward(copies) {
				candidates = slices.Insert(candidates, 0, commit.Hash)
			}
		}
		for _, commit := range candidates {
			changes, err := w.changesOf(commit, named)
			if err != nil {
				return nil, false, err
			} else if len(changes) > 0 && !shown[commit] {
				holds, shown[commit], rewritten = append(holds, Hold{Files: changes}), true, rewritten || commit != original
				break
			}
		}
	}
	return holds, rewritten, nil
}

// changesOf returns what a commit did to the files of some work, since it can have taken in others. One that this clone lacks did nothing.
func (w worktree) changesOf(hash gitstore.Hash, work review.WorkDone) (changes []delta.File, _ error) {
	commit, err := w.git.ReadCommit(hash)
	if err == nil {
		changes, err = w.between(append(commit.Parents, "")[0], hash)
	}
	if errors.Is(err, gitstore.ErrNotFound) {
		return nil, nil
	}
	return slices.DeleteFunc(changes, func(file delta.File) bool { return !work.More && !slices.Contains(work.Files, string(file.Path)) }), err
}
