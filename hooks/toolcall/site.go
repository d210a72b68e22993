package toolcall

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"git-ws/gitstore"
)

const (
	// unknownDir stands for a directory that only running the line would tell.
	unknownDir = "/\x00"
	// maxPath is Linux's limit. Nothing longer names a file.
	maxPath = 4096
)

// Site is where an agent works. Its paths are absolute.
type Site struct {
	// Dir is the agent's working directory.
	Dir string
	// Top is the top of the working tree, and CommonDir the repository's common git directory.
	Top, CommonDir string
	// Instructions are the files and folders that tell writers what to do, which none of them may change.
	Instructions []string
}

// inTree reports whether a path is in any of the repository's working trees, and not in its git directory.
func (s Site) inTree(path string) bool {
	if _, inGit := within(s.CommonDir, path); inGit {
		return false
	}
	_, inOwn := within(s.Top, path)
	return inOwn || len(path) <= maxPath && gitstore.WorktreeAt(s.CommonDir, followLinks(path)) != ""
}

// spell gives a path as rules do: from the top of the working tree, or else in full.
func (s Site) spell(path string) string {
	if relative, inTree := within(s.Top, path); inTree {
		return relative
	}
	return filepath.ToSlash(path)
}

// paths returns the call's paths in full.
func (c Call) paths(site Site) []string {
	paths := make([]string, len(c.Paths))
	for i, path := range c.Paths {
		paths[i] = absolute(site.Dir, path)
	}
	return paths
}

// absolute returns the clean, full path that a name has in a directory.
func absolute(dir, name string) string {
	if rest, found := strings.CutPrefix(name+"/", "~/"); found {
		return filepath.Join(home(), rest)
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

func home() string {
	dir, err := os.UserHomeDir()
	if err != nil {
		return unknownDir
	}
	return dir
}

// stateHome is where programs keep this user's state, such as our away switch.
func stateHome() string {
	return cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(home(), ".local", "state"))
}

// within returns a path relative to a directory, with slashes, if it is in there.
// Either may be spelled through a symbolic link, as /tmp is on macOS.
func within(dir, path string) (relative string, found bool) {
	if dir == "" {
		return "", false
	}
	relative, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(relative) {
		relative, err = filepath.Rel(followLinks(dir), followLinks(path))
	}
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// followLinks resolves the links in as much of a path as exists.
func followLinks(path string) string {
	if len(path) > maxPath {
		return path
	}
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(target, path[len(dir):])
		}
	}
	return path
}
