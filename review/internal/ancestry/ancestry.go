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
	r := &Relation{
		Tips:    map[Sides]gitstore.Hash{Ours: our, Theirs: their},
		Commits: map[gitstore.Hash]Commit{}, reached: map[gitstore.Hash]Sides{}, replaced: map[review.Hash]Sides{},
	}
	var queue []gitstore.Hash
	var reach func(gitstore.Hash, Sides)
	reach = func(hash gitstore.Hash, from Sides) {
		before := r.reached[hash]
		if hash == "" || before&from == from {
			return
		}
		r.reached[hash] |= from
		if before == 0 {
			queue = append(queue, hash)
		}
		for _, parent := range r.Commits[hash].Parents {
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
		r.Commits[commit.Hash] = Commit{commit, review.ParseEvent(commit.Message)}
		if len(queue) == 1 && r.reached[commit.Hash] == Both && !passedRoot {
			break // All that was read descends from this one, so none of it is further down.
		}
		passedRoot = passedRoot || len(commit.Parents) == 0
		for _, parent := range commit.Parents {
			reach(parent, r.reached[commit.Hash])
		}
	}
	for hash, commit := range r.Commits {
		for _, old := range commit.Event.Replaces {
			r.replaced[old] |= r.reached[hash]
		}
	}
	return r, nil
}

// Holders are the sides that descend from a commit or stand for it.
func (r *Relation) Holders(hash gitstore.Hash) Sides {
	return r.reached[hash] | r.replaced[abbreviated(hash)]
}

// IsWithin reports whether a side has nothing that the other lacks.
func (r *Relation) IsWithin(side Sides) bool { return r.Holders(r.Tips[side]) == Both }

// Kinship relates two commits, and reports whether they have any history in common, or stand for some.
// A history that cannot be read has none; whoever reads it for its own sake says what is wrong.
func Kinship(git *gitstore.Repo, our, their gitstore.Hash) (_ *Relation, isKin bool) {
	r, err := Relate(git, our, their)
	if err != nil {
		return nil, false
	}
	for hash := range r.Commits {
		if r.Holders(hash) == Both {
			return r, true
		}
	}
	return r, slices.Contains(slices.Collect(maps.Values(r.replaced)), Both)
}

// IsAncestor reports whether git too would call a side's tip an ancestor of the other's.
func (r *Relation) IsAncestor(side Sides) bool { return r.reached[r.Tips[side]] == Both }

// Only returns the commits that one side has alone, each after its parents.
func (r *Relation) Only(side Sides) []Commit {
	var commits []Commit
	seen := map[gitstore.Hash]bool{}
	var visit func(gitstore.Hash)
	visit = func(hash gitstore.Hash) {
		if seen[hash] || r.Holders(hash) != side {
			return
		}
		seen[hash] = true
		for _, parent := range r.Commits[hash].Parents {
			visit(parent)
		}
		commits = append(commits, r.Commits[hash])
	}
	visit(r.Tips[side])
	return commits
}

// IsReplaced reports whether a side descends from history that the other has done away with.
func (r *Relation) IsReplaced(side Sides) bool {
	for hash, from := range r.reached {
		if from == side && r.Holders(hash) == Both {
			return true
		}
	}
	return false
}

// Compactions returns the roots that a side has alone, and that stand for history which the other has replaced too.
func (r *Relation) Compactions(side Sides) []Commit {
	return slices.DeleteFunc(r.Only(side), func(commit Commit) bool {
		return len(commit.Parents) > 0 || !slices.ContainsFunc(commit.Event.Replaces, func(old review.Hash) bool { return r.replaced[old] == Both })
	})
}

// Absorbed lists what the other side must stand for to have all of this one.
func (r *Relation) Absorbed(side Sides) []review.Hash {
	var hashes []review.Hash
	for _, commit := range r.Only(side) {
		hashes = append(hashes, abbreviated(commit.Hash))
		for _, old := range commit.Event.Replaces {
			if r.replaced[old] == side {
				hashes = append(hashes, old)
			}
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// Base returns the latest commit that both sides have, or "" if this clone has none such.
func Base(git *gitstore.Repo, r *Relation) (gitstore.Hash, error) {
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
	for hash, commit := range r.Commits {
		if r.Holders(hash) == Both {
			share(commit.Commit)
		}
	}

	// What each side has replaced by itself is still here, until git prunes it.
	var replaced []string
	for old, by := range r.replaced {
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

// History returns the acts that one side has alone, oldest first.
func (r *Relation) History(side Sides) []review.HistoryEntry {
	var history []review.HistoryEntry
	for _, commit := range r.Only(side) {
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
func (r *Relation) Forks(side Sides) []gitstore.Hash {
	var forks []gitstore.Hash
	for _, commit := range r.Only(side) {
		forks = append(forks, commit.Parents...)
	}
	return slices.DeleteFunc(forks, func(parent gitstore.Hash) bool { return r.Holders(parent) != Both })
}

// AreKin reports whether two commits have any history in common.
func AreKin(git *gitstore.Repo, one, other gitstore.Hash) bool {
	_, isKin := Kinship(git, one, other)
	return isKin
}

// IsWithinAny reports whether one of the tips descends from a commit, or stands for it.
func IsWithinAny(git *gitstore.Repo, commit gitstore.Hash, tips []gitstore.Hash) bool {
	return slices.ContainsFunc(tips, func(tip gitstore.Hash) bool {
		related, isKin := Kinship(git, commit, tip)
		return isKin && related.IsWithin(Ours)
	})
}
