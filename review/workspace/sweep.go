package workspace

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/place"
	"git-ws/review/work"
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

// Sweep removes the local copies that nothing has named for a while. It looks at most once a day.
func (r *Repo) Sweep() error { return r.sweep(time.Now()) }

func (r *Repo) sweep(now time.Time) error {
	return local.Update(r.state, sweepFile, func(record *sweepRecord) error {
		if now.Sub(record.Last).Abs() < sweepInterval {
			return nil
		}
		copies, err := r.unnamedCopies(now)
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

// unnamedCopies lists the copies that nothing names: no workspace, deleted ones included, no
// work of a question that one of them has, no open hold and no viewed mark.
func (r *Repo) unnamedCopies(now time.Time) ([]place.Copy, error) {
	copies, err := r.places.Copies()
	if err != nil || len(copies) == 0 {
		return nil, err
	}
	unnamed := map[review.Hash]bool{}
	for _, kept := range copies {
		unnamed[kept.Blob()] = true
	}
	keepNamed := func(text []byte) {
		for word := range bytes.FieldsFuncSeq(text, func(c rune) bool { return (c < '0' || c > '9') && (c < 'a' || c > 'f') }) {
			delete(unnamed, review.Hash(word))
		}
	}
	live, liveErr := r.git.Refs(RefPrefix)
	deleted, deletedErr := r.git.Refs(DeletedPrefix)
	open, openErr := r.WorkLog().Open()
	if err := errors.Join(liveErr, deletedErr, openErr); err != nil {
		return nil, err
	}
	dirs := map[string]gitstore.Hash{}
	for ref, tip := range live {
		dirs[r.Workspace(Name(strings.TrimPrefix(string(ref), RefPrefix))).StateDir()] = tip
	}
	for ref, tip := range deleted {
		dirs[DeletedState(ref)] = tip
	}
	for dir, tip := range dirs {
		text, ok := r.textAt(tip)
		if !ok {
			return nil, nil
		}
		keepNamed(text)
		open = slices.DeleteFunc(open, func(hold work.Open) bool { return bytes.Contains(text, []byte(hold.ID)) })
		if err := r.readRecords(dir, text, now, keepNamed); err != nil {
			return nil, err
		}
	}
	for _, lost := range open {
		if err := r.WorkLog().Forget(func(hold work.Open) bool { return hold.Key == lost.Key }); err != nil {
			return nil, err
		}
	}
	holds, err := os.ReadFile(r.state.Path(r.WorkLog().OpenFile()))
	keepNamed(holds)
	return slices.DeleteFunc(copies, func(kept place.Copy) bool { return !unnamed[kept.Blob()] }), local.UnlessMissing(err)
}

// readRecords reads a workspace's records of work and its viewed marks. It removes the old work of questions that are gone.
func (r *Repo) readRecords(stateDir string, text []byte, now time.Time, use func([]byte)) error {
	for _, name := range []string{workDir, ViewedDir} {
		dir := r.state.Path(r.state.Own(stateDir + "/" + name))
		entries, err := os.ReadDir(dir)
		if local.UnlessMissing(err) != nil {
			return err
		}
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			info, err := entry.Info()
			if err == nil && name == workDir && now.Sub(info.ModTime()) > sweepGrace && !bytes.Contains(text, []byte(work.QuestionOf(entry.Name()))) {
				err = os.Remove(path)
			} else if err == nil {
				var record []byte
				record, err = os.ReadFile(path)
				use(record)
			}
			if local.UnlessMissing(err) != nil {
				return err
			}
		}
	}
	return nil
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
