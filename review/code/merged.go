package code

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace"
)

// This file finds the change under review once today's is empty or missing, as after a merge.

// ToFinish is what a finish records of the change. Nothing that is uncommitted goes into it.
func (l Live) ToFinish(repo *workspace.Repo, commits int) (review.Reviewed, error) {
	reviewed := review.Reviewed{Change: l.ToRemember(), Commits: commits}
	if reviewed.Base == reviewed.Tip {
		return review.Reviewed{}, nil
	}
	content, err := ContentOf(repo, reviewed.Change)
	if err != nil {
		return review.Reviewed{}, err
	}
	reviewed.Digest = content.Digest
	reviewed.Paths, err = pathsDigest(repo.Git().Trees(), gitstore.Hash(reviewed.Base), gitstore.Hash(reviewed.Tip))
	return reviewed, err
}

// pathsDigest stands for the names of the files that differ between two commits. It runs no git.
func pathsDigest(trees *gitstore.Trees, base, tip gitstore.Hash) (string, error) {
	changes, err := trees.Changes(base, tip)
	sum := sha256.New()
	for _, change := range changes {
		fmt.Fprintf(sum, "%q", change.Path)
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil)), err
}

// lastSides returns the two sides that the change had last, or the zero Range if this clone cannot tell.
// What a finish recorded comes first, unless the review has been reopened since.
func (k storedChange) lastSides(finished review.Reviewed, isOpen bool) (sides gitstore.Range, err error) {
	if finished.Revspec == "" || isOpen {
		sides, err = k.lastOnBranch()
	}
	if finished.Revspec != "" && sides.Base == sides.Tip && unlessMissing(err) == nil {
		if sides, err = k.recorded(); isMissing(err) {
			sides, err = k.findMerged(finished)
		}
	}
	if err != nil || sides.Base == sides.Tip {
		return gitstore.Range{}, unlessMissing(err)
	}
	return sides, nil
}

// recorded returns the commits that were written down, if this clone has them.
func (k storedChange) recorded() (gitstore.Range, error) {
	sides := gitstore.Range{Base: gitstore.Hash(k.Base), Tip: gitstore.Hash(k.Tip)}
	_, err := k.repo.Git().SameFiles(sides.Base, sides.Tip)
	return sides, err
}

// target is the branch that the change runs from where it left, or "" if it is of another form.
func (k storedChange) target() string {
	from, to, found := strings.Cut(k.Revspec, "...")
	if !found || usesHead(from) || to != "" && to != "HEAD" {
		return ""
	}
	return from
}

// lastOnBranch goes by the tip of the change's branch or, once that is deleted, by where this worktree left it.
func (k storedChange) lastOnBranch() (sides gitstore.Range, err error) {
	git := k.repo.Git()
	if k.target() == "" || k.Branch == "" {
		return sides, nil
	}
	if sides.Tip, _, err = k.branchTip(); isMissing(err) {
		sides.Tip, err = git.LastTip(k.Branch)
	}
	if err != nil || sides.Tip == "" {
		return gitstore.Range{}, err
	}
	if sides.Base, err = git.ForkPoint(k.target(), sides.Tip); err != nil || sides.Base != sides.Tip {
		return sides, err
	}
	var isOwn bool
	if sides.Base, isOwn, err = git.BaseBeforeMerge(k.target(), sides.Tip, gitstore.Hash(k.Base)); err == nil && !isOwn {
		isOwn, err = k.hasOwnCommits(sides)
	}
	if !isOwn {
		return gitstore.Range{}, err
	}
	return sides, err
}

// hasOwnCommits tells a branch that its target has caught up with from one that has only followed its target.
func (k storedChange) hasOwnCommits(sides gitstore.Range) (bool, error) {
	git := k.repo.Git()
	if k.Base == k.Tip {
		return git.HasCommitted(k.Branch)
	}
	own, ownErr := git.ReadCommit(gitstore.Hash(k.Tip))
	commits, err := git.CommitsBetween(sides.Base, sides.Tip, MaxCommits)
	return slices.ContainsFunc(commits, own.IsCopyOf), cmp.Or(ownErr, err)
}

// findMerged finds a finished change on the branch that it was squashed or rebased onto.
func (k storedChange) findMerged(finished review.Reviewed) (_ gitstore.Range, err error) {
	git, target := k.repo.Git().Offline(), k.target()
	if target == "" {
		if target, err = git.DefaultBranch(); err != nil {
			return gitstore.Range{}, err
		}
	}
	later, err := git.MainlineSince(target, gitstore.Hash(k.Base))
	if err != nil {
		return gitstore.Range{}, err
	}
	trees, line := git.Trees(), append([]gitstore.Hash{gitstore.Hash(k.Base)}, later[:min(len(later), MaxCommits)]...)
	for end, tip := range line {
		for _, length := range slices.Compact([]int{1, max(finished.Commits, 1)}) {
			if length > end {
				continue
			}
			base := line[end-length]
			if paths, err := pathsDigest(trees, base, tip); err != nil {
				return gitstore.Range{}, err
			} else if paths != finished.Paths {
				continue
			}
			content, err := ContentOf(k.repo, review.Change{Base: review.Hash(base), Tip: review.Hash(tip)})
			if err != nil || content.Digest == finished.Digest {
				return gitstore.Range{Base: base, Tip: tip}, err
			}
		}
	}
	return gitstore.Range{}, nil
}
