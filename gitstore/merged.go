package gitstore

import (
	"errors"
	"slices"
)

// IsMerged reports whether the work of a branch has reached another, by a merge, a rebase or a squash.
// The last two are found if one of its recent commits has each file as the branch left it. It fetches nothing.
func (r *Repo) IsMerged(branch, into string) (bool, error) {
	tips, err := r.BranchTips(branch)
	if err != nil || len(tips) == 0 {
		return false, err
	}
	base, err := r.ForkPoint(into, tips[0])
	if errors.Is(err, ErrBadRevspec) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	targets, err := r.BranchTips(into)
	if err != nil {
		return false, err
	}
	if base == tips[0] {
		return r.HasCommitted(branch) // One that has yet to get a commit of its own is contained too.
	}
	recent, err := r.revList(slices.Concat(targets, excluding([]Hash{base})), "--first-parent", "--max-count=200")
	if err != nil || len(recent) == 0 {
		return false, err
	}
	merged, err := r.Offline().Trees().anyHas(recent, Range{base, tips[0]})
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return merged, err
}

// anyHas reports whether one of some commits has every file of a change as that left it.
func (t *Trees) anyHas(commits []Hash, change Range) (bool, error) {
	files, err := t.Changes(change.Base, change.Tip)
	if err != nil || len(files) == 0 {
		return false, err
	}
	for _, commit := range commits {
		has := true
		for i := 0; i < len(files) && has; i++ {
			blob, err := t.BlobAt(commit, files[i].Path)
			if err != nil {
				return false, err
			}
			has = blob == files[i].New
		}
		if has {
			return true, nil
		}
	}
	return false, nil
}

// BaseBeforeMerge is where a commit left a branch that has since taken it in, as far as a merge commit, the
// branch's reflogs and an earlier base tell. Merged says that there is a merge commit, and so that this is sure.
func (r *Repo) BaseBeforeMerge(branch string, tip, earlier Hash) (base Hash, merged bool, _ error) {
	tips, err := r.BranchTips(branch)
	if err != nil {
		return "", false, err
	}
	since := slices.Concat(tips, excluding([]Hash{tip}))
	later, laterErr := r.revList(since, "--ancestry-path")
	mainline, mainlineErr := r.revList(since, "--first-parent")
	if err := errors.Join(laterErr, mainlineErr); err != nil {
		return "", false, err
	}
	hasTip := setOf(append(later, tip))
	var before []Hash
	for _, hash := range mainline {
		if !hasTip[hash] {
			break
		}
		commit, err := r.ReadCommit(hash)
		if err != nil {
			return "", false, err
		}
		if len(commit.Parents) > 1 && !hasTip[commit.Parents[0]] {
			before, merged = commit.Parents[:1], true
		}
	}
	if !merged {
		logged, err := r.gitOnStored(nil, "rev-list", "--ignore-missing", "--walk-reflogs", "--max-count=100",
			string(tip), branchPrefix+branch, originPrefix+branch, "--").hashes()
		if err != nil {
			return "", false, err
		}
		before = slices.DeleteFunc(r.validHashes(append(logged, earlier)), func(hash Hash) bool { return hasTip[hash] })
	}
	if len(before) == 0 {
		return tip, false, nil
	}
	base, err = r.commonAncestor(tip, before)
	return base, merged, err
}

// MainlineSince lists the commits that a branch itself has had since one of them, oldest first.
func (r *Repo) MainlineSince(branch string, base Hash) ([]Hash, error) {
	tips, err := r.BranchTips(branch)
	if err != nil || len(tips) == 0 {
		return nil, err
	}
	return r.revList(slices.Concat(tips, excluding(r.validHashes([]Hash{base}))), "--first-parent", "--reverse")
}
