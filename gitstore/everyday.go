package gitstore

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// The functions here resolve everyday revisions in-process. They return no
// errors: when one is not sure, git gets the question and has the last word.

// walkBudget is the number of commits that can be read in the time it takes to ask git.
const walkBudget = 128

// step is ~count, or ^count if it picks a parent.
type step struct {
	picksParent bool
	count       int
}

// parseRevision takes apart a name followed by any number of ~N and ^N.
func parseRevision(text string) (name string, steps []step, ok bool) {
	end := strings.IndexAny(text+"^", "~^")
	name, rest := text[:end], text[end:]
	if name == "@" {
		name = string(headRef)
	}
	for rest != "" {
		if rest[0] != '~' && rest[0] != '^' {
			return "", nil, false
		}
		next := step{picksParent: rest[0] == '^'}
		if next.count, rest, ok = cutCount(rest[1:]); !ok || next.count > walkBudget {
			return "", nil, false
		}
		steps = append(steps, next)
	}
	return name, steps, validRefPath(name)
}

func (r *Repo) everydayCommit(revision string) (hash Hash, sure bool) {
	name, steps, ok := parseRevision(revision)
	if !ok || !r.historyIsAsStored() {
		return "", false
	}
	if hash, ok = r.lookUp(name); !ok {
		return "", false
	}
	commit, ok := r.peel(hash)
	for _, s := range steps {
		parent, times := 0, s.count
		if s.picksParent {
			parent, times = s.count-1, min(s.count, 1)
		}
		for range times {
			if !ok || parent >= len(commit.Parents) {
				return "", false
			}
			commit, ok = r.peel(commit.Parents[parent])
		}
	}
	return commit.Hash, ok
}

// historyIsAsStored reports whether git sees the parents that commits name.
func (r *Repo) historyIsAsStored() bool {
	return r.fileRefs && !r.isShallow() && !r.mayReplace() && os.Getenv("GIT_SHALLOW_FILE") == "" &&
		os.Getenv("GIT_GRAFT_FILE") == "" && !exists(filepath.Join(r.commonDir, "info", "grafts"))
}

// mayReplace reports whether git could show one object in place of another.
func (r *Repo) mayReplace() bool {
	replacements, err := r.Refs("refs/replace/")
	return err != nil || len(replacements) > 0 || os.Getenv("GIT_REPLACE_REF_BASE") != ""
}

// lookUp follows git's precedence: a full hash, then refs, then a short hash.
func (r *Repo) lookUp(name string) (hash Hash, sure bool) {
	if hash := Hash(strings.ToLower(name)); r.format.valid(hash) {
		return hash, true
	}
	candidates := []string{"refs/" + name, "refs/tags/" + name, "refs/heads/" + name, "refs/remotes/" + name, "refs/remotes/" + name + "/HEAD"}
	switch {
	case Ref(name).check() == nil:
		candidates = slices.Insert(candidates, 0, name)
	case exists(filepath.Join(r.gitDir, name)), exists(filepath.Join(r.commonDir, name)), exists(filepath.Join(r.refDir, name)),
		strings.HasPrefix(name, "main-worktree/"):
		return "", false // It may be like FETCH_HEAD, or another worktree's ref.
	}
	for _, candidate := range candidates {
		if hash, err := r.ReadRef(Ref(candidate)); err != nil || hash != "" {
			return hash, err == nil
		}
	}
	return r.expand(strings.ToLower(name))
}

// expand finds the only object whose name starts with prefix.
func (r *Repo) expand(prefix string) (hash Hash, sure bool) {
	const shortest = 4
	if len(prefix) < shortest || !isHex(prefix) ||
		exists(filepath.Join(r.objectDir, "info", "alternates")) || os.Getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES") != "" {
		return "", false
	}
	loose, looseErr := r.looseWithPrefix(prefix)
	packed, packedErr := r.packs.withPrefix(prefix)
	found := slices.Compact(slices.Concat(loose, packed))
	if looseErr != nil || packedErr != nil || len(found) != 1 {
		return "", false
	}
	return found[0], true
}

// peel follows tags down to a commit.
func (r *Repo) peel(hash Hash) (commit Commit, sure bool) {
	for range walkBudget {
		if !r.format.valid(hash) {
			break
		}
		o, err := r.readLocal(hash, maxMetadata)
		if err != nil {
			break
		}
		if o.kind == plumbing.CommitObject {
			return parseCommit(hash, o.data), true
		}
		if o.kind != plumbing.TagObject {
			break
		}
		first, _, _ := strings.Cut(string(o.data), "\n")
		hash = Hash(strings.TrimPrefix(first, "object "))
	}
	return Commit{}, false
}
