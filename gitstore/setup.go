package gitstore

import (
	"path/filepath"
	"strings"
)

// Tracks reports whether the index has a path, given from the top.
func (r *Repo) Tracks(path string) (bool, error) {
	found, err := r.git("ls-files", "-z", "--", path).records()
	return len(found) > 0, err
}

// ExcludeFile is the repository's own list of what to ignore, which is not shared.
func (r *Repo) ExcludeFile() string { return filepath.Join(r.commonDir, "info", "exclude") }

// ExcludePattern is the line that ignores just one path, given from the top.
func ExcludePattern(path string) string {
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `).Replace(path)
}

// Version is the version of the git on the PATH, such as 2.39.5.
func Version() (string, error) {
	line, err := gitIn("", "version").line()
	return strings.TrimPrefix(line, "git version "), err
}

// Init makes a repository at dir, whichever one the environment points at.
func Init(dir string) error {
	return gitIn(dir, "init", "--quiet", "--template=").withEnv("GIT_DIR=.git", "GIT_WORK_TREE=.", "GIT_COMMON_DIR=.git", "GIT_OBJECT_DIRECTORY=.git/objects").run()
}
