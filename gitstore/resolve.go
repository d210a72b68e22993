package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Range is the two sides of a diff.
type Range struct {
	// Base is a commit, or [Repo.EmptyTree] where there is no commit to compare with.
	// Tip is a commit, or "" for the working tree.
	Base, Tip Hash
}

// Revisions are what git rev-parse prints for a revspec, in its order. It marks the excluded ones with ^.
type Revisions struct{ Included, Excluded []Hash }

// RevParser does the work of git rev-parse without starting git. If it is not sure of its answer, git is asked.
type RevParser func(repo *Repo, revspec string) (found Revisions, sure bool)

var revParser RevParser

// UseRevParser sets the parser that [Repo.Resolve] tries before git. Call it once, at the start of a program.
func UseRevParser(parser RevParser) { revParser = parser }

// Resolve finds what git diff would compare, given the revspec. A revspec
// that names nothing, or no diff with two sides, is an [ErrBadRevspec].
func (r *Repo) Resolve(revspec string) (Range, error) {
	if revspec == "HEAD" || revspec == "@" { // Git refuses these before the first commit.
		head, err := r.Head()
		return Range{Base: cmp.Or(head, r.EmptyTree())}, cmp.Or(r.needWorktree(), err)
	}
	found, err := r.revParse(revspec)
	if err != nil {
		return Range{}, err
	}
	in, out := found.Included, found.Excluded
	left, right, symmetric := strings.Cut(revspec, "...")
	symmetric = symmetric && len(in) == 2
	switch {
	case symmetric && len(out) == 0:
		return Range{}, noCommonAncestor(cmp.Or(left, "HEAD"), cmp.Or(right, "HEAD"))
	case symmetric, len(in) == 1 && len(out) == 1:
		return Range{out[0], in[0]}, nil
	case len(in) == 0:
		return Range{}, unknownRevision(revspec)
	case len(in) > 1 || len(out) > 1:
		return Range{}, fmt.Errorf("%w: %s is a merge, so its diff has more than two sides; "+
			"%[2]s^- compares it with its first parent", ErrBadRevspec, withoutParents(revspec))
	case strings.HasSuffix(revspec, "^!"):
		base, err := r.baseOfRoot(in[0])
		return Range{base, in[0]}, err
	}
	return Range{Base: in[0]}, r.needWorktree()
}

// revParse returns only commits, and the empty tree if its hash is given as the base.
func (r *Repo) revParse(revspec string) (found Revisions, _ error) {
	if err := checkRevision(revspec); err != nil {
		return found, err
	}
	if revParser != nil && r.suitsGoGit() {
		if found, sure := revParser(r, revspec); sure {
			return found, nil
		}
	}
	out, err := r.git("rev-parse", revspec, "--").line()
	if _, refused := errors.AsType[*GitError](err); refused {
		return found, r.explainRefusal(revspec)
	}
	for name := range strings.FieldsSeq(strings.TrimSuffix(out, "--")) {
		name, excluded := strings.CutPrefix(name, "^")
		hash := Hash(name)
		if isTypedBase := name == revspec || excluded && strings.HasPrefix(revspec, name+".."); hash != r.EmptyTree() || !isTypedBase {
			if hash, err = r.peel(hash, revspec); err != nil {
				return found, err
			}
		}
		if excluded {
			found.Excluded = append(found.Excluded, hash)
		} else {
			found.Included = append(found.Included, hash)
		}
	}
	return found, err
}

// explainRefusal finds the revision that is wrong in a revspec that git has refused.
func (r *Repo) explainRefusal(revspec string) error {
	left, right, _ := strings.Cut(withoutParents(revspec), "..")
	for _, revision := range []string{left, strings.TrimPrefix(right, ".")} {
		if _, err := r.ResolveCommit(revision); revision != "" && err != nil {
			return err
		}
	}
	return unknownRevision(revspec)
}

// withoutParents takes ^!, ^@ or ^-N off the end of a revspec.
func withoutParents(revspec string) string {
	revspec, _, _ = strings.Cut(revspec, "^-")
	return strings.TrimSuffix(strings.TrimSuffix(revspec, "^!"), "^@")
}

// baseOfRoot is the base for a commit in which git sees no parent. At the edge
// of a shallow clone there is one, and the empty tree would show every file as new.
func (r *Repo) baseOfRoot(root Hash) (Hash, error) {
	commit, err := r.ReadCommit(root)
	if err != nil || len(commit.Parents) == 0 || !r.IsShallow() {
		return r.EmptyTree(), err
	}
	parent, err := r.ReadCommit(commit.Parents[0])
	return parent.Hash, err
}
