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
}

func (fl *Follower) trail(p review.Place, origin review.Hash) *trail {
	t := &trail{Follower: fl, place: p}
	if isHash(origin) {
		t.origin = gitstore.Hash(origin)
	}
	return t
}

// inOwnFile looks for the place in its file or, if that has gone, in the one
// that it became. It returns which, or nil for neither.
func (t *trail) inOwnFile(now *current) (_ review.Position, _ *current, err error) {
	sure := true
	if !now.exists {
		if now, sure, err = t.successor(); err != nil || now == nil {
			return review.Position{Status: review.Gone}, nil, err
		}
	}
	status, line, err := t.drift(now)
	switch {
	case status != review.Gone && !sure:
		status = review.Changed
	case status == review.Same && now.path != t.place.Path:
		status = review.Moved
	}
	return review.Position{Status: status, Path: now.path, Line: line}, now, err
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
	for _, name := range []func() review.Hash{func() review.Hash { return t.place.Blob }, t.originBlob} {
		blob := name()
		// The commit may lack edits that were in the working tree, which only the place's own lines can show.
		if len(known.lines) == 0 && t.place.Blob != "" && blob != t.place.Blob {
			break
		}
		lines, err := t.originals.get(blob, t.finder.readOriginal)
		if err != nil {
			return original{}, "", err
		}
		if lines != nil && (len(known.lines) == 0 || known.agreesWith(lines)) {
			return wholeFile(lines), blob, nil
		}
	}
	return known, "", nil
}

// originBlob names the place's file as the origin has it, or is "".
func (t *trail) originBlob() review.Hash { return t.blobAtOrigin(t.place.Path) }

func (t *trail) blobAtOrigin(path string) review.Hash {
	key := version{t.origin, path}
	if _, ok := t.blobs[key]; !ok {
		t.blobs[key] = file{repo: t.finder.repo, path: path}.blobAt(t.origin)
	}
	return t.blobs[key]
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
	if errors.Is(err, gitstore.ErrNotFound) || errors.Is(err, gitstore.ErrTooLarge) {
		return nil, nil
	}
	return splitLines(data), err
}
