package gitstore

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// maxSymbolicDepth is how many symbolic refs git follows.
const maxSymbolicDepth = 5

// refValue is what a ref holds: a hash, the name of another ref, or nothing.
type refValue struct {
	hash   Hash
	target Ref
}

// Head is the commit that is checked out, or "" on a branch with no commits.
func (r *Repo) Head() (Hash, error) { return r.ReadRef(headRef) }

// Branch is the short name of the current branch, or "" when HEAD is detached.
func (r *Repo) Branch() (string, error) {
	ref, err := r.currentRef()
	if ref == headRef {
		return "", err
	}
	return strings.TrimPrefix(string(ref), branchPrefix), err
}

func (r *Repo) currentRef() (Ref, error) {
	if r.fileRefs {
		ref, _, err := r.followRef(headRef)
		return ref, err
	}
	target, err := r.git("symbolic-ref", "--quiet", string(headRef)).line()
	if isNoMatch(err) {
		return headRef, nil
	}
	return Ref(target), err
}

// ReadRef returns what a ref points at, or "" when there is no such ref.
func (r *Repo) ReadRef(ref Ref) (Hash, error) {
	if r.fileRefs {
		_, hash, err := r.followRef(ref)
		return hash, err
	}
	if err := ref.check(); err != nil {
		return "", err
	}
	if ref != headRef {
		refs, err := r.askRefs(string(ref))
		return refs[ref], err
	}
	hash, err := r.git("rev-parse", "--quiet", "--verify", string(headRef)).line()
	if isNoMatch(err) {
		return "", nil
	}
	return Hash(hash), err
}

// followRef returns the ref at the end of any symbolic ones, and its hash.
func (r *Repo) followRef(start Ref) (Ref, Hash, error) {
	ref := start
	for range maxSymbolicDepth {
		value, err := r.readRefFiles(ref)
		if err != nil || value.target == "" {
			return ref, value.hash, err
		}
		ref = value.target
	}
	return "", "", fmt.Errorf("%s is a loop of symbolic refs; mend it with `git symbolic-ref`", start)
}

// readRefFiles reads the loose file first: git removes it only once packed-refs has its value.
func (r *Repo) readRefFiles(ref Ref) (refValue, error) {
	if err := ref.check(); err != nil {
		return refValue{}, err
	}
	path := r.refPath(ref)
	if target, err := os.Readlink(path); err == nil && strings.HasPrefix(target, "refs/") {
		return refValue{target: Ref(target)}, nil
	}
	content, err := os.ReadFile(path)
	if isAbsent(err) {
		packed, err := r.packedRefs(string(ref))
		return refValue{hash: packed[ref]}, err
	}
	if err != nil {
		return refValue{}, err
	}
	text := strings.TrimSpace(string(content))
	if target, symbolic := strings.CutPrefix(text, "ref:"); symbolic && target != "" {
		return refValue{target: Ref(strings.TrimSpace(target))}, nil
	}
	if hash := Hash(strings.ToLower(text)); r.format.valid(hash) {
		return refValue{hash: hash}, nil
	}
	return refValue{}, fmt.Errorf("the ref %s is damaged; put its commit's hash in %s (`git fsck` lists lost commits)", ref, path)
}

// readListedRef is [Repo.ReadRef], with a short cut for a plain file that holds a hash.
func (r *Repo) readListedRef(ref Ref, entry fs.DirEntry) (Hash, error) {
	if entry.Type().IsRegular() {
		var buffer [128]byte
		n, err := readStart(r.refPath(ref), buffer[:])
		if line, isWhole := strings.CutSuffix(string(buffer[:n]), "\n"); err == nil && isWhole && r.format.valid(Hash(line)) {
			return Hash(line), nil
		}
	}
	return r.ReadRef(ref)
}

// Refs returns the refs whose full names start with prefix.
func (r *Repo) Refs(prefix string) (map[Ref]Hash, error) {
	dir := Ref(prefix[:max(strings.LastIndex(prefix, "/"), 0)])
	if !r.fileRefs || dir.perWorktree() || dir.check() != nil {
		refs, err := r.askRefs(string(dir))
		maps.DeleteFunc(refs, func(ref Ref, _ Hash) bool { return !strings.HasPrefix(string(ref), prefix) })
		return refs, err
	}
	loose := map[Ref]Hash{}
	err := fs.WalkDir(os.DirFS(r.refCommonDir), string(dir), func(name string, entry fs.DirEntry, err error) error {
		if isAbsent(err) {
			return nil
		}
		if err == nil && !entry.IsDir() && strings.HasPrefix(name, prefix) && validRefPath(name) {
			loose[Ref(name)], err = r.readListedRef(Ref(name), entry)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	refs, err := r.packedRefs(prefix)
	if err != nil {
		return nil, err
	}
	maps.Copy(refs, loose)
	maps.DeleteFunc(refs, func(_ Ref, hash Hash) bool { return hash == "" })
	return refs, nil
}

// askRefs has git list the ref with a name, and those below it. No name means all.
func (r *Repo) askRefs(name string) (map[Ref]Hash, error) {
	list := r.git("for-each-ref", "--format=%(objectname) %(refname)", "--")
	if name != "" {
		list.args = append(list.args, name)
	}
	out, err := list.line()
	refs := map[Ref]Hash{}
	for line := range strings.SplitSeq(out, "\n") {
		if hash, ref, ok := strings.Cut(line, " "); ok {
			refs[Ref(ref)] = Hash(hash)
		}
	}
	return refs, err
}

// refHome is the directory that holds a ref.
func (r *Repo) refHome(ref Ref) string {
	if ref.perWorktree() {
		return r.refDir
	}
	return r.refCommonDir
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
