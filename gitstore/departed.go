package gitstore

import (
	"errors"
	"slices"
	"strings"
)

// This file finds a branch's change once the branch is merged or deleted. It fetches nothing.

// LastTip is the commit that a branch was at when this worktree last left it, or "" if HEAD's reflog does not say.
func (r *Repo) LastTip(branch string) (Hash, error) {
	if head, err := r.Head(); err != nil || head == "" {
		return "", err
	}
	entries, err := r.headLog()
	for i := 1; i < len(entries); i++ {
		if strings.HasPrefix(entries[i-1].subject, "checkout: moving from "+branch+" to ") {
			return entries[i].commit, err
		}
	}
	return "", err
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
