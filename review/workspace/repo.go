// Package workspace stores workspaces: it opens one, reads it, commits acts on it and watches it.
// It also makes, renames, deletes and repairs them, and records what waits to be accepted.
// A user's act goes through package action, and a writer's through package writers.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/place"
)

// Errors whose fix each interface words for itself.
var (
	ErrNoRepository = gitstore.ErrNoRepository
	ErrNoIdentity   = gitstore.ErrNoIdentity
	ErrBadRevspec   = gitstore.ErrBadRevspec
	ErrNoOriginal   = place.ErrNoOriginal
	ErrNoWorkspace  = errors.New("this repository has no workspace")
	ErrExists       = errors.New("a workspace of that name exists already")
)

// Config is git's configuration, as far as it concerns workspaces.
type Config = gitstore.Config

// Repo is a repository's workspaces and their local state. It is safe for concurrent use.
type Repo struct {
	git    *gitstore.Repo
	state  local.State
	places *place.Finder
	// latest spares a long-lived process from reading the same commit twice.
	latest atomic.Pointer[Snapshot]
	// binary is git-ws, or "" where nothing may start it.
	binary string
	others otherWorktrees
}

// Open finds the repository that git would use in dir.
func Open(dir string) (*Repo, error) {
	git, err := gitstore.Open(dir)
	if err != nil {
		return nil, err
	}
	state, err := local.Open(git)
	if err != nil {
		return nil, errors.Join(err, git.Close())
	}
	repo := &Repo{git: git, state: state, places: place.New(git, state.PrivateRoot())}
	if err := repo.recoverFiles(); err != nil {
		return nil, errors.Join(err, repo.Close())
	}
	return repo, nil
}

// Close releases the files that the repository holds open.
func (r *Repo) Close() error {
	r.places.SaveCache()
	return errors.Join(r.others.close(), r.git.Close())
}

// Top is the top of the working tree, or "" when there is none.
func (r *Repo) Top() string { return r.git.Top() }

// Dir is the absolute directory that the repository was opened from.
func (r *Repo) Dir() string { return r.git.Dir() }

// CommonDir is the git directory that all worktrees share.
func (r *Repo) CommonDir() string { return r.git.CommonDir() }

// Config returns git's configuration as it is now.
func (r *Repo) Config() (Config, error) { return r.git.Config() }

// Editor is the shell command that git would edit a message with.
func (r *Repo) Editor() (string, error) { return r.git.Var("GIT_EDITOR") }

// Pager is the shell command that git would page its output with.
func (r *Repo) Pager() (string, error) { return r.git.Var("GIT_PAGER") }

// User is the person at this repository, as git knows them.
func (r *Repo) User() (review.Person, error) {
	person, err := r.git.Identity()
	return review.Person(person), err
}

// Email is the user's address, for telling their words from a teammate's.
// Reading needs no identity, so it is "" when git has none.
func (r *Repo) Email() (string, error) {
	person, err := r.User()
	if errors.Is(err, ErrNoIdentity) {
		return "", nil
	}
	return person.Email, err
}

// BranchName is the name that a new workspace gets by default.
func (r *Repo) BranchName() (Name, error) {
	branch, err := r.git.Branch()
	if err != nil {
		return "", err
	}
	if branch == "" {
		return "", errors.New("no branch is checked out to name the workspace after; give it a name")
	}
	return ParseName(branch)
}

// UnknownError is a workspace that is not there.
type UnknownError struct {
	Name Name
	// Others are the ones that are.
	Others []Name
}

func (e *UnknownError) Error() string { return fmt.Sprintf("there is no workspace %q", e.Name) }

// UnchosenError means that there are several workspaces, and nothing says which is meant.
type UnchosenError struct{ Names []Name }

func (e *UnchosenError) Error() string { return "there are several workspaces, and none is chosen" }

// IsNoneMeant reports whether [Repo.Select] failed only because there is no workspace to mean, or no telling which.
func IsNoneMeant(err error) bool {
	_, unchosen := errors.AsType[*UnchosenError](err)
	return unchosen || errors.Is(err, ErrNoWorkspace)
}

// FromTop turns a path that is absolute, or relative to the directory that the
// repository was opened from, into one from the top of the repository.
func (r *Repo) FromTop(path string) (string, error) {
	top, absolute := cmp.Or(r.Top(), r.Dir()), path
	if !filepath.IsAbs(path) {
		absolute = filepath.Join(r.Dir(), path)
	}
	relative, err := filepath.Rel(top, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%q is outside the repository; give a path inside %s", path, top)
	}
	return filepath.ToSlash(relative), nil
}

// IsGone reports whether the workspace has been renamed or deleted, so that no local state may be made for it.
func (w *Workspace) IsGone() (bool, error) {
	head, err := w.repo.git.ReadRef(w.name.GitRef())
	return head == "", err
}

// Git is the repository itself, for the packages that build on this one.
func (r *Repo) Git() *gitstore.Repo { return r.git }

// State is the clone's local state.
func (r *Repo) State() local.State { return r.state }

// Places finds and follows places in the project's code.
func (r *Repo) Places() *place.Finder { return r.places }

// Binary is the path that was given to [Repo.UseBinary], or "".
func (r *Repo) Binary() string { return r.binary }
