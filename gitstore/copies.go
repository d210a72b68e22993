package gitstore

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// CommitKey stands for a commit's author, date and message, which a rebase, a cherry-pick and a plain amend all keep.
type CommitKey string

// Key returns the one that the commit shares with its copies.
func (c Commit) Key() CommitKey {
	return CommitKey(fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q %d %q", c.Author, c.Authored.Unix(), c.Message))))
}

// IsCopyOf reports whether two commits are one, or one was made from the other.
func (c Commit) IsCopyOf(other Commit) bool { return c.Key() == other.Key() }

// RecentByKey returns the latest commits of the project's branches, local and remote, newest first. It fetches nothing.
func (r *Repo) RecentByKey() (map[CommitKey][]Commit, error) {
	hashes, err := r.gitOnStored(nil, slices.Concat([]string{"rev-list", "--max-count=2000"}, projectBranches(), []string{"--"})...).hashes()
	if err != nil {
		return nil, err
	}
	commits, err := r.readCommits(hashes)
	byKey := map[CommitKey][]Commit{}
	for _, commit := range commits {
		byKey[commit.Key()] = append(byKey[commit.Key()], commit)
	}
	return byKey, err
}
