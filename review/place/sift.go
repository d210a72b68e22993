package place

import (
	"hash/fnv"
	"path"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// clue is the hash of a line that is looked for in other files.
type clue uint64

// cluesOf leaves out the lines that are too short to be one.
func cluesOf(lines []string) []clue {
	clues := make([]clue, 0, len(lines))
	for _, line := range lines {
		if len(line) > idiom {
			hash := fnv.New64a()
			hash.Write([]byte(line))
			clues = append(clues, clue(hash.Sum64()))
		}
	}
	return clues
}

// hasAny reports whether a file has one of the clues. Each file is asked about many places, and
// most clues stand in no file, so a file is gone through again only for one that some file has.
func (fl *Follower) hasAny(file *current, clues []clue) bool {
	if file.clues == nil && !isBinary(file.data) {
		file.clues = cluesOf(file.lines())
		for _, line := range file.clues {
			fl.seen[line] = struct{}{}
		}
	}
	return slices.ContainsFunc(clues, func(line clue) bool {
		_, somewhere := fl.seen[line]
		return somewhere && slices.Contains(file.clues, line)
	})
}

// sift reports whether a search of other files could find the clues. Most lines that leave their
// file were deleted, so this spares most searches. Where it finds that HEAD has none of them, it
// notes that in the finding, and the next time reads only the files that have changed since.
func (t *trail) sift(found *finding) (worthSearching bool, _ error) {
	since, err := t.changes.get(found.siftedAt, t.changesSince)
	if err != nil || !since.hasOrigin {
		return found.siftedAt != t.origin, err
	}
	others := t.othersOfItsKind(since, t.place.Path)
	complete, err := t.readEach(others, func(_ change, now *current) bool {
		worthSearching = t.hasAny(now, found.clues)
		return !worthSearching
	})
	if err != nil || worthSearching || !complete {
		return true, err
	}
	for _, other := range others {
		if !other.uncommitted || other.New == "" {
			continue
		}
		// The uncommitted edit may be undone.
		committed, err := t.committed.get(other.New, t.readCommitted)
		if err != nil || !committed.exists || t.hasAny(committed, found.clues) {
			return false, err
		}
	}
	found.siftedAt = since.head
	return false, nil
}

func (fl *Follower) readCommitted(blob gitstore.Hash) (*current, error) {
	lines, err := fl.originals.get(review.Hash(blob), fl.finder.readOriginal)
	return &current{exists: lines != nil, split: lines}, err
}

// othersOfItsKind picks the changed files that a place's lines could have gone to. Own is the name that its file
// has now. If there are too many to search, those that are new or in its directory come first.
func (t *trail) othersOfItsKind(since changes, own string) []change {
	kind, dir := path.Ext(t.place.Path), path.Dir(t.place.Path)
	var likely, others []change
	for _, other := range since.files {
		switch {
		case other.Path == t.place.Path || other.Path == own || path.Ext(other.Path) != kind:
		case len(since.files) > maxSearchFiles && (other.Old == "" || path.Dir(other.Path) == dir):
			likely = append(likely, other)
		default:
			others = append(others, other)
		}
	}
	return append(likely, others...)
}
