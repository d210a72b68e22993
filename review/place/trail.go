package place

import (
	"errors"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// trail is the search for one place.
type trail struct {
	*Follower
	place  review.Place
	origin gitstore.Hash
	// lacking says that the search has asked for the place's own blob in vain.
	lacking bool
}

func (fl *Follower) trail(p review.Place, origin review.Hash) *trail {
	t := &trail{Follower: fl, place: p}
	if isHash(origin) {
		t.origin = gitstore.Hash(origin)
	}
	return t
}

// finding is the result of one step of a search.
type finding struct {
	review.Position
	// mayHaveLeft says that a look at other files could change it.
	mayHaveLeft bool
	// lacking says that objects which this clone lacks could.
	lacking bool
	// clues are the lines that have left a file which is still there. No other file that
	// differs between the origin and the commit siftedAt has any of them in that commit.
	clues    []clue
	siftedAt gitstore.Hash
}

func (t *trail) gone() review.Position {
	return review.Position{Status: review.Gone, Path: t.place.Path, Line: t.place.Line}
}

// inFile looks for the place in its own file alone.
func (t *trail) inFile() (finding, error) {
	now, err := t.file(t.place.Path)
	switch {
	case err != nil:
		return finding{}, err
	case now.forbidden:
		return finding{Position: review.Position{Status: review.Gone, Line: t.place.Line}}, nil
	case isPrivatePicture(t.place):
		if _, ok := t.finder.PrivatePicture(t.place); ok {
			return finding{Position: review.Position{Status: review.Same, Path: t.place.Path}}, nil
		}
		return finding{Position: t.gone()}, nil
	case !now.exists:
		return finding{Position: t.gone(), mayHaveLeft: true}, nil
	}
	position, err := t.in(now, true)
	if err != nil || isFound(position) {
		return finding{Position: position, lacking: t.lacking}, err
	}
	clues, err := t.departed(now)
	return finding{Position: position, mayHaveLeft: len(clues) > 0, lacking: t.lacking, clues: cluesOf(clues), siftedAt: t.origin}, err
}

// anywhere looks for the place in its file or, if that has gone, in the one that it became, and then in others.
func (t *trail) anywhere() (finding, error) {
	position, sure := t.gone(), true
	own, err := t.file(t.place.Path)
	if err == nil && !own.exists {
		own, sure, err = t.successor()
	}
	if err == nil && own != nil {
		position, err = t.in(own, sure)
	}
	if err != nil || isFound(position) {
		return finding{Position: position}, err
	}
	if other, err := t.elsewhere(own); err != nil || other.Path != "" {
		return finding{Position: other}, err
	}
	return finding{Position: position}, nil
}

func isFound(p review.Position) bool { return p.Status == review.Same || p.Status == review.Moved }

// in looks for the place in a file. Sure says that this is the place's file, beyond doubt.
func (t *trail) in(now *current, sure bool) (review.Position, error) {
	status, line, err := t.drift(now)
	switch {
	case status == review.Gone:
		return t.gone(), err
	case !sure:
		status = review.Changed
	case status == review.Same && now.path != t.place.Path:
		status = review.Moved
	}
	return review.Position{Status: status, Path: now.path, Line: line}, err
}

func (t *trail) drift(now *current) (review.Drift, int, error) {
	p := t.place
	at := span{p.Line, p.LastLine()}
	switch {
	case p.Line <= 0:
		status, err := t.driftOfWhole(now)
		return status, 0, err
	case now.is(p.Blob) && (now.huge || at.last <= len(now.lines())):
		return review.Same, p.Line, nil
	case now.huge || isBinary(now.data):
		return review.Changed, p.Line, nil
	}

	if prints, err := t.byFingerprints(now, at); err != nil {
		return "", 0, err
	} else if prints != nil {
		status, line := prints.locate(at)
		return status, line, nil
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
	status, line := t.compared(was, blob, now).locate(at)
	return status, line, nil
}

// driftOfWhole is for a place that is a whole file. There line ends count too, unless git converts them.
func (t *trail) driftOfWhole(now *current) (review.Drift, error) {
	version := now.content
	if target, ok := t.finder.confine(now.path); ok && version.diskBlob != "" && version.diskBlob != t.place.Blob {
		var err error
		if version, err = target.read(""); err != nil && !errors.Is(err, errMissing) && !isFault(err) {
			return "", err
		}
	}
	if t.place.Blob == "" || version.is(t.place.Blob) {
		return review.Same, nil
	}
	return review.Changed, nil
}

// compared compares two whole files once, however many places they have.
func (fl *Follower) compared(was original, blob review.Hash, now *current) *comparison {
	if !was.whole {
		return compare(was, now.lines())
	}
	key := [2]review.Hash{blob, now.blob}
	if fl.comparisons[key] == nil {
		fl.comparisons[key] = compare(was, now.lines())
	}
	return fl.comparisons[key]
}

// original finds the file as it was, and names its blob. Failing that, it
// returns the few lines that the place carries.
func (t *trail) original() (original, review.Hash, error) {
	known := remembered(t.place)
	fitting := func(blob review.Hash) ([]string, error) {
		lines, err := t.originals.get(blob, t.finder.readOriginal)
		if len(known.lines) > 0 && !known.agreesWith(lines) {
			return nil, err
		}
		return lines, err
	}
	if lines, err := fitting(t.place.Blob); err != nil || lines != nil {
		return wholeFile(lines), t.place.Blob, err
	}
	t.lacking = true
	// The commit may lack edits that were in the working tree, which only the place's own lines can show.
	if len(known.lines) == 0 && t.place.Blob != "" {
		return known, "", nil
	}
	blob, err := t.originBlob()
	if err != nil {
		return original{}, "", err
	}
	if lines, err := fitting(blob); err != nil || lines != nil {
		return wholeFile(lines), blob, err
	}
	return known, "", nil
}

// originBlob names the place's file as the origin has it, or is "".
func (t *trail) originBlob() (review.Hash, error) {
	blob, err := t.blobAt(t.origin, t.place.Path)
	return review.Hash(blob), err
}

// readOriginal returns the lines of a blob from local state or from the repository, or nil.
func (f *Finder) readOriginal(blob review.Hash) ([]string, error) {
	if !isHash(blob) {
		return nil, nil
	}
	data, err := f.keptCopy(originalsDir, blob)
	if errors.Is(err, errMissing) {
		data, err = f.repo.ReadBlob(gitstore.Hash(blob), maxFileSize)
	}
	if errors.Is(err, gitstore.ErrNotFound) || errors.Is(err, gitstore.ErrTooLarge) || hasTooManyLines(data) {
		return nil, nil
	}
	return splitLines(data), err
}
