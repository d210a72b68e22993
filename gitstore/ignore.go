package gitstore

import (
	"path/filepath"
	"slices"
	"strings"
)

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

// ExcludeFile is the repository's own list of what to ignore, which is not shared.
func (r *Repo) ExcludeFile() string { return filepath.Join(r.commonDir, "info", "exclude") }

// ExcludePattern is the line that ignores just one path, given from the top.
func ExcludePattern(path string) string {
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `).Replace(path)
}
