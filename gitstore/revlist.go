package gitstore

import "slices"

// gitOnStored runs git on the objects that this clone has, as they are stored.
func (r *Repo) gitOnStored(input []byte, args ...string) *command {
	return r.git(args...).withInput(input).withoutFetching().withEnv("GIT_NO_REPLACE_OBJECTS=1")
}

// revList returns the words that git rev-list prints. It passes over what this clone lacks.
func (r *Repo) revList(revisions []Hash, options ...string) ([]Hash, error) {
	if len(revisions) == 0 {
		return nil, nil
	}
	return r.gitOnStored(joinLines(revisions), slices.Concat([]string{"rev-list", "--ignore-missing", "--missing=allow-any"}, options, []string{"--stdin"})...).hashes()
}

func (r *Repo) validHashes(hashes []Hash) []Hash {
	return slices.DeleteFunc(slices.Clone(hashes), func(hash Hash) bool { return !r.format.valid(hash) })
}

// excluding spells commits for git rev-list, so that it leaves out their history.
func excluding(commits []Hash) (revisions []Hash) {
	for _, commit := range commits {
		revisions = append(revisions, "^"+commit)
	}
	return revisions
}

// Reached returns those of the commits that this clone has, and that one of the tips leads to.
func (r *Repo) Reached(commits, tips []Hash) ([]Hash, error) {
	present, err := r.revList(r.validHashes(commits), "--no-walk=unsorted")
	if err != nil || len(present) == 0 {
		return nil, err
	}
	unreached, err := r.revList(slices.Concat(present, excluding(tips)))
	return slices.DeleteFunc(present, func(commit Hash) bool { return slices.Contains(unreached, commit) }), err
}

// NotReachedFrom returns the commits that one of the tips leads to, and another commit does not. That one may be "".
func (r *Repo) NotReachedFrom(commit Hash, tips []Hash) (map[Hash]bool, error) {
	tips = slices.DeleteFunc(slices.Clone(tips), func(tip Hash) bool { return tip == commit })
	if len(tips) == 0 {
		return nil, nil
	}
	commits, err := r.revList(slices.Concat(tips, excluding(r.validHashes([]Hash{commit}))))
	return setOf(commits), err
}

// commitsOnlyIn reads the commits that the tips lead to and the others do not, oldest first.
func (r *Repo) commitsOnlyIn(tips, others []Hash) ([]Commit, error) {
	hashes, err := r.revList(slices.Concat(tips, excluding(others)), "--topo-order", "--reverse")
	if err != nil {
		return nil, err
	}
	return r.readCommits(hashes)
}

func (r *Repo) readCommits(hashes []Hash) (_ []Commit, err error) {
	commits := make([]Commit, len(hashes))
	for i, hash := range hashes {
		if commits[i], err = r.ReadCommit(hash); err != nil {
			return nil, err
		}
	}
	return commits, nil
}

// commonAncestor is the merge base of a commit and all the others together, or the empty tree.
func (r *Repo) commonAncestor(commit Hash, others []Hash) (Hash, error) {
	if len(others) == 0 {
		return r.EmptyTree(), nil
	}
	base, err := r.gitOnStored(nil, mergeBaseArgs(commit, others)...).line()
	if isNoMatch(err) {
		return r.EmptyTree(), nil
	}
	return Hash(base), err
}

func mergeBaseArgs(commit Hash, others []Hash) []string {
	args := []string{"merge-base", string(commit)}
	for _, other := range others {
		args = append(args, string(other))
	}
	return args
}
