// Package workspace is the one door for every interface: it opens a workspace,
// reads it, commits acts on it and watches it. It also keeps the local state,
// such as which workspace is chosen and what each writer has been shown.
package workspace

import (
	"errors"
	"fmt"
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
	return r.git.Close()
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
