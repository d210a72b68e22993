package gitstore

import (
	"errors"
	"fmt"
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

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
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

// untracked lists the files under paths that git neither tracks nor ignores.
func (r *Repo) untracked(paths []string) ([]string, error) {
	files, err := r.git(append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, paths...)...).records()
	isNestedRepository := func(path string) bool { return strings.HasSuffix(path, "/") }
	return slices.DeleteFunc(files, isNestedRepository), err
}

// Tracks reports whether the index has a path, given from the top.
func (r *Repo) Tracks(path string) (bool, error) {
	found, err := r.git("ls-files", "-z", "--", path).records()
	return len(found) > 0, err
}
