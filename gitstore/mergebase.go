package gitstore

import "slices"

// mergeBase returns "" for commits with no common ancestor.
func (r *Repo) mergeBase(a, b Hash) (Hash, error) {
	if base, sure := r.nearbyMergeBase(a, b); sure {
		return base, nil
	}
	base, err := r.git("merge-base", string(a), string(b)).line()
	if foundNothing(err) {
		return "", nil
	}
	return Hash(base), err
}

// reach says how a walk has got to a commit.
type reach uint8

const (
	fromA reach = 1 << iota
	fromB
	// fromCommon is an ancestor of a common ancestor, and so not a best one.
	fromCommon
)

// nearbyMergeBase walks back from both commits, newest first, until only
// ancestors of common ancestors are left. That finds every best common
// ancestor, and wrong clocks can only add others, so a single find is the answer.
func (r *Repo) nearbyMergeBase(a, b Hash) (base Hash, sure bool) {
	if !r.historyIsAsStored() {
		return "", false
	}
	reached := map[Hash]reach{}
	var pending []Commit
	visit := func(hash Hash, how reach) bool {
		if reached[hash]&how == how {
			return true
		}
		reached[hash] |= how
		commit, ok := r.peel(hash)
		pending = append(pending, commit)
		return ok
	}
	if !visit(a, fromA) || !visit(b, fromB) {
		return "", false
	}
	isOpen := func(commit Commit) bool { return reached[commit.Hash]&fromCommon == 0 }
	for slices.ContainsFunc(pending, isOpen) {
		slices.SortStableFunc(pending, func(x, y Commit) int { return y.When.Compare(x.When) })
		commit := pending[0]
		pending = pending[1:]
		how := reached[commit.Hash]
		if how == fromA|fromB {
			if base != "" && base != commit.Hash {
				return "", false
			}
			base, how = commit.Hash, how|fromCommon
		}
		for _, parent := range commit.Parents {
			if len(reached) > walkBudget || !visit(parent, how) {
				return "", false
			}
		}
	}
	return base, base != ""
}
