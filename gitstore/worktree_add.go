package gitstore

import (
	"fmt"
	"slices"
)

// EnsureWorktree makes a linked worktree at path unless one is there, and returns what it has checked out.
// A new one is on the branch, which starts at HEAD if it is new too.
func (r *Repo) EnsureWorktree(path, branch string) (checkedOut string, err error) {
	tops, err := r.Worktrees()
	if err != nil {
		return "", err
	}
	if slices.ContainsFunc(tops, func(top string) bool { return SameFile(top, path) }) {
		return gitIn(path, "rev-parse", "--abbrev-ref", "HEAD").line()
	}
	existing, err := r.ReadRef(Ref("refs/heads/" + branch))
	if err != nil {
		return "", err
	}
	args := []string{"worktree", "add", "--quiet", "-b", branch, "--", path, "HEAD"}
	if existing != "" {
		args = []string{"worktree", "add", "--quiet", "--", path, branch}
	} else if head, err := r.Head(); err != nil {
		return "", err
	} else if head == "" {
		return "", fmt.Errorf("there is no commit for %s to start from; make one first", branch)
	}
	add := gitIn(r.dir, args...)
	add.tiedToParent = true
	return branch, add.run()
}
