package gitstore

import (
	"errors"
	"fmt"
	"strings"
)

// ResolveCommit finds the commit that one revision names, as git rev-parse
// does. A revision that names no commit is an [ErrBadRevspec].
func (r *Repo) ResolveCommit(revision string) (Hash, error) {
	if err := checkRevision(revision); err != nil {
		return "", err
	}
	return r.askCommit(revision)
}

func (r *Repo) askCommit(revision string) (Hash, error) {
	// A search by message would take the suffix for a part of its pattern.
	name := revision
	if !strings.HasPrefix(revision, ":/") {
		name += "^{commit}"
	}
	out, err := r.git("rev-parse", "--verify", name).line()
	hash := Hash(out)
	if err == nil && r.format.valid(hash) {
		return hash, nil
	}
	failure, refused := errors.AsType[*GitError](err)
	switch {
	case err != nil && !refused:
		return "", err
	case r.format.valid(Hash(revision)):
		if _, err := r.readObject(Hash(revision), maxMetadata); errors.Is(err, ErrNotFound) {
			return "", fmt.Errorf("%w: %w", ErrBadRevspec, &MissingCommitError{Hash(revision), r.isShallow()})
		}
	case refused && !strings.HasPrefix(failure.Stderr, "fatal: Needed a single revision"):
		reason, _, _ := strings.Cut(failure.Stderr, "\n")
		return "", fmt.Errorf("%w %q: git says %q", ErrBadRevspec, revision, reason)
	}
	return "", unknownRevision(revision)
}

// parents returns a commit's parents as git sees them, after grafts and replacements.
func (r *Repo) parents(commit Hash) ([]Hash, error) {
	out, err := r.git("rev-parse", string(commit)+"^@").line()
	var parents []Hash
	for parent := range strings.FieldsSeq(out) {
		parents = append(parents, Hash(parent))
	}
	return parents, err
}

// mergeBase returns "" for commits with no common ancestor.
func (r *Repo) mergeBase(a, b Hash) (Hash, error) {
	base, err := r.git("merge-base", string(a), string(b)).line()
	if exitedWith(err, 1) {
		return "", nil
	}
	return Hash(base), err
}
