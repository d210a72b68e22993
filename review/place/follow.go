package place

import (
	"errors"
	"path/filepath"
	"sync"

	"git-ws/gitstore"
	"git-ws/review"
)

// Follower says where places are now. It reads each file and asks git each
// question once, so make a new one for every listing. It is not safe for concurrent use.
type Follower struct {
	finder      *Finder
	files       memo[string, *current]
	originals   memo[review.Hash, []string]
	commits     memo[gitstore.Hash, bool]
	renames     memo[gitstore.Hash, map[string]string]
	paths       memo[gitstore.Hash, []string]
	changes     memo[gitstore.Hash, []string]
	blobs       map[version]review.Hash
	comparisons map[[2]review.Hash]*comparison
	// present is the commit that counts as now, or "" for the working tree.
	present func() (gitstore.Hash, error)
}

type version struct {
	commit gitstore.Hash
	path   string
}

// Follower starts a batch of questions about the files as they are now.
func (f *Finder) Follower() *Follower {
	return &Follower{
		finder:      f,
		blobs:       map[version]review.Hash{},
		comparisons: map[[2]review.Hash]*comparison{},
		present:     sync.OnceValues(f.present),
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
	split             []string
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
	gone := review.Position{Status: review.Gone, Path: p.Path, Line: p.Line}
	now, err := fl.file(p.Path)
	switch {
	case err != nil:
		return review.Position{}, err
	case now.forbidden:
		return review.Position{Status: review.Gone, Line: p.Line}, nil
	case isPrivatePicture(p):
		if _, ok := fl.finder.PrivatePicture(p); ok {
			return review.Position{Status: review.Same, Path: p.Path}, nil
		}
		return gone, nil
	}
	t := fl.trail(p, origin)
	position, own, err := t.inOwnFile(now)
	if err != nil || position.Status == review.Same || position.Status == review.Moved {
		return position, err
	}
	if other, err := t.elsewhere(own); err != nil || other.Path != "" {
		return other, err
	}
	if position.Status == review.Gone {
		return gone, nil
	}
	return position, nil
}

func (fl *Follower) file(path string) (*current, error) { return fl.files.get(path, fl.read) }

// read reads a path that anyone may have written.
func (fl *Follower) read(path string) (*current, error) {
	now := &current{path: path}
	target, ok := fl.finder.confine(path)
	now.forbidden = !ok
	if ok {
		commit, err := fl.present()
		if err == nil {
			now.content, err = target.read(commit)
		}
		if err != nil && !errors.Is(err, errMissing) && !isFault(err) {
			return nil, err
		}
		now.exists = err == nil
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
