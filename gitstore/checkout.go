package gitstore

import (
	"path/filepath"
	"slices"
)

// Filters names the filter, such as lfs or git-crypt, that stands between each
// path's file and what git stores of it. Paths with none are left out.
// A path inside a submodule is judged by the submodule.
func (r *Repo) Filters(paths ...string) (map[string]string, error) {
	return perRepository(r, paths, func(dir string, paths []string) (map[string]string, error) {
		if dir != "" {
			return r.inner(dir).Filters(paths...)
		}
		attributes, err := r.attributes(paths, "filter")
		filters := map[string]string{}
		for path, its := range attributes {
			if its["filter"] != "unset" {
				filters[path] = its["filter"]
			}
		}
		return filters, err
	})
}

// IsLeftOut reports whether a sparse checkout keeps a tracked file out of the working tree.
func (r *Repo) IsLeftOut(path string) (bool, error) {
	if r.top == "" || !r.isSparse() {
		return false, nil
	}
	entries, err := r.git("ls-files", "-z", "-t", "--", path).records()
	return slices.Contains(entries, "S "+path), err
}

func (r *Repo) isSparse() bool { return exists(filepath.Join(r.gitDir, "info", "sparse-checkout")) }
