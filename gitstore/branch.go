package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ErrNoDefaultBranch means that nothing tells which branch the others start from.
var ErrNoDefaultBranch = errors.New("this repository has no default branch, such as main")

const (
	branchPrefix = "refs/heads/"
	remotePrefix = "refs/remotes/"
	originPrefix = remotePrefix + "origin/"
)

// projectBranches names for git rev-list all branches, local and remote, but those that carry a workspace.
func projectBranches() []string {
	return []string{"--exclude=workspaces/*", "--branches", "--exclude=*/workspaces/*", "--remotes"}
}

// DefaultBranch is the short name of the branch that the others start from: the one that origin's
// HEAD names, else one with a usual name, else the only one. It may exist on a remote alone.
func (r *Repo) DefaultBranch() (string, error) {
	named, err := r.originsHead()
	if err != nil {
		return "", err
	}
	config, err := r.Config()
	if err != nil {
		return "", err
	}
	// A clone of somebody's working repository gets whatever was checked out there as origin's HEAD.
	names := []string{named, "main", "master", config.Get("init.defaultBranch"), "trunk"}
	if branch, err := r.Branch(); err != nil {
		return "", err
	} else if branch == named && named != "develop" {
		names = append(names[1:], named)
	}
	for _, name := range names {
		if tips, err := r.BranchTips(name); err != nil || len(tips) > 0 {
			return name, err
		}
	}
	branches, err := r.Refs(branchPrefix)
	if err != nil || len(branches) != 1 {
		return "", cmp.Or(err, ErrNoDefaultBranch)
	}
	return strings.TrimPrefix(string(slices.Collect(maps.Keys(branches))[0]), branchPrefix), nil
}

func (r *Repo) originsHead() (string, error) {
	const ref = originPrefix + "HEAD"
	if r.fileRefs {
		value, err := r.readRefFiles(ref)
		return strings.TrimPrefix(string(value.target), originPrefix), err
	}
	target, err := r.git("symbolic-ref", "--quiet", ref).line()
	if isNoMatch(err) {
		return "", nil
	}
	return strings.TrimPrefix(target, originPrefix), err
}

// BranchTips returns the commits that a branch is at: here, on origin and on upstream, in that
// order. Only if it is in none of those are the other remotes looked at. Any text may be given as the name.
func (r *Repo) BranchTips(name string) (tips []Hash, _ error) {
	if !ValidBranchName(name) {
		return nil, nil
	}
	for _, prefix := range []string{branchPrefix, originPrefix, remotePrefix + "upstream/"} {
		tip, err := r.ReadRef(Ref(prefix + name))
		if err != nil {
			return nil, err
		}
		if tip != "" && !slices.Contains(tips, tip) {
			tips = append(tips, tip)
		}
	}
	if len(tips) > 0 {
		return tips, nil
	}
	refs, err := r.Refs(remotePrefix)
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		if _, branch, _ := strings.Cut(strings.TrimPrefix(string(ref), remotePrefix), "/"); branch == name {
			tips = append(tips, refs[ref])
		}
	}
	return tips, err
}

// BranchDirs returns the directories in which any move of a branch, here or on a remote, causes a file event.
func (r *Repo) BranchDirs() ([]string, error) {
	dirs := slices.Concat(r.WatchDirs(headRef), r.WatchDirs("refs/any"))
	if !r.fileRefs {
		return dirs, nil
	}
	for _, prefix := range []string{branchPrefix, remotePrefix} {
		err := filepath.WalkDir(r.refPath(Ref(prefix)), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				dirs = append(dirs, path)
			} else if !isAbsent(err) {
				return err
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return dirs, nil
}

// ForkPoint is the commit at which another left a branch, or any other revision. A branch
// counts together with its remotes' copies, so that it does not matter which of them is behind.
func (r *Repo) ForkPoint(branch string, commit Hash) (Hash, error) {
	tips, err := r.BranchTips(branch)
	if err != nil {
		return "", err
	}
	if len(tips) == 0 {
		tip, err := r.ResolveCommit(branch)
		if err != nil {
			return "", err
		}
		tips = []Hash{tip}
	}
	if _, err := r.ReadCommit(commit); err != nil || slices.Contains(tips, commit) {
		return commit, err
	}
	sides := append([]Hash{commit}, tips...)
	if last := r.lastFork.Load(); last != nil && slices.Equal(last.sides, sides) {
		return last.base, nil
	}
	base, err := r.git(mergeBaseArgs(commit, tips)...).line()
	if isNoMatch(err) {
		return "", noCommonAncestor(branch, fmt.Sprintf("%.12s", commit))
	} else if err == nil {
		r.lastFork.Store(&fork{sides, Hash(base)})
	}
	return Hash(base), err
}

// fork is the merge base of some commits. An open diff asks for the same one after every edit.
type fork struct {
	sides []Hash
	base  Hash
}

// BranchesWith lists the local branches that lead to a commit, which this clone must have.
func (r *Repo) BranchesWith(commit Hash) ([]string, error) {
	if _, err := r.ReadCommit(commit); err != nil {
		return nil, err
	}
	out, err := r.git("for-each-ref", "--format=%(refname:lstrip=2)", "--contains", string(commit), branchPrefix).line()
	return strings.Fields(out), err
}

// CommitsBetween returns the newest commits, up to a limit, that lead from a base to a tip, oldest first.
func (r *Repo) CommitsBetween(base, tip Hash, limit int) ([]Commit, error) {
	if tip == "" || tip == base {
		return nil, nil
	}
	if err := r.checkSides(Range{base, tip}); err != nil {
		return nil, err
	}
	list := r.git("rev-list", "--topo-order", "--reverse", "--max-count="+strconv.Itoa(limit), string(tip))
	if base != r.EmptyTree() {
		list.args = append(list.args, "^"+string(base))
	}
	list.args = append(list.args, "--")
	hashes, err := list.hashes()
	if err != nil {
		return nil, err
	}
	return r.readCommits(hashes)
}

// SameFiles reports whether two commits, of which either may be the empty tree, have the same files.
func (r *Repo) SameFiles(one, other Hash) (bool, error) {
	first, firstErr := r.treeOf(one)
	second, secondErr := r.treeOf(other)
	return first == second, cmp.Or(firstErr, secondErr)
}
