package workspace

import (
	"maps"
	"slices"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
)

// merge commits the two sides joined. A side whose history is obsolete is listed
// in the message and is no parent, so that its commits do not come back.
func (p *pulling) merge(related *ancestry, copied *Snapshot) error {
	user, err := p.repo.User()
	if err != nil {
		return err
	}
	base, err := p.repo.readBase(related)
	if err != nil {
		return err
	}
	merged := review.Merge(base,
		review.Fork{Workspace: p.before.Workspace, History: related.history(ours)},
		review.Fork{Workspace: copied.Workspace, History: related.history(theirs)})
	obsolete, err := p.repo.obsolete(related, merged.Workspace)
	if err != nil {
		return err
	}

	var revived []review.ID
	if obsolete != 0 {
		if revived, err = p.revived(related, merged.Workspace, base, copied); err != nil {
			return err
		}
	}

	files := maps.Clone(copied.files)
	maps.Copy(files, p.before.files)
	commit := newCommit{
		workspace: merged.Workspace, text: merged.Bytes(), filesOf: &Snapshot{files: files},
		by: review.Actor{Person: user}, at: time.Now(), event: review.Event{Verb: review.Joined, Detail: "from " + p.from.name, Related: revived},
	}
	switch obsolete {
	case ours:
		commit.parents, commit.event.Replaces = []*Snapshot{copied}, related.absorbed(ours)
	case theirs:
		commit.parents, commit.event.Replaces = []*Snapshot{p.before}, related.absorbed(theirs)
	case both:
		whole, err := p.repo.relate(related.tips[ours], "")
		if err != nil {
			return err
		}
		commit.event.Replaces = append(whole.absorbed(ours), related.absorbed(theirs)...)
	default:
		commit.parents = []*Snapshot{p.before, copied}
	}
	p.arrival, p.goalReplaced = Merged, merged.GoalReplaced
	p.after, err = p.repo.store(commit)
	if err != nil || obsolete&ours == 0 {
		return err
	}
	return p.skipOnOwnLine(gitstore.Hash(p.after.Commit), "")
}

// readBase returns nil if there is no base to go by, and then the merge keeps all of both sides.
func (r *Repo) readBase(related *ancestry) (*review.Workspace, error) {
	commit, err := r.base(related)
	if err != nil || commit == "" {
		return nil, err
	}
	base, err := r.snapshot(commit)
	if refusalIn(err) != nil {
		return nil, nil //nolint:nilerr // It was damaged, and has been mended since.
	} else if err != nil {
		return nil, err
	}
	return base.Workspace, nil
}

// obsolete returns the sides whose history may hold what a compaction was meant to get rid of.
func (r *Repo) obsolete(related *ancestry, merged *review.Workspace) (obsolete sides, _ error) {
	for _, side := range []sides{ours, theirs} {
		if related.isReplaced(side) {
			obsolete |= side
		}
	}
	if obsolete != 0 || len(related.compactions(ours)) == 0 {
		return obsolete, nil
	}
	// If both compacted the same history, ours gives way, and so does theirs if it kept words that are gone now.
	for _, root := range related.compactions(theirs) {
		kept, err := r.snapshot(root.Hash)
		if err != nil || !saysAllOf(merged, kept.Workspace) {
			return both, err
		}
		obsolete = ours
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
