package gitstore

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
)

// Range is the two sides of a diff.
type Range struct {
	// Base is a commit, or [Repo.EmptyTree] where there is no commit to compare with.
	// Tip is a commit, or "" for the working tree.
	Base, Tip Hash
}

// Resolve finds what git diff would compare, given the revspec. A revspec
// that names nothing, or no diff with two sides, is an [ErrBadRevspec].
func (r *Repo) Resolve(text string) (Range, error) {
	if err := checkRevision(text); err != nil {
		return Range{}, err
	}
	spec := parseRevspec(text)
	switch spec.form {
	case twoDots, threeDots:
		found, err := r.resolveDots(spec)
		if errors.Is(err, ErrBadRevspec) {
			// The dots may belong to one revision, as in ":/wait...".
			if whole, wholeErr := r.resolveAgainstWorktree(text); wholeErr == nil {
				return whole, nil
			}
		}
		return found, err
	case oneCommit, againstParent, parentsOnly:
		return r.resolveParents(spec)
	default:
		return r.resolveAgainstWorktree(text)
	}
}

func (r *Repo) resolveAgainstWorktree(revision string) (Range, error) {
	if err := r.needWorktree(); err != nil {
		return Range{}, err
	}
	if revision == "HEAD" || revision == "@" {
		if head, err := r.Head(); err != nil || head == "" {
			return Range{Base: r.EmptyTree()}, err
		}
	}
	base, err := r.resolveBase(revision)
	return Range{Base: base}, err
}

func (r *Repo) resolveBase(revision string) (Hash, error) {
	if empty := r.EmptyTree(); Hash(revision) == empty {
		return empty, nil
	}
	return r.ResolveCommit(revision)
}

func (r *Repo) resolveDots(spec revspec) (Range, error) {
	base, err := r.resolveBase(spec.left)
	if err != nil {
		return Range{}, err
	}
	tip, err := r.ResolveCommit(spec.right)
	if err != nil || spec.form == twoDots {
		return Range{base, tip}, err
	}
	base, err = r.mergeBase(base, tip)
	if err == nil && base == "" {
		err = fmt.Errorf("%w: %s and %s have no common ancestor here; compare them with two dots, "+
			"or deepen a shallow clone with `git fetch --unshallow`", ErrBadRevspec, spec.left, spec.right)
	}
	return Range{base, tip}, err
}

func (r *Repo) resolveParents(spec revspec) (Range, error) {
	tip, err := r.ResolveCommit(spec.left)
	if err != nil {
		return Range{}, err
	}
	if spec.form == againstParent {
		base, err := r.ResolveCommit(string(tip) + "^" + strconv.Itoa(spec.parent))
		return Range{base, tip}, err
	}
	parents, err := r.parents(tip)
	switch {
	case err != nil:
		return Range{}, err
	case len(parents) > 1:
		return Range{}, fmt.Errorf("%w: %s is a merge, so its diff has more than two sides; "+
			"%[2]s^- compares it with its first parent", ErrBadRevspec, spec.left)
	case spec.form == parentsOnly:
		return r.resolveAgainstWorktree(string(tip) + "^")
	case len(parents) == 1:
		return Range{parents[0], tip}, nil
	}
	base, err := r.belowRoot(tip)
	return Range{base, tip}, err
}

// belowRoot is the base for a commit in which git sees no parent. At the edge
// of a shallow clone there is one, and the empty tree would show every file as new.
func (r *Repo) belowRoot(root Hash) (Hash, error) {
	commit, err := r.ReadCommit(root)
	if err != nil || len(commit.Parents) == 0 || !r.isShallow() {
		return r.EmptyTree(), err
	}
	parent, err := r.ReadCommit(commit.Parents[0])
	return parent.Hash, err
}

func (r *Repo) isShallow() bool { return exists(filepath.Join(r.commonDir, "shallow")) }
