package printed

import (
	"slices"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// CarryOver keeps the memory in step with an act of the user's, in any interface.
// A user who had seen a heading knows what they did to it, so their own act makes nothing unseen.
func CarryOver(ws *workspace.Workspace, act workspace.Committed) error {
	if !act.Changed {
		return nil
	}
	m := Of(ws, false)
	if before, err := local.Load[record](m.state, m.file); err != nil || before.IsEmpty() {
		return err
	}
	return m.update(func(r *record) error {
		if act.Event.Verb == review.Cleaned {
			for _, id := range act.Event.Related {
				delete(r.Marks, Key(id))
			}
		} else if err := r.carryHeadings(ws, act); err != nil {
			return err
		}
		if policy := Key(review.PolicyID); r.Marked(policy) != "" && r.Marked(policy) == act.Before.PolicyDigest() {
			r.Marks[policy] = mark{rank: r.rankOf(policy), Version: act.Workspace.PolicyDigest()}
		}
		if r.Listed == act.Before.Commit {
			r.Listed = act.Commit
		}
		return nil
	})
}

func (r *record) carryHeadings(ws *workspace.Workspace, act workspace.Committed) error {
	recalled := Recalled{record: *r, ws: ws}
	for _, id := range slices.Concat(act.Event.IDs, act.Event.Related) {
		after, stays := act.Workspace.Get(id)
		if !stays {
			delete(r.Marks, Key(id))
			continue
		}
		after = after.Top()
		key, was, is := Key(after.ID()), act.Before.VersionOf(after.ID()), after.Version()
		handedOver := after.State().Turn() == review.WritersTurn
		if r.Marked(key) == "" && (r.Listed == "" || !handedOver && (was == is || r.Listed == act.Before.Commit)) {
			continue
		}
		if seen, err := recalled.Version(act.Before, after.ID()); err != nil {
			return err
		} else if seen == "" || seen != was {
			continue
		}
		carried := mark{r.rankOf(key), is, handedOver}
		// The user is done with these words. When the question comes back, its row in a list is news enough.
		if after.IsQuestion() && after.State().Turn() != review.UsersTurn && after.Proposal() == nil {
			carried.Extent = min(carried.Extent, Row)
		}
		r.Marks[key] = carried
	}
	return nil
}
