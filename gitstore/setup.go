package gitstore

import "strings"

// Version is the version of the git on the PATH, such as 2.39.5.
func Version() (string, error) {
	line, err := gitIn("", "version").line()
	return strings.TrimPrefix(line, "git version "), err
}

// Init makes a repository at dir, whichever one the environment points at.
func Init(dir string) error {
	return gitIn(dir, "init", "--quiet", "--template=").withEnv("GIT_DIR=.git", "GIT_WORK_TREE=.", "GIT_COMMON_DIR=.git", "GIT_OBJECT_DIRECTORY=.git/objects").run()
}
