package workspace

import (
	"cmp"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// sides is a set of the two histories that are being compared.
type sides uint8

const (
	ours sides = 1 << iota
	theirs
	both = ours | theirs
)

// ancestry says how two histories are related. A commit counts as having among
// its ancestors those that it replaces, which is what makes compaction safe.
type ancestry struct {
	tips map[sides]gitstore.Hash
	// commits are all that either side has alone, and the newest that they share.
	commits map[gitstore.Hash]ancestor
	// reached says which tips descend from a commit, and replaced which stand for it, by its abbreviation.
	reached  map[gitstore.Hash]sides
	replaced map[review.Hash]sides
}

type ancestor struct {
	gitstore.Commit
	event review.Event
}

func abbreviated(hash gitstore.Hash) review.Hash { return review.Hash(hash).Abbreviated() }

// relate walks back from two commits, either of which may be "", until every path
// has come down to one that they share. It does not look at clocks, which may be wrong.
func (r *Repo) relate(our, their gitstore.Hash) (*ancestry, error) {
	a := &ancestry{
		tips:    map[sides]gitstore.Hash{ours: our, theirs: their},
		commits: map[gitstore.Hash]ancestor{}, reached: map[gitstore.Hash]sides{}, replaced: map[review.Hash]sides{},
	}
	var queue []gitstore.Hash
	var reach func(gitstore.Hash, sides)
	reach = func(hash gitstore.Hash, from sides) {
		before := a.reached[hash]
		if hash == "" || before&from == from {
			return
		}
		a.reached[hash] |= from
		if before == 0 {
			queue = append(queue, hash)
		}
		for _, parent := range a.commits[hash].Parents {
			reach(parent, from)
		}
	}
	reach(our, ours)
	reach(their, theirs)

	for passedRoot := false; len(queue) > 0; queue = queue[1:] {
		commit, err := r.git.ReadCommit(queue[0])
		if err != nil {
			return nil, err
		}
		a.commits[commit.Hash] = ancestor{commit, review.ParseEvent(commit.Message)}
		if len(queue) == 1 && a.reached[commit.Hash] == both && !passedRoot {
			break // All that was read descends from this one, so none of it is further down.
		}
		passedRoot = passedRoot || len(commit.Parents) == 0
		for _, parent := range commit.Parents {
			reach(parent, a.reached[commit.Hash])
		}
	}
	for hash, commit := range a.commits {
		for _, old := range commit.event.Replaces {
			a.replaced[old] |= a.reached[hash]
		}
	}
	return a, nil
}

// holders are the sides that descend from a commit or stand for it.
func (a *ancestry) holders(hash gitstore.Hash) sides {
	return a.reached[hash] | a.replaced[abbreviated(hash)]
}

// isWithin reports whether a side has nothing that the other lacks.
func (a *ancestry) isWithin(side sides) bool { return a.holders(a.tips[side]) == both }

// kinship relates two commits, and reports whether they have any history in common, or stand for some.
// A history that cannot be read has none; whoever reads it for its own sake says what is wrong.
func (r *Repo) kinship(our, their gitstore.Hash) (_ *ancestry, isKin bool) {
	a, err := r.relate(our, their)
	if err != nil {
		return nil, false
	}
	for hash := range a.commits {
		if a.holders(hash) == both {
			return a, true
		}
	}
	return a, slices.Contains(slices.Collect(maps.Values(a.replaced)), both)
}

// isAncestor reports whether git too would call a side's tip an ancestor of the other's.
func (a *ancestry) isAncestor(side sides) bool { return a.reached[a.tips[side]] == both }

// only returns the commits that one side has alone, each after its parents.
func (a *ancestry) only(side sides) []ancestor {
	var commits []ancestor
	seen := map[gitstore.Hash]bool{}
	var visit func(gitstore.Hash)
	visit = func(hash gitstore.Hash) {
		if seen[hash] || a.holders(hash) != side {
			return
		}
		seen[hash] = true
		for _, parent := range a.commits[hash].Parents {
			visit(parent)
		}
		commits = append(commits, a.commits[hash])
	}
	visit(a.tips[side])
	return commits
}

// isReplaced reports whether a side descends from history that the other has done away with.
func (a *ancestry) isReplaced(side sides) bool {
	for hash, from := range a.reached {
		if from == side && a.holders(hash) == both {
			return true
		}
	}
	return false
}

// compactions returns the roots that a side has alone, and that stand for history which the other has replaced too.
func (a *ancestry) compactions(side sides) []ancestor {
	return slices.DeleteFunc(a.only(side), func(commit ancestor) bool {
		return len(commit.Parents) > 0 || !slices.ContainsFunc(commit.event.Replaces, func(old review.Hash) bool { return a.replaced[old] == both })
	})
}

// absorbed lists what the other side must stand for to have all of this one.
func (a *ancestry) absorbed(side sides) []review.Hash {
	var hashes []review.Hash
	for _, commit := range a.only(side) {
		hashes = append(hashes, abbreviated(commit.Hash))
		for _, old := range commit.event.Replaces {
			if a.replaced[old] == side {
				hashes = append(hashes, old)
			}
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// base returns the latest commit that both sides have, or "" if this clone has none such.
func (r *Repo) base(a *ancestry) (gitstore.Hash, error) {
	var shared []gitstore.Commit
	older := map[review.Hash]bool{}
	share := func(commit gitstore.Commit) {
		shared = append(shared, commit)
		for _, parent := range commit.Parents {
			older[abbreviated(parent)] = true
		}
		for _, old := range review.ParseEvent(commit.Message).Replaces {
			older[old] = true
		}
	}
	for hash, commit := range a.commits {
		if a.holders(hash) == both {
			share(commit.Commit)
		}
	}

	// What each side has replaced by itself is still here, until git prunes it.
	var replaced []string
	for old, by := range a.replaced {
		if by == both && !older[old] {
			replaced = append(replaced, string(old))
		}
	}
	kept, err := r.git.CommitsNamed(replaced)
	if err != nil {
		return "", err
	}
	for _, hash := range kept {
		commit, err := r.git.ReadCommit(hash)
		if err != nil {
			return "", err
		}
		share(commit)
	}

	shared = slices.DeleteFunc(shared, func(commit gitstore.Commit) bool { return older[abbreviated(commit.Hash)] })
	if len(shared) == 0 {
		return "", nil
	}
	// Any of these is a sound base. The clocks only make both sides choose the same.
	return slices.MaxFunc(shared, func(x, y gitstore.Commit) int {
		return cmp.Or(x.When.Compare(y.When), cmp.Compare(x.Hash, y.Hash))
	}).Hash, nil
}

// history are the acts that one side has alone, oldest first.
func (a *ancestry) history(side sides) []review.HistoryEntry {
	var history []review.HistoryEntry
	for _, commit := range a.only(side) {
		person := commit.OnBehalfOf()
		by := review.Actor{Person: review.Person(person)}
		// A forge's editor, too, commits under another name than the author's, but not at the same address.
		if commit.Author.Email != person.Email {
			by.Person = review.Person(commit.Author)
		} else if commit.Author.Name != person.Name {
			by.Writer = review.WriterName(commit.Author.Name)
		}
		history = append(history, review.HistoryEntry{At: commit.When, By: by, Event: commit.event})
	}
	return history
}
