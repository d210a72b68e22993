package gitstore

import (
	"path/filepath"
	"strings"
)

// inner is the repository at a directory of the working tree, fit only to run git in.
func (r *Repo) inner(dir string) *Repo {
	top := filepath.Join(r.top, dir)
	return &Repo{layout: layout{top: top, gitDir: filepath.Join(top, ".git")}, offline: r.offline}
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
