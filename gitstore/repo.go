// Package gitstore finds a git repository, and reads and writes its objects,
// refs, revisions and diffs. It is the only package that runs git.
//
// Starting git costs a good part of a command's time, so the everyday cases are
// handled in-process. Each of those paths either is sure of its answer or hands
// the question to git's plumbing.
package gitstore

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"
)

// Hash is the full name of an object, in lower-case hexadecimal.
type Hash string

// Ref is the full name of a ref, such as refs/heads/main.
type Ref string

// Person is the author or the committer of a commit.
type Person struct{ Name, Email string }

// Errors that callers tell apart with [errors.Is].
var (
	ErrNoRepository = errors.New("not in a git repository")
	ErrNoWorktree   = errors.New("this repository has no working tree")
	ErrNoIdentity   = errors.New("git does not know who you are")
	ErrNotFound     = errors.New("not found")
	ErrTooLarge     = errors.New("too large")
	ErrMoved        = errors.New("the ref has moved")
	ErrRefConflict  = errors.New("one ref's name cannot be a directory of another's")
	ErrLocked       = errors.New("the ref is locked")
	ErrBadRevspec   = errors.New("bad revspec")
)

// Repo is an open repository. It is safe for concurrent use, and it sees what
// other processes do to the repository while it is open.
type Repo struct {
	layout
	dir    string
	packs  *packSet
	config atomic.Pointer[stampedConfig]
	// lastFork spares starting git for what it has just been asked.
	lastFork atomic.Pointer[fork]
	// offline is set in the view that [Repo.Offline] returns.
	offline bool
}

// Open finds the repository that git would use in dir.
func Open(dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, fmt.Errorf("find the repository: %w", err)
	}
	found, err := findLayout(dir)
	if err != nil {
		return nil, err
	}
	packs := &packSet{dir: filepath.Join(found.objectDir, "pack"), hashSize: found.format.size, open: map[string]*pack{}}
	return &Repo{layout: found, dir: dir, packs: packs}, nil
}

// Close releases the files that the repository holds open.
func (r *Repo) Close() error { return r.packs.close() }

// Dir is the absolute directory that the repository was opened from.
func (r *Repo) Dir() string { return r.dir }

// Top is the top of the working tree, free of symbolic links. It is empty when there is none.
func (r *Repo) Top() string { return r.top }

// GitDir is the git directory of this worktree.
func (r *Repo) GitDir() string { return r.gitDir }

// CommonDir is the git directory that all worktrees share.
func (r *Repo) CommonDir() string { return r.commonDir }

// localPath names a file of ours in the common directory.
func (r *Repo) localPath(elements ...string) string {
	return filepath.Join(r.commonDir, "ws", filepath.Join(elements...))
}
