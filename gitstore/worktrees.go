package gitstore

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Worktrees returns the top of every working tree of the repository, this one first.
func (r *Repo) Worktrees() ([]string, error) {
	out, err := r.git("worktree", "list", "--porcelain").line()
	if err != nil {
		return nil, err
	}
	var tops []string
	if r.top != "" {
		tops = append(tops, r.top)
	}
	for line := range strings.SplitSeq(out, "\n") {
		path, ok := strings.CutPrefix(line, "worktree ")
		if !ok || !exists(path) {
			continue
		}
		// For a submodule or a bare repository git lists the git directory, so ask where its files are.
		if path = filepath.FromSlash(path); path == r.commonDir {
			if r.gitDir == r.commonDir || hasDiscoveryOverride() {
				continue
			}
			if path, err = r.mainTop(); err != nil {
				return nil, err
			}
		}
		if path != "" && !slices.Contains(tops, path) {
			tops = append(tops, path)
		}
	}
	return tops, nil
}

// mainTop is the working tree that the common directory's config names, or "".
// It names that directory to git, which safe.bareRepository may require.
func (r *Repo) mainTop() (string, error) {
	top, err := gitIn(r.commonDir, "rev-parse", "--show-toplevel").withEnv("GIT_DIR=" + r.commonDir).line()
	if top = filepath.FromSlash(top); top == r.commonDir || stderrHas(err, "must be run in a work tree") {
		return "", nil
	}
	return top, err
}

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
	existing, err := r.ReadRef(Ref(branchPrefix + branch))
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

// WorktreeAt returns the top of the innermost working tree that holds a path, among those that
// share the common directory. It is "" if none does. The path is absolute, and need not exist.
func WorktreeAt(commonDir, path string) string {
	for dir := filepath.Clean(path); ; dir = filepath.Dir(dir) {
		if dotGit := filepath.Join(dir, ".git"); exists(dotGit) && SameFile(commonDirOf(dotGit), commonDir) {
			if top, err := filepath.EvalSymlinks(dir); err == nil {
				return top
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func commonDirOf(dotGit string) string {
	gitDir, isPointer := followPointer(dotGit, "gitdir: ")
	if !isPointer {
		return dotGit
	}
	if common, isLinked := followPointer(filepath.Join(gitDir, "commondir"), ""); isLinked {
		return common
	}
	return gitDir
}
