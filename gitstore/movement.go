package gitstore

import (
	"path/filepath"
	"slices"
	"strings"
)

// Position is where a worktree stands in history.
type Position struct {
	// Head is "" before the first commit, and Branch when it is detached.
	Head   Hash   `json:"head,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Merging is the other side of a merge that is under way.
	Merging  Hash `json:"merging,omitempty"`
	Rebasing bool `json:"rebasing,omitempty"`
}

// Position returns this worktree's.
func (r *Repo) Position() (at Position, err error) {
	if at.Head, err = r.Head(); err != nil {
		return at, err
	}
	at.Rebasing = exists(filepath.Join(r.gitDir, "rebase-merge")) || exists(filepath.Join(r.gitDir, "rebase-apply"))
	if exists(filepath.Join(r.gitDir, "MERGE_HEAD")) {
		if at.Merging, err = r.ResolveCommit("MERGE_HEAD"); err != nil {
			return at, err
		}
	}
	at.Branch, err = r.Branch()
	return at, err
}

// Movement is how a worktree got from one position to another.
type Movement struct {
	// Made are the commits that were made in it, oldest first, without merges and rebased copies of older ones.
	Made []Commit
	// Arrived are the changes that a pull, a merge, a rebase or a checkout brought from elsewhere.
	Arrived []Range
}

// MovementBetween tells what was committed in this worktree from what arrived in it. To is its position now.
// A commit that was made on some third branch has arrived. It fetches nothing.
func (r *Repo) MovementBetween(from, to Position) (moved Movement, _ error) {
	if from.Head == to.Head && from.Merging == to.Merging || to.Head == "" {
		return moved, nil
	}
	had, has := r.validHashes([]Hash{from.Head, from.Merging}), r.validHashes([]Hash{to.Head, to.Merging})
	gained, err := r.commitsOnlyIn(has, had)
	if err != nil {
		return moved, err
	}
	lost, err := r.commitsOnlyIn(had, has)
	if err != nil {
		return moved, err
	}
	own, err := r.madeHere(from, to, gained)
	if err != nil {
		return moved, err
	}

	// The commits that the worktree's own ones stand on are where others' changes came in.
	footings, rebased := slices.Clone(has), false
	for _, commit := range gained {
		if !own[commit.Hash] {
			continue
		}
		footings = append(footings, commit.Parents...)
		if slices.ContainsFunc(lost, commit.IsCopyOf) {
			rebased = true
		} else if len(commit.Parents) < 2 {
			moved.Made = append(moved.Made, commit)
		}
	}
	footings = slices.DeleteFunc(footings, func(commit Hash) bool { return own[commit] })
	if switched := from.Branch != to.Branch && !from.Rebasing && !to.Rebasing && !rebased; switched && len(lost) > 0 && len(footings) > 0 {
		moved.Arrived, had = []Range{{from.Head, footings[0]}}, footings[:1:1]
	}
	for _, footing := range footings {
		if slices.Contains(had, footing) || !slices.ContainsFunc(gained, func(commit Commit) bool { return commit.Hash == footing }) {
			continue
		}
		base, err := r.commonAncestor(footing, had)
		if err != nil {
			return moved, err
		}
		moved.Arrived, had = append(moved.Arrived, Range{base, footing}), append(had, footing)
	}
	return moved, nil
}

// madeHere says which commits were made in this worktree, on either position's branch. HEAD's reflog knows.
// If that does not go back far enough, so were those of the gained ones that are this user's and on no other branch.
func (r *Repo) madeHere(from, to Position, gained []Commit) (map[Hash]bool, error) {
	entries, err := r.headLog()
	if err != nil {
		return nil, err
	}
	made, branch := map[Hash]bool{}, to.Branch
	for _, entry := range entries {
		action, detail, _ := strings.Cut(entry.subject, ": ")
		passesBy := strings.HasSuffix(action, "(start)") || strings.HasSuffix(action, "(reset)") || detail == "fast-forward"
		if entry.commit == from.Head && (branch == from.Branch || from.Branch == "") && !passesBy {
			return made, nil
		}
		if action == "checkout" {
			branch, _, _ = strings.Cut(strings.TrimPrefix(detail, "moving from "), " ")
		} else if makesCommit(action, detail) && (branch == to.Branch || branch == from.Branch || r.format.valid(Hash(branch))) {
			made[entry.commit] = true
		}
	}

	user, err := r.Identity()
	if err != nil {
		return nil, err
	}
	alone, err := r.gitOnStored(nil, "rev-list", "--ignore-missing", string(to.Head), "--not",
		"--exclude="+to.Branch, "--branches", "--exclude=*/"+to.Branch, "--exclude=*/HEAD", "--remotes").hashes()
	isAlone := setOf(alone)
	for _, commit := range gained {
		made[commit.Hash] = made[commit.Hash] || isAlone[commit.Hash] && commit.Committer.Email == user.Email
	}
	return made, err
}
