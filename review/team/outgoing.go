package team

import (
	"maps"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/ancestry"
	"git-ws/review/quoted"
	"git-ws/review/workspace"
)

// UnconfirmedError is a push that would publish something which the user has to agree to first.
type UnconfirmedError struct {
	// Paths are the files of which it quotes something that is not committed.
	Paths []string
	// Revived are the headings with words that a compaction was to get rid of, and that a merge has brought back.
	Revived []review.ID
	// digests stand for exactly that content.
	digests []string
}

func (e *UnconfirmedError) Error() string { return "this would publish " + e.What() }

// What says what would be published, as the end of a sentence.
func (e *UnconfirmedError) What() string {
	var parts []string
	if len(e.Paths) > 0 {
		parts = append(parts, "uncommitted content of "+strings.Join(e.Paths, ", "))
	}
	for _, id := range e.Revived {
		parts = append(parts, "the words of "+string(id)+" that were removed and compacted away")
	}
	return strings.Join(parts, ", and ")
}

// checkOutgoing fails with an [*UnconfirmedError] unless the commits that we have alone may go without asking.
func checkOutgoing(ws *workspace.Workspace, related *ancestry.Relation) error {
	outgoing := related.Only(ancestry.Ours)
	if !slices.ContainsFunc(outgoing, func(commit ancestry.Commit) bool { return !leavesQuotes(commit.Event.Verb) }) {
		return nil
	}
	confirmed, err := loadConfirmed(ws.Repo())
	if err != nil {
		return err
	}
	quotes, published, err := outgoingQuotes(ws.Repo(), related, outgoing)
	if err != nil {
		return err
	}
	uncommitted, err := uncommittedQuotes(ws.Repo(), quotes, published, confirmed)
	if err != nil {
		return err
	}

	unconfirmed := &UnconfirmedError{Paths: quoted.Paths(uncommitted)}
	for _, quote := range uncommitted {
		unconfirmed.digests = append(unconfirmed.digests, quote.Digest())
	}
	for _, commit := range outgoing {
		for _, id := range revivedBy(commit) {
			if digest := string(commit.Hash) + " " + string(id); !confirmed[digest] {
				unconfirmed.Revived, unconfirmed.digests = append(unconfirmed.Revived, id), append(unconfirmed.digests, digest)
			}
		}
	}
	if len(unconfirmed.digests) == 0 {
		return nil
	}
	unconfirmed.Revived = slices.Compact(slices.Sorted(slices.Values(unconfirmed.Revived)))
	return unconfirmed
}

// outgoingQuotes returns what the commits quote, and the remote's commits that they build on.
func outgoingQuotes(repo *workspace.Repo, related *ancestry.Relation, outgoing []ancestry.Commit) (_ *quoted.Set, published []gitstore.Hash, _ error) {
	var quotes quoted.Set
	if their := related.Tips[ancestry.Theirs]; their != "" {
		snapshot, err := repo.Snapshot(their)
		if err != nil {
			return nil, nil, err
		}
		quotes.PassOver(snapshot.Workspace)
		published = append(published, their)
	}
	own := []gitstore.Hash{related.Tips[ancestry.Ours]}
	for _, commit := range slices.Backward(outgoing) { // A pack mostly has a file as a delta on its later version.
		for _, parent := range commit.Parents {
			if related.Holders(parent) != ancestry.Ours {
				published = append(published, parent)
			} else if !keepsQuotes(commit.Event.Verb) { // What any other commit quotes is still there in its child.
				own = append(own, parent)
			}
		}
	}
	return &quotes, slices.Compact(published), addQuotes(repo, quotes.Add, own)
}

// keepsQuotes reports whether an act is known never to remove a quote of a file.
func keepsQuotes(verb review.Verb) bool {
	return slices.Contains([]review.Verb{review.Asked, review.Told, review.Toured, review.Raised, review.Answered}, verb) || leavesQuotes(verb)
}

// leavesQuotes reports whether an act is known neither to add nor to remove one.
func leavesQuotes(verb review.Verb) bool {
	return slices.Contains([]review.Verb{
		review.Settled, review.Unsettled, review.PutAside, review.TakenBack,
		review.MarkedRead, review.MarkedNew, review.MarkedPin, review.Unpinned, review.Prioritized, review.Reordered, review.GoalSet, review.ReviewSet,
		review.Verb(review.Work), review.Verb(review.PutDown), review.Verb(review.HandOver), review.Verb(review.CloseForSure),
	}, verb)
}

// unshared returns the commits that open questions are about, and that the remote does not have.
func (r *Remote) unshared(snapshot *workspace.Snapshot) ([]review.Hash, error) {
	reviewed := map[gitstore.Hash]bool{}
	for _, heading := range snapshot.Headings() {
		if change := heading.Change(); heading.State().Turn() == review.NobodysTurn {
			continue
		} else if change.Tip == review.Worktree {
			reviewed[gitstore.Hash(change.Base)] = true
		} else {
			reviewed[gitstore.Hash(change.Tip)] = true
		}
	}
	lacking, err := r.repo.Git().NotOn(r.name, slices.Sorted(maps.Keys(reviewed)))
	var commits []review.Hash
	for _, commit := range lacking {
		commits = append(commits, review.Hash(commit))
	}
	return commits, err
}
