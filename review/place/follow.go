package place

import (
	"errors"
	"path/filepath"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// Follower says where places are now. It reads each file and asks git each
// question once, so make a new one for every listing. It is not safe for concurrent use.
type Follower struct {
	finder      *Finder
	files       map[string]*current
	comparisons map[[2]review.Hash]*comparison
	renames     map[gitstore.Hash]map[string]string
	paths       []string
}

// Follower starts a batch of questions about the files as they are now.
func (f *Finder) Follower() *Follower {
	return &Follower{
		finder:      f,
		files:       map[string]*current{},
		comparisons: map[[2]review.Hash]*comparison{},
		renames:     map[gitstore.Hash]map[string]string{},
	}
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
	t := &trail{Follower: fl, place: p}
	if isHash(origin) {
		t.origin = gitstore.Hash(origin)
	}
	if !now.exists {
		return t.afterRename(gone)
	}
	position, err := t.in(now)
	if err != nil || position.Status == review.Gone {
		return gone, err
	}
	return position, nil
}

// file reads a path that anyone may have written.
func (fl *Follower) file(path string) (*current, error) {
	if known, ok := fl.files[path]; ok {
		return known, nil
	}
	now := &current{path: path}
	target, ok := fl.finder.confine(path)
	if now.forbidden = !ok; ok {
		commit, err := fl.finder.present()
		if err == nil {
			now.content, err = target.read(commit)
		}
		if err != nil && !errors.Is(err, errMissing) && !isFault(err) {
			return nil, err
		}
		now.exists = err == nil
	}
	fl.files[path] = now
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

// trail is the search for one place.
type trail struct {
	*Follower
	place  review.Place
	origin gitstore.Hash
}

// in looks for the place in one file.
func (t *trail) in(now *current) (review.Position, error) {
	status, line, err := t.drift(now)
	if status == review.Same && now.path != t.place.Path {
		status = review.Moved
	}
	return review.Position{Status: status, Path: now.path, Line: line}, err
}

func (t *trail) drift(now *current) (review.Drift, int, error) {
	p := t.place
	at := span{p.Line, p.LastLine()}
	untouched := p.Blob != "" && p.Blob == now.blob
	switch {
	case p.Line <= 0 && (untouched || p.Blob == ""):
		return review.Same, 0, nil
	case p.Line <= 0:
		return review.Changed, 0, nil
	case now.huge || isBinary(now.data):
		return review.Changed, p.Line, nil
	case untouched && at.last <= len(now.lines()):
		return review.Same, p.Line, nil
	}

	was, blob, err := t.original()
	switch {
	case err != nil:
		return "", 0, err
	case !was.covers(at) && p.Line > len(now.lines()):
		return review.Gone, p.Line, nil
	case !was.covers(at):
		return review.Changed, p.Line, nil
	case was.whole && slices.Equal(was.lines, now.lines()):
		return review.Same, p.Line, nil
	}
	key := [2]review.Hash{blob, now.blob}
	if !was.whole || t.comparisons[key] == nil {
		t.comparisons[key] = compare(was, now.lines())
	}
	status, line := t.comparisons[key].locate(at)
	return status, line, nil
}

// original finds the file as it was, and names its blob. Failing that, it
// returns the few lines that the place carries.
func (t *trail) original() (original, review.Hash, error) {
	known := remembered(t.place)
	blobs := []review.Hash{t.place.Blob}
	// The commit may lack edits that were in the working tree, which only the place's own lines can show.
	if len(known.lines) > 0 || t.place.Blob == "" {
		blobs = append(blobs, file{repo: t.finder.repo, path: t.place.Path}.blobAt(t.origin))
	}
	for _, blob := range slices.Compact(blobs) {
		data, err := t.finder.readOriginal(blob)
		if errors.Is(err, errMissing) {
			continue
		}
		if err != nil {
			return original{}, "", err
		}
		if lines := splitLines(data); len(known.lines) == 0 || known.agreesWith(lines) {
			return wholeFile(lines), blob, nil
		}
	}
	return known, "", nil
}

// readOriginal returns a blob from local state or from the repository, or errMissing.
func (f *Finder) readOriginal(blob review.Hash) ([]byte, error) {
	if !isHash(blob) {
		return nil, errMissing
	}
	data, err := f.keptOriginal(blob)
	if errors.Is(err, errMissing) {
		data, err = f.repo.ReadBlob(gitstore.Hash(blob), maxFileSize)
	}
	if errors.Is(err, gitstore.ErrNotFound) || errors.Is(err, gitstore.ErrTooLarge) {
		return nil, errMissing
	}
	return data, err
}
