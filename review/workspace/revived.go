package workspace

import (
	"cmp"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// A merge keeps a heading that one side dropped and the other answered, even if the first then
// compacted its history to be rid of it. Such a heading is revived: the merge's message
// names it as related, and a push of that commit asks first.

// revived returns the headings that a merge, or a compaction after one, names as revived.
func (a ancestor) revived() []review.ID {
	if a.event.Verb != review.Joined && a.event.Verb != review.Compacted {
		return nil
	}
	return a.event.Related
}

// revived returns the headings of a merge that have words which one side's compaction was rid of. Base may be nil.
func (p *pulling) revived(related *ancestry, merged, base *review.Workspace, copied *Snapshot) ([]review.ID, error) {
	revived, err := p.unpushedRevivals(related.only(ours), merged)
	if err != nil {
		return nil, err
	}
	tips := map[sides]*review.Workspace{ours: p.before.Workspace, theirs: copied.Workspace}
	for compacted, other := range map[sides]sides{ours: theirs, theirs: ours} {
		if !related.isReplaced(other) && len(related.compactions(compacted)) == 0 {
			continue
		}
		// With no base to go by, nothing tells what the other side added from what this one removed.
		revived = append(revived, merged.Revived(cmp.Or(base, tips[other]), tips[compacted])...)
		// The other side may have merged the removal already, and then the base lacks the words too.
		for _, fork := range related.forks(other) {
			earlier, err := p.repo.snapshot(fork)
			if err == nil {
				revived = append(revived, merged.Revived(earlier.Workspace, tips[compacted])...)
			} else if refusalIn(err) == nil {
				return nil, err
			}
		}
	}
	slices.Sort(revived)
	return slices.Compact(revived), nil
}

// forks are the shared commits that a side's own commits start from.
func (a *ancestry) forks(side sides) []gitstore.Hash {
	var forks []gitstore.Hash
	for _, commit := range a.only(side) {
		forks = append(forks, commit.Parents...)
	}
	return slices.DeleteFunc(forks, func(parent gitstore.Hash) bool { return a.holders(parent) != both })
}

// unpushedRevivals returns the headings of a workspace that some commits revived, unless a remote
// has the commit. Whatever replaces those commits must name them in turn.
func (w *Workspace) unpushedRevivals(commits []ancestor, ws *review.Workspace) ([]review.ID, error) {
	commits = slices.DeleteFunc(commits, func(commit ancestor) bool { return len(commit.revived()) == 0 })
	if len(commits) == 0 {
		return nil, nil
	}
	seen, err := w.repo.lastSeen(w.name)
	if err != nil {
		return nil, err
	}
	var revived []review.ID
	for _, commit := range commits {
		if !w.repo.isWithinAny(commit.Hash, seen[w.name]) {
			revived = append(revived, commit.revived()...)
		}
	}
	index := ws.Index()
	return slices.DeleteFunc(revived, func(id review.ID) bool {
		_, stays := index[id]
		return !stays
	}), nil
}

// isWithinAny reports whether one of the tips descends from a commit, or stands for it.
func (r *Repo) isWithinAny(commit gitstore.Hash, tips []gitstore.Hash) bool {
	return slices.ContainsFunc(tips, func(tip gitstore.Hash) bool {
		related, isKin := r.kinship(commit, tip)
		return isKin && related.isWithin(ours)
	})
}
