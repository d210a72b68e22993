package gitstore

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

func (r *Repo) needWorktree() error {
	if r.top == "" {
		return fmt.Errorf("%w; name two commits, as in HEAD^! or main...HEAD", ErrNoWorktree)
	}
	return nil
}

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

// Ignored says which of the paths, given from the top, git ignores. A tracked
// file is not ignored. A path inside a submodule is judged by the submodule.
func (r *Repo) Ignored(paths ...string) (map[string]bool, error) {
	return perRepository(r, paths, func(dir string, paths []string) (map[string]bool, error) {
		if dir == "" {
			return r.checkIgnore(paths)
		}
		if whole, err := r.checkIgnore([]string{strings.TrimSuffix(dir, "/")}); err != nil || len(whole) > 0 {
			return setOf(paths), err
		}
		return r.inner(dir).Ignored(paths...)
	})
}

// perRepository groups paths by [Repo.innerRepository], asks about each group with its paths
// from the top of that, and joins the answers. Without a working tree there are none.
func perRepository[V any](r *Repo, paths []string, ask func(dir string, paths []string) (map[string]V, error)) (map[string]V, error) {
	answers, groups := map[string]V{}, map[string][]string{}
	if r.top == "" {
		return answers, nil
	}
	for _, path := range paths {
		dir := r.innerRepository(path)
		groups[dir] = append(groups[dir], strings.TrimPrefix(path, dir))
	}
	for dir, paths := range groups {
		found, err := ask(dir, paths)
		if err != nil {
			return nil, err
		}
		for path, answer := range found {
			answers[dir+path] = answer
		}
	}
	return answers, nil
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// innerRepository returns the outermost directory of a path that is a
// repository of its own, with a slash at the end, or "".
func (r *Repo) innerRepository(path string) string {
	for i, c := range path {
		if c == '/' && filepath.Clean(path[:i]) != "." && exists(filepath.Join(r.top, path[:i], ".git")) {
			return path[:i+1]
		}
	}
	return ""
}

// checkIgnore asks about the patterns and the index separately: git check-ignore
// would take "*.env" for tracked if it matches any tracked file as a glob.
func (r *Repo) checkIgnore(paths []string) (map[string]bool, error) {
	// The command has no literal mode, but "./" keeps a leading colon from being magic.
	input := "./" + strings.Join(paths, "\x00./") + "\x00"
	matched, err := r.git("check-ignore", "-z", "--stdin", "--no-index").
		withEnv("GIT_LITERAL_PATHSPECS=0").withInput([]byte(input)).records()
	if isNoMatch(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	for i, path := range matched {
		matched[i] = strings.TrimPrefix(path, "./")
	}
	tracked, err := r.git(append([]string{"ls-files", "-z", "--"}, matched...)...).records()
	return setOf(slices.DeleteFunc(matched, func(path string) bool { return slices.Contains(tracked, path) })), err
}

// ListPaths returns the files of a commit or, given "", the tracked and the
// untracked but not ignored files of the working tree.
func (r *Repo) ListPaths(commit Hash) ([]string, error) {
	if commit != "" {
		if _, err := r.treeOf(commit); err != nil {
			return nil, err
		}
		return r.git("ls-tree", "-r", "-z", "--name-only", "--full-tree", string(commit)).records()
	}
	if err := r.needWorktree(); err != nil {
		return nil, err
	}
	paths, err := r.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").records()
	slices.Sort(paths)
	return slices.Compact(paths), err
}

// Uncommitted lists the files of the working tree that differ from HEAD, untracked ones too.
// It looks at every file, as git status does, in two halves that run side by side.
func (r *Repo) Uncommitted() ([]string, error) { return r.uncommitted("--ignore-submodules") }

func (r *Repo) uncommitted(submodules string) ([]string, error) {
	if err := r.needWorktree(); err != nil {
		return nil, err
	}
	var (
		wg           sync.WaitGroup
		paths        []string
		untrackedErr error
	)
	wg.Go(func() { paths, untrackedErr = r.untracked(nil) })
	entries, err := r.git("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", submodules).
		withEnv("GIT_NO_REPLACE_OBJECTS=1").records()
	wg.Wait()
	for _, entry := range entries {
		paths = append(paths, entry[min(len("XY "), len(entry)):])
	}
	slices.Sort(paths)
	return slices.Compact(paths), errors.Join(err, untrackedErr)
}
