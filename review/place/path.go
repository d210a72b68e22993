package place

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/gitstore"
)

// worktrees finds which working tree of the repository a path lies in. It asks
// git about the others only when a path may lie in one.
type worktrees struct {
	own    *gitstore.Repo
	tops   []string
	others map[string]*gitstore.Repo
}

func (f *Finder) worktrees() *worktrees {
	return &worktrees{own: f.repo, others: map[string]*gitstore.Repo{}}
}

func (w *worktrees) close() {
	for _, repo := range w.others {
		_ = repo.Close() // It was only read.
	}
}

// resolve finds the file that a request names. Sides are where else to look for a relative path.
func (w *worktrees) resolve(request Request, sides gitstore.Range) (file, error) {
	if err := request.check(); err != nil {
		return file{}, err
	}
	name, top := request.File, w.own.Top()
	switch {
	case filepath.IsAbs(name):
		return w.at(name, name)
	case top == "":
		return inTree(w.own, name)
	}
	// Joining would clean "link/..", which the file system does not take for ".".
	near, err := w.at(w.own.Dir()+string(filepath.Separator)+name, name)
	if w.own.Dir() == top || err != nil && !isFault(err) || err == nil && near.exists(sides) {
		return near, err
	}
	far, farErr := w.at(top+string(filepath.Separator)+name, name)
	if farErr != nil || far.exists(sides) || near.outside {
		return far, farErr
	}
	return near, err
}

// at finds the file at an absolute path. Name is how it was asked for.
func (w *worktrees) at(absolute, name string) (file, error) {
	physical, err := physicalPath(absolute)
	if err != nil {
		return file{}, faultf("%q cannot be reached: %v.", name, err)
	}
	if isInGitDir(w.own, physical) {
		return file{}, underGit(name)
	}
	repo, err := w.holding(physical)
	if err != nil {
		return file{}, err
	}
	if repo == nil {
		if gitstore.IsUnderDotGit(physical) {
			return file{}, underGit(name)
		}
		return file{repo: w.own, path: physical, outside: true}, nil
	}
	path, _ := relative(repo.Top(), physical)
	return inTree(repo, path)
}

// isInGitDir reports whether a path lies in the git directory, whatever its name,
// and not in one of the working trees that a bare repository may keep there.
func isInGitDir(repo *gitstore.Repo, physical string) bool {
	_, inside := relative(repo.CommonDir(), physical)
	return inside && !hasRepositoryBetween(repo.CommonDir(), physical)
}

// holding returns the innermost working tree with the path in it, or nil.
func (w *worktrees) holding(physical string) (*gitstore.Repo, error) {
	if _, inside := relative(w.own.Top(), physical); inside && !hasRepositoryBetween(w.own.Top(), physical) {
		return w.own, nil
	}
	if w.tops == nil {
		tops, err := w.own.Worktrees()
		if err != nil {
			return nil, err
		}
		slices.SortFunc(tops, func(a, b string) int { return len(b) - len(a) })
		w.tops = tops
	}
	for _, top := range w.tops {
		if _, inside := relative(top, physical); !inside {
			continue
		}
		if top == w.own.Top() {
			return w.own, nil
		}
		if w.others[top] == nil {
			repo, err := gitstore.Open(top)
			if err != nil {
				return nil, err
			}
			w.others[top] = repo
		}
		// With GIT_DIR set, git opens the same working tree wherever it is started.
		if w.others[top].Top() == top {
			return w.others[top], nil
		}
	}
	return nil, nil
}

// inTree checks a path that is given from the top.
func inTree(repo *gitstore.Repo, path string) (file, error) {
	switch clean := filepath.Clean(path); {
	case !filepath.IsLocal(clean):
		return file{}, outside(path)
	case gitstore.IsUnderDotGit(clean):
		return file{}, underGit(path)
	default:
		return file{repo: repo, path: filepath.ToSlash(clean)}, nil
	}
}

func outside(name string) fault {
	return faultf("%q leads outside the repository, and a workspace can be pushed: name a file inside it.", name)
}

func underGit(name string) fault {
	return faultf("%q is among git's own files, which a workspace never shows: name a file of the project.", name)
}

// physicalPath follows every symbolic link in as much of an absolute path as exists.
func physicalPath(path string) (string, error) {
	physical, err := filepath.EvalSymlinks(path)
	dir, base := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	if !isAbsent(err) || dir == "" {
		return physical, err
	}
	if physical, err = physicalPath(dir); err != nil {
		return "", err
	}
	// A link to nothing, or a step back out of a missing directory, could lead anywhere unseen.
	path = filepath.Join(physical, base)
	if _, err := os.Readlink(path); err == nil || base == ".." {
		return "", fs.ErrNotExist
	}
	return path, nil
}

// relative gives path from dir, if it lies in it.
func relative(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, dir != "" && err == nil && filepath.IsLocal(rel)
}

// hasRepositoryBetween reports whether a directory under top, on the way to path, is the top of a working tree.
func hasRepositoryBetween(top, path string) bool {
	for dir := filepath.Dir(path); len(dir) > len(top); dir = filepath.Dir(dir) {
		if onDisk(filepath.Join(dir, ".git")) {
			return true
		}
	}
	return false
}
