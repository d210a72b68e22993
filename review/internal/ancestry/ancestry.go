// Package ancestry compares two histories of a workspace, either of which may have been compacted.
package ancestry

import (
	"cmp"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// Sides is a set of the two histories that are being compared.
type Sides uint8

// The sides. Ours is the first of the two commits that are related.
const (
	Ours Sides = 1 << iota
	Theirs
	Both = Ours | Theirs
)

// Relation says how two histories are related. A commit counts as having among
// its ancestors those that it replaces, which is what makes compaction safe.
type Relation struct {
	Tips map[Sides]gitstore.Hash
	// Commits are all that either side has alone, and the newest that they share.
	Commits map[gitstore.Hash]Commit
	// reached says which tips descend from a commit, and replaced which stand for it, by its abbreviation.
	reached  map[gitstore.Hash]Sides
	replaced map[review.Hash]Sides
}

// Commit is one of a workspace, with the event that its message records.
type Commit struct {
	gitstore.Commit
	Event review.Event
}

func abbreviated(hash gitstore.Hash) review.Hash { return review.Hash(hash).Abbreviated() }

// Relate walks back from two commits, either of which may be "", until every path
// has come down to one that they share. It does not look at clocks, which may be wrong.
func Relate(git *gitstore.Repo, our, their gitstore.Hash) (*Relation, error) {
	a := &Relation{
		Tips:    map[Sides]gitstore.Hash{Ours: our, Theirs: their},
		Commits: map[gitstore.Hash]Commit{}, reached: map[gitstore.Hash]Sides{}, replaced: map[review.Hash]Sides{},
	}
	var queue []gitstore.Hash
	var reach func(gitstore.Hash, Sides)
	reach = func(hash gitstore.Hash, from Sides) {
		before := a.reached[hash]
		if hash == "" || before&from == from {
			return
		}
		a.reached[hash] |= from
		if before == 0 {
			queue = append(queue, hash)
		}
		for _, parent := range a.Commits[hash].Parents {
			reach(parent, from)
		}
	}
	reach(our, Ours)
	reach(their, Theirs)

	for passedRoot := false; len(queue) > 0; queue = queue[1:] {
		commit, err := git.ReadCommit(queue[0])
		if err != nil {
			return nil, err
		}
		a.Commits[commit.Hash] = Commit{commit, review.ParseEvent(commit.Message)}
		if len(queue) == 1 && a.reached[commit.Hash] == Both && !passedRoot {
			break // All that was read descends from this one, so none of it is further down.
		}
		passedRoot = passedRoot || len(commit.Parents) == 0
		for _, parent := range commit.Parents {
			reach(parent, a.reached[commit.Hash])
		}
	}
	for hash, commit := range a.Commits {
		for _, old := range commit.Event.Replaces {
			a.replaced[old] |= a.reached[hash]
		}
	}
	return a, nil
}

// Holders are the sides that descend from a commit or stand for it.
func (a *Relation) Holders(hash gitstore.Hash) Sides {
	return a.reached[hash] | a.replaced[abbreviated(hash)]
}

// IsWithin reports whether a side has nothing that the other lacks.
func (a *Relation) IsWithin(side Sides) bool { return a.Holders(a.Tips[side]) == Both }

// Kinship relates two commits, and reports whether they have any history in common, or stand for some.
// A history that cannot be read has none; whoever reads it for its own sake says what is wrong.
func Kinship(git *gitstore.Repo, our, their gitstore.Hash) (_ *Relation, isKin bool) {
	a, err := Relate(git, our, their)
	if err != nil {
		return nil, false
	}
	for hash := range a.Commits {
		if a.Holders(hash) == Both {
			return a, true
		}
	}
	return a, slices.Contains(slices.Collect(maps.Values(a.replaced)), Both)
}

// IsAncestor reports whether git too would call a side's tip an ancestor of the other's.
func (a *Relation) IsAncestor(side Sides) bool { return a.reached[a.Tips[side]] == Both }

// Only returns the commits that one side has alone, each after its parents.
func (a *Relation) Only(side Sides) []Commit {
	var commits []Commit
	seen := map[gitstore.Hash]bool{}
	var visit func(gitstore.Hash)
	visit = func(hash gitstore.Hash) {
		if seen[hash] || a.Holders(hash) != side {
			return
		}
		seen[hash] = true
		for _, parent := range a.Commits[hash].Parents {
			visit(parent)
		}
		commits = append(commits, a.Commits[hash])
	}
	visit(a.Tips[side])
	return commits
}

// IsReplaced reports whether a side descends from history that the other has done away with.
func (a *Relation) IsReplaced(side Sides) bool {
	for hash, from := range a.reached {
		if from == side && a.Holders(hash) == Both {
			return true
		}
	}
	return false
}

// Compactions returns the roots that a side has alone, and that stand for history which the other has replaced too.
func (a *Relation) Compactions(side Sides) []Commit {
	return slices.DeleteFunc(a.Only(side), func(commit Commit) bool {
		return len(commit.Parents) > 0 || !slices.ContainsFunc(commit.Event.Replaces, func(old review.Hash) bool { return a.replaced[old] == Both })
	})
}

// Absorbed lists what the other side must stand for to have all of this one.
func (a *Relation) Absorbed(side Sides) []review.Hash {
	var hashes []review.Hash
	for _, commit := range a.Only(side) {
		hashes = append(hashes, abbreviated(commit.Hash))
		for _, old := range commit.Event.Replaces {
			if a.replaced[old] == side {
				hashes = append(hashes, old)
			}
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// Base returns the latest commit that both sides have, or "" if this clone has none such.
func Base(git *gitstore.Repo, a *Relation) (gitstore.Hash, error) {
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
	for hash, commit := range a.Commits {
		if a.Holders(hash) == Both {
			share(commit.Commit)
		}
	}

	// What each side has replaced by itself is still here, until git prunes it.
	var replaced []string
	for old, by := range a.replaced {
		if by == Both && !older[old] {
			replaced = append(replaced, string(old))
		}
	}
	kept, err := git.CommitsNamed(replaced)
	if err != nil {
		return "", err
	}
	for _, hash := range kept {
		commit, err := git.ReadCommit(hash)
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

// History are the acts that one side has alone, oldest first.
func (a *Relation) History(side Sides) []review.HistoryEntry {
	var history []review.HistoryEntry
	for _, commit := range a.Only(side) {
		person := commit.OnBehalfOf()
		by := review.Actor{Person: review.Person(person)}
		// A forge's editor, too, commits under another name than the author's, but not at the same address.
		if commit.Author.Email != person.Email {
			by.Person = review.Person(commit.Author)
		} else if commit.Author.Name != person.Name {
			by.Writer = review.WriterName(commit.Author.Name)
		}
		history = append(history, review.HistoryEntry{At: commit.When, By: by, Event: commit.Event})
	}
	return history
}

// Forks are the shared commits that a side's own commits start from.
func (a *Relation) Forks(side Sides) []gitstore.Hash {
	var forks []gitstore.Hash
	for _, commit := range a.Only(side) {
		forks = append(forks, commit.Parents...)
	}
	return slices.DeleteFunc(forks, func(parent gitstore.Hash) bool { return a.Holders(parent) != Both })
}

// AreKin reports whether two commits have any history in common.
func AreKin(git *gitstore.Repo, one, other gitstore.Hash) bool {
	_, isKin := Kinship(git, one, other)
	return isKin
}

// IsWithinAny reports whether one of the tips descends from a commit, or stands for it.
func IsWithinAny(git *gitstore.Repo, commit gitstore.Hash, Tips []gitstore.Hash) bool {
	return slices.ContainsFunc(Tips, func(tip gitstore.Hash) bool {
		related, isKin := Kinship(git, commit, tip)
		return isKin && related.IsWithin(Ours)
	})
}
