package team

import (
	"cmp"
	"slices"

	"git-ws/review"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
)

// A merge keeps a heading that one side dropped and the other answered, even if the first then
// compacted its history to be rid of it. Such a heading is revived: the merge's message
// names it as related, and a push of that commit asks first.

// revivedBy returns the headings that a merge, or a compaction after one, names as revived.
func revivedBy(commit ancestry.Commit) []review.ID {
	if commit.Event.Verb != review.Joined && commit.Event.Verb != review.Compacted {
		return nil
	}
	return commit.Event.Related
}

// revived returns the headings of a merge that have words which one side's compaction was rid of. Base may be nil.
func (p *pulling) revived(related *ancestry.Relation, merged, base *review.Workspace, copied *workspace.Snapshot) ([]review.ID, error) {
	revived, err := unpushedRevivals(p.ws, related.Only(ancestry.Ours), merged)
	if err != nil {
		return nil, err
	}
	tips := map[ancestry.Sides]*review.Workspace{ancestry.Ours: p.before.Workspace, ancestry.Theirs: copied.Workspace}
	for compacted, other := range map[ancestry.Sides]ancestry.Sides{ancestry.Ours: ancestry.Theirs, ancestry.Theirs: ancestry.Ours} {
		if !related.IsReplaced(other) && len(related.Compactions(compacted)) == 0 {
			continue
		}
		// With no base to go by, nothing tells what the other side added from what this one removed.
		revived = append(revived, merged.Revived(cmp.Or(base, tips[other]), tips[compacted])...)
		// The other side may have merged the removal already, and then the base lacks the words too.
		for _, fork := range related.Forks(other) {
			earlier, err := p.from.repo.Snapshot(fork)
			if err == nil {
				revived = append(revived, merged.Revived(earlier.Workspace, tips[compacted])...)
			} else if review.RefusalIn(err) == nil {
				return nil, err
			}
		}
	}
	slices.Sort(revived)
	return slices.Compact(revived), nil
}

// unpushedRevivals returns the headings of a workspace that some commits revived, unless a remote
// has the commit. Whatever replaces those commits must name them in turn.
func unpushedRevivals(ws *workspace.Workspace, commits []ancestry.Commit, content *review.Workspace) ([]review.ID, error) {
	commits = slices.DeleteFunc(commits, func(commit ancestry.Commit) bool { return len(revivedBy(commit)) == 0 })
	if len(commits) == 0 {
		return nil, nil
	}
	seen, err := lastSeen(ws.Repo(), ws.Name())
	if err != nil {
		return nil, err
	}
	var revived []review.ID
	for _, commit := range commits {
		if !ancestry.IsWithinAny(ws.Repo().Git(), commit.Hash, seen[ws.Name()]) {
			revived = append(revived, revivedBy(commit)...)
		}
	}
	index := content.Index()
	return slices.DeleteFunc(revived, func(id review.ID) bool {
		_, stays := index[id]
		return !stays
	}), nil
}
