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
	if hash, sure := r.everydayCommit(revision); sure {
		return hash, nil
	}
	return r.askCommit(revision)
}

func (r *Repo) askCommit(revision string) (Hash, error) {
	// The peeling is a step of its own: a suffix would change what ":/text" and "@{1}^2" mean.
	hash, err := r.git("rev-parse", "--verify", revision).line()
	if err == nil && r.format.valid(Hash(hash)) {
		if commit, sure := r.peel(Hash(hash)); sure {
			return commit.Hash, nil
		}
		if hash, err = r.git("rev-parse", "--verify", hash+"^{commit}").line(); err == nil {
			return Hash(hash), nil
		}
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
	if r.historyIsAsStored() {
		stored, err := r.ReadCommit(commit)
		return stored.Parents, err
	}
	out, err := r.git("rev-parse", string(commit)+"^@").line()
	var parents []Hash
	for parent := range strings.FieldsSeq(out) {
		parents = append(parents, Hash(parent))
	}
	return parents, err
}
