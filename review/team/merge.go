package team

import (
	"runtime/debug"
	"slices"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
)

// merge commits the two sides joined. A side whose history is obsolete is listed
// in the message and is no parent, so that its commits do not come back.
func (p *pulling) merge(related *ancestry.Relation, copied *workspace.Snapshot) error {
	user, err := p.from.repo.User()
	if err != nil {
		return err
	}
	base, err := readBase(p.from.repo, related)
	if err != nil {
		return err
	}
	merged := review.Merge(base,
		review.Fork{Workspace: p.before.Workspace, History: related.History(ancestry.Ours)},
		review.Fork{Workspace: copied.Workspace, History: related.History(ancestry.Theirs)})
	obsolete, err := obsoleteSides(p.from.repo, related, merged.Workspace)
	if err != nil {
		return err
	}

	var revived []review.ID
	if obsolete != 0 {
		if revived, err = p.revived(related, merged.Workspace, base, copied); err != nil {
			return err
		}
	}

	if len(copied.Text()) > workspace.HugeFile {
		debug.FreeOSMemory() // The base is done with, and the merged text can take its place.
	}
	commit := workspace.NewCommit{
		Workspace: merged.Workspace, Text: merged.Bytes(),
		By: review.Actor{Person: user}, At: time.Now(), Event: review.Event{Verb: review.Joined, Detail: "from " + p.from.name, Related: revived},
	}
	switch obsolete {
	case ancestry.Ours:
		commit.Parents, commit.Event.Replaces = []review.Hash{copied.Commit}, related.Absorbed(ancestry.Ours)
	case ancestry.Theirs:
		commit.Parents, commit.Event.Replaces = []review.Hash{p.before.Commit}, related.Absorbed(ancestry.Theirs)
	case ancestry.Both:
		whole, err := ancestry.Relate(p.from.repo.Git(), related.Tips[ancestry.Ours], "")
		if err != nil {
			return err
		}
		commit.Event.Replaces = append(whole.Absorbed(ancestry.Ours), related.Absorbed(ancestry.Theirs)...)
	default:
		commit.Parents = []review.Hash{p.before.Commit, copied.Commit}
	}
	p.arrival, p.goalReplaced = Merged, merged.GoalReplaced
	p.after, err = p.from.repo.Store(commit)
	if err != nil || obsolete&ancestry.Ours == 0 {
		return err
	}
	return p.ws.NotePulledRange(gitstore.Hash(p.after.Commit), "")
}

// readBase returns nil if there is no base to go by, and then the merge keeps all of both sides.
func readBase(repo *workspace.Repo, related *ancestry.Relation) (*review.Workspace, error) {
	commit, err := ancestry.Base(repo.Git(), related)
	if err != nil || commit == "" {
		return nil, err
	}
	base, err := repo.Earlier(commit)
	if review.RefusalIn(err) != nil {
		return nil, nil //nolint:nilerr // It was damaged, and has been mended since.
	} else if err != nil {
		return nil, err
	}
	return base.Workspace, nil
}

// obsoleteSides returns the sides whose history may hold what a compaction was meant to get rid of.
func obsoleteSides(repo *workspace.Repo, related *ancestry.Relation, merged *review.Workspace) (obsolete ancestry.Sides, _ error) {
	for _, side := range []ancestry.Sides{ancestry.Ours, ancestry.Theirs} {
		if related.IsReplaced(side) {
			obsolete |= side
		}
	}
	if obsolete != 0 || len(related.Compactions(ancestry.Ours)) == 0 {
		return obsolete, nil
	}
	// If both compacted the same history, ours gives way, and so does theirs if it kept words that are gone now.
	for _, root := range related.Compactions(ancestry.Theirs) {
		kept, err := repo.Snapshot(root.Hash)
		if err != nil || !saysAllOf(merged, kept.Workspace) {
			return ancestry.Both, err
		}
		obsolete = ancestry.Ours
	}
	return obsolete, nil
}

func saysAllOf(ws, earlier *review.Workspace) bool {
	now, rules := ws.Index(), ws.Rules()
	for id, was := range earlier.Index() {
		if heading, found := now[id]; !found || heading.Digest() != was.Digest() ||
			!slices.EqualFunc(heading.Body().Places, was.Body().Places, sameQuote) {
			return false
		}
	}
	return (earlier.Goal() == "" || earlier.Goal() == ws.Goal()) &&
		!slices.ContainsFunc(earlier.Rules(), func(rule review.Rule) bool { return !slices.Contains(rules, rule) })
}

func sameQuote(a, b review.Place) bool {
	return a.Path == b.Path && a.Excerpt.Picture == b.Excerpt.Picture &&
		slices.Equal(a.Excerpt.Lines, b.Excerpt.Lines) && slices.Equal(a.Quote, b.Quote)
}
