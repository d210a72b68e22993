package gitstore

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// OwnSetting returns a setting that is to be run as a command, or "". It refuses one that git read from a
// tracked file, as include.path allows: whoever can push to the repository would choose what runs here.
func (r *Repo) OwnSetting(key string) (string, error) {
	fields, err := gitIn(r.dir, "config", "--null", "--show-origin", "--get", key).records()
	if len(fields) < 2 {
		if isNoMatch(err) {
			err = nil
		}
		return "", err
	}
	origin, value := r.originFile(fields[0]), fields[1]
	// Where the repository is the user's dotfiles, their own config is tracked.
	if origin == "" || slices.ContainsFunc(globalSources(), func(own string) bool { return SameFile(own, origin) }) {
		return value, nil
	}
	if tracked, err := r.tracksInAnyWorktree(origin); err != nil || !tracked {
		return value, err
	}
	return "", fmt.Errorf("%s comes from %s, which git tracks, so it is not run; set it in your own config with `git config %[1]s COMMAND`", key, origin)
}

// globalSources are the files that have the user's settings for all repositories.
func globalSources() []string {
	if global, set := os.LookupEnv("GIT_CONFIG_GLOBAL"); set {
		return []string{cmp.Or(global, os.DevNull)}
	}
	home := os.Getenv("HOME")
	return []string{home + "/.gitconfig", cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config") + "/git/config"}
}

// tracksInAnyWorktree is [Repo.Tracks] for an absolute path, in any worktree or submodule.
func (r *Repo) tracksInAnyWorktree(file string) (bool, error) {
	tops, err := r.Worktrees()
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	if err != nil {
		return false, err
	}
	for _, top := range tops {
		path, err := filepath.Rel(top, file)
		if err != nil || !filepath.IsLocal(path) {
			continue
		}
		listed, err := gitIn(top, "ls-files", "-z", "--recurse-submodules", "--", path).withEnv("GIT_LITERAL_PATHSPECS=1").
			withSettings("core.fsmonitor=false").records()
		if err != nil || len(listed) > 0 {
			return err == nil, err
		}
	}
	return false, nil
}
