package place

import (
	"errors"
	"path/filepath"
	"sync"

	"git-ws/gitstore"
	"git-ws/review"
)

// Follower says where places are now. It reads each file once, scans the working tree at
// most once and never fetches. Make a new one for every listing. It is not safe for concurrent use.
type Follower struct {
	finder *Finder
	trees  *gitstore.Trees
	stamps *gitstore.Stamper
	// present is the commit that counts as now, or "" for the working tree.
	present  func() (gitstore.Hash, error)
	scan     func() (worktree, error)
	head     func() (gitstore.Hash, error)
	unmerged func() (map[gitstore.Hash]bool, error)
	atHead   func() ([]gitstore.Hash, error)

	files       memo[string, *current]
	originals   memo[review.Hash, []string]
	committed   memo[gitstore.Hash, *current]
	commits     memo[gitstore.Hash, gitstore.Commit]
	changes     memo[gitstore.Hash, changes]
	comparisons map[[2]review.Hash]*comparison
	// seen has the clues of all files that have been searched.
	seen map[clue]struct{}
	// unsettled says that a file was changing while it was read.
	unsettled bool
}

// Follower starts a batch of questions about the files as they are now.
func (f *Finder) Follower() *Follower {
	offline := &Finder{repo: f.repo.Offline(), stateDir: f.stateDir, cache: f.cache}
	fl := &Follower{
		finder: offline, trees: offline.repo.Trees(), stamps: offline.repo.Stamper(), present: sync.OnceValues(offline.present),
		comparisons: map[[2]review.Hash]*comparison{}, seen: map[clue]struct{}{},
	}
	fl.scan, fl.atHead = sync.OnceValues(fl.scanWorktree), sync.OnceValues(fl.readAtHead)
	fl.head, fl.unmerged = sync.OnceValues(offline.repo.Head), sync.OnceValues(fl.readUnmerged)
	return fl
}

// LinesAt returns a [Follower.LinesOf] that finds places in the files of a commit, whatever is checked out.
func (f *Finder) LinesAt(commit gitstore.Hash) func(p review.Place, origin review.Hash, path string) (review.Lines, bool, error) {
	fl := f.Follower()
	fl.present = func() (gitstore.Hash, error) { return commit, nil }
	return func(p review.Place, origin review.Hash, path string) (review.Lines, bool, error) {
		return fl.LinesOf(p, origin, path, Recognised)
	}
}

// memo keeps the answers of a function. The zero value is empty.
type memo[K comparable, V any] struct{ answers map[K]V }

func (m *memo[K, V]) get(key K, ask func(K) (V, error)) (V, error) {
	if answer, ok := m.answers[key]; ok {
		return answer, nil
	}
	answer, err := ask(key)
	if err == nil {
		if m.answers == nil {
			m.answers = map[K]V{}
		}
		m.answers[key] = answer
	}
	return answer, err
}

// current is a file as it is now.
type current struct {
	content
	path string
	// exists is false for anything that is not a readable file. Forbidden says
	// that the path leads outside the repository, or among git's own files.
	exists, forbidden bool
	// split and clues are made when they are first needed.
	split []string
	clues []clue
}

func (c *current) lines() []string {
	if c.split == nil {
		c.split = splitLines(c.data)
	}
	return c.split
}

// Follow says where a place is now: in the working tree, or at HEAD if there is
// none. Origin is the commit that the place was read at; it may be "", or
// missing from this clone. When in doubt the answer is Changed or Gone.
//
// A place whose path leads outside the repository is Gone, with no path.
func (fl *Follower) Follow(p review.Place, origin review.Hash) (review.Position, error) {
	t := fl.trail(p, origin)
	found, err := t.cachedInFile()
	if err == nil && found.mayHaveLeft {
		found, err = t.cachedAnywhere(found)
	}
	if err != nil {
		return found.Position, err
	}
	return t.explain(found.Position)
}

// FollowInFile is [Follower.Follow] for a caller that cannot wait for a look at any other file.
// Lines that are not in their own, and may be in another, are [review.NotInFile].
func (fl *Follower) FollowInFile(p review.Place, origin review.Hash) (review.Position, error) {
	found, err := fl.trail(p, origin).cachedInFile()
	if found.mayHaveLeft && found.Status == review.Gone {
		found.Status = review.NotInFile
	}
	return found.Position, err
}

func (fl *Follower) file(path string) (*current, error) { return fl.files.get(path, fl.read) }

// read reads a path that anyone may have written.
func (fl *Follower) read(path string) (*current, error) {
	now, stamp := &current{path: path}, fl.stamps.File(path) // The stamp is no newer than the content.
	target, ok := fl.finder.confine(path)
	now.forbidden = !ok
	if ok {
		target.anyLineEnds = true
		commit, err := fl.present()
		if err == nil {
			now.content, err = target.read(commit)
		}
		if err != nil && !errors.Is(err, errMissing) && !isFault(err) {
			return nil, err
		}
		now.exists = err == nil || now.blob != ""
		fl.unsettled = fl.unsettled || stamp == ""
	}
	return now, nil
}

// confine finds the file at a stored path, if that stays in the project.
func (f *Finder) confine(path string) (file, bool) {
	if (Request{File: path}).check() != nil {
		return file{}, false
	}
	target, err := inTree(f.repo, path)
	if err != nil || f.repo.Top() == "" {
		return target, err == nil
	}
	physical, err := physicalPath(f.repo.Top() + string(filepath.Separator) + path)
	path, inside := relative(f.repo.Top(), physical)
	if err != nil || !inside || isInGitDir(f.repo, physical) {
		return file{}, false
	}
	target, err = inTree(f.repo, path)
	return target, err == nil
}
