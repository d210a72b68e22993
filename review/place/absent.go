package place

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
)

// This file tells code that has gone from a checkout from code that never was in it, as when a teammate pulls a review.

// explain adds to the position of a place that was not found why this checkout never had it, if so.
func (t *trail) explain(now review.Position) (review.Position, error) {
	isLost := now.Status == review.Gone && now.Path != "" || now.Status == review.Changed && t.place.Line > 0
	if !isLost || t.origin == "" || t.place.Side != review.NewSide || isPrivatePicture(t.place) {
		return now, nil
	}
	head, err := t.head()
	if err != nil {
		return now, err
	}
	key, stamp := t.key(absenceStep), gitstore.Combine(gitstore.Stamp("HEAD "+head), t.stamps.File(t.place.Path), t.objectsStamp())
	found, cached := t.finder.cache.get(key)
	if cached == "" || cached != stamp {
		if found.Absent, err = t.absence(head); err != nil {
			return now, err
		}
		t.finder.cache.put(key, found, stamp)
	} else if found.Absent == review.OnOtherBranch { // The stamp does not show a branch being deleted.
		if others, err := t.unmerged(); err != nil || !others[t.origin] {
			return now, err
		}
	}
	if now.Absent = found.Absent; now.Absent != "" && now.Absent != review.NotCommitted {
		now.Commit = review.Hash(t.origin)
	}
	return now, nil
}

func (t *trail) absence(head gitstore.Hash) (review.Absence, error) {
	reason, err := t.whyAbsent(head)
	if err != nil || reason == "" {
		return "", err
	}
	own, err := t.file(t.place.Path)
	if err != nil || own.exists {
		return reason, err
	}
	// A file that this branch once had was really deleted, however its commits were rewritten.
	if last, _, err := t.lastWithFile(head); err != nil || last != "" {
		return "", err
	}
	return reason, nil
}

// whyAbsent goes by where the version of the file is that the place was read from.
func (t *trail) whyAbsent(head gitstore.Hash) (review.Absence, error) {
	p := t.place
	for _, dir := range []string{originalsDir, fingerprintsDir} {
		if isHash(p.Blob) && onDisk(filepath.Join(t.finder.stateDir, dir, string(p.Blob))) {
			return "", nil // It was read in this clone.
		}
	}
	blob, blobErr := t.originBlob()
	was, _, originalErr := t.original()
	hasOrigin, err := t.finder.hasCommit(t.origin)
	if err = errors.Join(err, blobErr, originalErr); err != nil {
		return "", err
	}
	hasVersion := was.whole || p.Blob == blob && blob != ""
	// Of a picture or a binary file no copy is kept, so nothing says where it was read.
	wouldHaveCopy := p.Blob != "" && (p.Line > 0 || len(p.Excerpt.Lines) > 0)
	switch {
	case !hasOrigin && hasVersion:
		return "", nil
	case !hasOrigin && t.finder.repo.IsShallow(): // The commit may be an ancestor that was cut off.
		if own, err := t.file(p.Path); err != nil || own.exists {
			return "", err
		}
		return review.NotFetched, nil
	case !hasOrigin:
		return review.NotFetched, nil
	case !hasVersion && wouldHaveCopy && t.hasTreeOfOrigin():
		return review.NotCommitted, nil
	}
	// An origin in HEAD's recent history spares asking git about other branches.
	isOrigin := func(commit gitstore.Hash) (bool, error) { return commit == t.origin, nil }
	if recent, _, err := t.searchHistory(head, isOrigin); err != nil || recent != "" {
		return "", err
	}
	if others, err := t.unmerged(); err != nil || !others[t.origin] {
		return "", err
	}
	return review.OnOtherBranch, nil
}

// hasTreeOfOrigin is false in a partial clone that has the commit and cannot tell what it holds.
func (t *trail) hasTreeOfOrigin() bool {
	_, err := t.trees.BlobAt(t.origin, t.place.Path)
	return !errors.Is(err, gitstore.ErrNotFound)
}

// readUnmerged returns the commits that other branches have and HEAD lacks. A remote's copy
// of the current branch is no other, since all that it may have is what was amended here.
func (fl *Follower) readUnmerged() (map[gitstore.Hash]bool, error) {
	repo := fl.finder.repo
	head, headErr := fl.head()
	current, branchErr := repo.Branch()
	local, localErr := repo.Refs("refs/heads/")
	remote, remoteErr := repo.Refs("refs/remotes/")
	if err := errors.Join(headErr, branchErr, localErr, remoteErr); err != nil {
		return nil, err
	}
	maps.DeleteFunc(remote, func(ref gitstore.Ref, _ gitstore.Hash) bool {
		return strings.HasSuffix(string(ref), "/"+current) || strings.HasSuffix(string(ref), "/HEAD")
	})
	return repo.NotReachedFrom(head, slices.AppendSeq(slices.Collect(maps.Values(local)), maps.Values(remote)))
}
