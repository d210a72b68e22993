package gitstore

import (
	"errors"
	"slices"
	"strings"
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

// HasCommitted reports whether the reflog shows a commit that was made on a local branch.
func (r *Repo) HasCommitted(branch string) (bool, error) {
	if tip, err := r.ReadRef(Ref(branchPrefix + branch)); err != nil || tip == "" {
		return false, err
	}
	log, err := r.git("log", "--walk-reflogs", "--no-show-signature", "--max-count=100", "--format=%gs", branchPrefix+branch, "--").line()
	return strings.Contains("\n"+log, "\ncommit"), err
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
