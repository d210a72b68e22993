package gitstore

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

const maxRevspec = 4096

// ResolveCommit finds the commit that one revision names, as git rev-parse
// does. A revision that names no commit is an [ErrBadRevspec].
func (r *Repo) ResolveCommit(revision string) (hash Hash, err error) {
	if err := checkRevision(revision); err != nil {
		return "", err
	}
	if hash = Hash(revision); !r.format.valid(hash) {
		if hash, err = r.verify(revision, revision); err != nil {
			return "", err
		}
	}
	// Peeling is a step of its own, since a suffix would change what ":/text" means.
	return r.peel(hash, revision)
}

// peel follows tags down to a commit. Errors name what the user typed.
func (r *Repo) peel(hash Hash, typed string) (Hash, error) {
	o, err := r.readObject(hash, maxMetadata)
	switch {
	case errors.Is(err, ErrNotFound):
		return "", fmt.Errorf("%w: %w", ErrBadRevspec, &MissingCommitError{hash, r.IsShallow()})
	case err == nil && o.kind == plumbing.CommitObject:
		return hash, nil
	}
	return r.verify(string(hash)+"^{commit}", typed)
}

// verify has git find the one object that a revision names.
func (r *Repo) verify(revision, typed string) (Hash, error) {
	hash, err := r.git("rev-parse", "--verify", revision).line()
	failure, refused := errors.AsType[*GitError](err)
	switch {
	case refused && !strings.HasPrefix(failure.Stderr, "fatal: Needed a single revision"):
		reason, _, _ := strings.Cut(failure.Stderr, "\n")
		return "", fmt.Errorf("%w %q: git says %q", ErrBadRevspec, typed, reason)
	case refused, err == nil && !r.format.valid(Hash(hash)):
		return "", unknownRevision(typed)
	}
	return Hash(hash), err
}

func checkRevision(text string) error {
	switch {
	case text == "":
		return fmt.Errorf("%w: it is empty; try main...HEAD for a branch, or HEAD^! for one commit", ErrBadRevspec)
	case len(text) > maxRevspec:
		return fmt.Errorf("%w: it is over %d bytes long", ErrBadRevspec, maxRevspec)
	case text[0] == '-':
		return fmt.Errorf("%w %q: it looks like an option; name a revision, such as HEAD", ErrBadRevspec, text)
	case text[0] == '^' || strings.ContainsAny(text, "\x00\r\n"):
		return unknownRevision(text)
	}
	return nil
}

func unknownRevision(text string) error {
	return fmt.Errorf("%w: %q names no commit here; check it with `git rev-parse`, or fetch it", ErrBadRevspec, text)
}

func noCommonAncestor(one, other string) error {
	return fmt.Errorf("%w: %s and %s have no common ancestor here; compare them with two dots, "+
		"or deepen a shallow clone with `git fetch --unshallow`", ErrBadRevspec, one, other)
}

// CommitsNamed returns the commits that this clone has among some abbreviated hashes.
func (r *Repo) CommitsNamed(abbreviations []string) ([]Hash, error) {
	valid := slices.DeleteFunc(slices.Clone(abbreviations), func(text string) bool { return !isHex(text) })
	if len(valid) == 0 {
		return nil, nil
	}
	out, err := r.git("cat-file", "--batch-check=%(objecttype) %(objectname)").withInput(joinLines(valid)).line()
	var commits []Hash
	for line := range strings.SplitSeq(out, "\n") {
		if hash, found := strings.CutPrefix(line, "commit "); found {
			commits = append(commits, Hash(hash))
		}
	}
	return commits, err
}
