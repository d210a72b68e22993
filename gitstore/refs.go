package gitstore

import (
	"path/filepath"
	"strings"
)

// Head is the commit that is checked out, or "" on a branch with no commits.
func (r *Repo) Head() (Hash, error) { return r.ReadRef(headRef) }

// Branch is the short name of the current branch, or "" when HEAD is detached.
func (r *Repo) Branch() (string, error) {
	target, err := r.git("symbolic-ref", "--quiet", "HEAD").line()
	if exitedWith(err, 1) {
		return "", nil
	}
	return strings.TrimPrefix(target, "refs/heads/"), err
}

// ReadRef returns what a ref points at, or "" when there is no such ref.
func (r *Repo) ReadRef(ref Ref) (Hash, error) {
	if err := ref.check(); err != nil {
		return "", err
	}
	if ref != headRef {
		refs, err := r.Refs(string(ref))
		return refs[ref], err
	}
	hash, err := r.git("rev-parse", "--quiet", "--verify", "HEAD").line()
	if exitedWith(err, 1) {
		return "", nil
	}
	return Hash(hash), err
}

// Refs returns the refs whose full names start with prefix.
func (r *Repo) Refs(prefix string) (map[Ref]Hash, error) {
	out, err := r.git("for-each-ref", "--format=%(objectname) %(refname)").line()
	refs := map[Ref]Hash{}
	for line := range strings.SplitSeq(out, "\n") {
		if hash, name, ok := strings.Cut(line, " "); ok && strings.HasPrefix(name, prefix) {
			refs[Ref(name)] = Hash(hash)
		}
	}
	return refs, err
}

// refHome is the git directory that holds a ref.
func (r *Repo) refHome(ref Ref) string {
	if ref.perWorktree() {
		return r.gitDir
	}
	return r.commonDir
}

func (r *Repo) refPath(ref Ref) string {
	return filepath.Join(r.refHome(ref), filepath.FromSlash(string(ref)))
}

// WatchDirs returns the directories in which any move of the ref causes a file
// event. It lists those that exist now, outermost first. Git makes and removes
// the inner ones, so after every event watch the list anew, then read the ref.
func (r *Repo) WatchDirs(ref Ref) []string {
	dir := r.refHome(ref)
	if !r.fileRefs {
		return []string{filepath.Join(dir, "reftable")}
	}
	dirs := []string{dir}
	names := strings.Split(string(ref), "/")
	for _, name := range names[:len(names)-1] {
		if dir = filepath.Join(dir, name); exists(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
