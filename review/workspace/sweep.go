package workspace

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/place"
)

const (
	sweepFile     = "sweep.json"
	sweepInterval = 24 * time.Hour
	// sweepGrace leaves time to undo a drop, and covers a write that has kept
	// its copies and is yet to move its ref.
	sweepGrace = 14 * 24 * time.Hour
)

// sweepRecord is safe to lose: the grace then starts again.
type sweepRecord struct {
	Last time.Time
	// Unnamed says since when no workspace has named a copy.
	Unnamed map[place.Copy]time.Time
}

// sweep removes the local copies that no workspace has named for a while.
func (r *Repo) sweep(now time.Time) error {
	return local.Update(r.state, sweepFile, func(record *sweepRecord) error {
		if now.Sub(record.Last).Abs() < sweepInterval {
			return nil
		}
		copies, err := r.unnamedCopies()
		if err != nil {
			return err
		}
		before := record.Unnamed
		*record = sweepRecord{Last: now, Unnamed: map[place.Copy]time.Time{}}
		for _, kept := range copies {
			switch since, known := before[kept]; {
			case !known:
				record.Unnamed[kept] = now
			case now.Sub(since) < sweepGrace:
				record.Unnamed[kept] = since
			default:
				err = errors.Join(err, r.places.Discard(kept))
			}
		}
		return err
	})
}

// unnamedCopies lists the copies that no workspace names, deleted ones included.
func (r *Repo) unnamedCopies() ([]place.Copy, error) {
	copies, err := r.places.Copies()
	if err != nil || len(copies) == 0 {
		return nil, err
	}
	live, liveErr := r.git.Refs(RefPrefix)
	deleted, deletedErr := r.git.Refs(DeletedPrefix)
	if err := errors.Join(liveErr, deletedErr); err != nil {
		return nil, err
	}
	for _, tip := range slices.AppendSeq(slices.Collect(maps.Values(live)), maps.Values(deleted)) {
		text, ok := r.textAt(tip)
		if !ok {
			return nil, nil
		}
		copies = slices.DeleteFunc(copies, func(kept place.Copy) bool { return bytes.Contains(text, []byte(kept.Blob())) })
	}
	return copies, nil
}

// textAt is false for a damaged workspace, which may name any copy. Reading that
// workspace reports the damage; it must not stop a write to another.
func (r *Repo) textAt(commit gitstore.Hash) ([]byte, bool) {
	files, err := r.git.Files(commit)
	if err != nil {
		return nil, false
	}
	text, err := r.git.ReadBlob(files[FileName], review.MaxFileSize)
	return text, err == nil
}
