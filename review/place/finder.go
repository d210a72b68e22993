// Package place turns a file and a line into the code that a heading shows, and
// finds that line again after the code has changed.
//
// Workspaces get pushed, so nothing that is ignored, filtered, under .git or
// outside the repository ever reaches an excerpt.
package place

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
)

// Finder makes and follows the places of one repository. It is safe for concurrent use.
type Finder struct {
	repo     *gitstore.Repo
	stateDir string
	cache    *cache
}

// New returns a Finder that keeps its local copies under stateDir.
func New(repo *gitstore.Repo, stateDir string) *Finder {
	return &Finder{repo: repo, stateDir: stateDir, cache: &cache{path: filepath.Join(stateDir, "cache", "places")}}
}

// SaveCache leaves what following has found out for the next process.
func (f *Finder) SaveCache() {
	_ = f.cache.save() // A repository that is read-only goes without.
}

// Change records what a revspec means now. An empty revspec is no change.
// One that ends in three dots runs from where HEAD left that branch to the working tree.
func (f *Finder) Change(revspec string) (review.Change, error) {
	if revspec == "" {
		return review.Change{}, nil
	}
	sides, err := f.resolve(revspec)
	if err != nil {
		return review.Change{}, err
	}
	change := review.Change{Revspec: revspec, Base: review.Hash(sides.Base), Tip: review.Hash(sides.Tip)}
	if sides.Tip == "" {
		change.Tip = review.Worktree
	}
	return change, nil
}

func (f *Finder) resolve(revspec string) (gitstore.Range, error) {
	from, isOpen := strings.CutSuffix(revspec, "...")
	if !isOpen || from == "" || f.repo.Top() == "" {
		return f.repo.Resolve(revspec)
	}
	head, err := f.repo.Head()
	if err != nil || head == "" {
		return f.repo.Resolve(revspec) // It says what is wrong.
	}
	base, err := f.repo.ForkPoint(from, head)
	return gitstore.Range{Base: base}, err
}

// HasOriginal reports whether this clone has a copy of the uncommitted file that a place was read from.
func (f *Finder) HasOriginal(at review.Place) bool {
	_, err := os.Stat(filepath.Join(f.stateDir, originalsDir, string(at.Blob)))
	return isHash(at.Blob) && err == nil
}

// Range gives the two sides of a change. One that was written by hand, with a
// revspec alone, is resolved now. No change is the zero Range.
func (f *Finder) Range(change review.Change) (gitstore.Range, error) {
	change, err := f.resolved(change)
	if change.Tip == review.Worktree {
		change.Tip = ""
	}
	return gitstore.Range{Base: gitstore.Hash(change.Base), Tip: gitstore.Hash(change.Tip)}, err
}

func (f *Finder) resolved(change review.Change) (review.Change, error) {
	if isHash(change.Base) && (isHash(change.Tip) || change.Tip == review.Worktree) {
		return change, nil
	}
	return f.Change(change.Revspec)
}

// Carry gives the change for a rewrite that keeps its revspec. If one of the
// files has been edited since the kept tip, it runs to the working tree, whose
// lines the writer is looking at. Bad requests are left for Pin to report.
func (f *Finder) Carry(kept review.Change, requests []Request) (review.Change, error) {
	kept, err := f.resolved(kept)
	if err != nil || !isHash(kept.Tip) {
		return kept, err
	}
	trees := f.worktrees()
	defer trees.close()
	sides := gitstore.Range{Base: gitstore.Hash(kept.Base), Tip: gitstore.Hash(kept.Tip)}
	for _, request := range requests {
		file, err := trees.resolve(request, sides)
		edited := false
		if err == nil {
			edited, err = file.isEditedSince(sides.Tip)
		}
		if err != nil && !isFault(err) {
			return review.Change{}, err
		}
		if edited {
			kept.Tip = review.Worktree
			break
		}
	}
	return kept, nil
}

// isEditedSince reports whether the working tree's file differs from the commit's in a way that a diff shows.
func (f file) isEditedSince(commit gitstore.Hash) (bool, error) {
	if f.outside || f.repo.Top() == "" {
		return false, nil
	}
	now, nowErr := f.read("")
	then, thenErr := f.read(commit)
	for _, err := range []error{nowErr, thenErr} {
		if err != nil && !errors.Is(err, errMissing) {
			return false, err
		}
	}
	if errors.Is(nowErr, errMissing) {
		return thenErr == nil, nil
	}
	// A checkout may change line ends, which is no edit.
	if thenErr == nil && (now.blob == then.blob || slices.Equal(splitLines(now.data), splitLines(then.data))) {
		return false, nil
	}
	reasons, err := withheld(f.repo, f.path)
	return err == nil && len(reasons) == 0, err
}

// Spot finds what a request points at, as [Finder.Pin] would, and reads nothing. Without a working tree, anything may exist.
func (f *Finder) Spot(request Request) (_ review.Place, exists bool, _ error) {
	head, err := f.repo.Head()
	if err != nil {
		return review.Place{}, false, err
	}
	trees, sides := f.worktrees(), gitstore.Range{Tip: head}
	defer trees.close()
	target, err := trees.resolve(request, sides)
	if err == nil && target.outside {
		err = faultf("%q is outside the repository: give a path inside it.", request.File)
	}
	if err != nil {
		return review.Place{}, false, err
	}
	return review.Place{Path: target.path, Line: request.Line, EndLine: request.EndLine}, f.repo.Top() == "" || target.exists(sides), nil
}

// present is the version that counts as now: "" for the working tree, else HEAD.
func (f *Finder) present() (gitstore.Hash, error) {
	if f.repo.Top() != "" {
		return "", nil
	}
	return f.repo.Head()
}

// isVoid reports whether a version is the working tree of a repository that has none.
func isVoid(repo *gitstore.Repo, commit gitstore.Hash) bool { return commit == "" && repo.Top() == "" }

func (f *Finder) hasCommit(commit gitstore.Hash) (bool, error) {
	if commit == "" {
		return false, nil
	}
	_, err := f.repo.ReadCommit(commit)
	if errors.Is(err, gitstore.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
