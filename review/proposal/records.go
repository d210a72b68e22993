package proposal

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
)

// Record names the journal of an apply in this clone, kept so that it can be reverted.
type Record struct {
	ID review.ID
	// At is when it was applied, and Patch is the path of the patch in the workspace's tree.
	At, Patch string
}

func (r Record) name() string {
	return url.QueryEscape(string(r.ID)) + " " + r.At + " " + url.QueryEscape(path.Base(r.Patch))
}

// NewRecord names an apply that begins now.
func NewRecord(id review.ID, patch string) Record {
	return Record{ID: id, At: time.Now().UTC().Format("20060102T150405.000000000"), Patch: patch}
}

// Records are those of one workspace, each a file in one directory.
type Records struct {
	git     *gitstore.Repo
	journal Journal
	dir     string
}

// NewRecords returns the records that are kept in a directory.
func NewRecords(git *gitstore.Repo, journal Journal, dir string) Records {
	return Records{git, journal, dir}
}

// Dir is their directory, which must exist before [Records.Apply].
func (rs Records) Dir() string { return rs.dir }

// Apply changes the files of a working tree, all or nothing, and keeps the record of it.
func (rs Records) Apply(tree Tree, files []*gitdiff.File, parts review.FieldParts, record Record) error {
	return tree.Apply(files, rs.journal, rs.path(record), parts...)
}

// Parts returns the changes to fields that an apply made.
func (rs Records) Parts(record Record) (review.FieldParts, error) {
	applied, err := rs.journal.load(rs.path(record))
	return applied.Parts, err
}

// Revert puts back the files of an apply, all or nothing, and names them.
func (rs Records) Revert(record Record) ([]string, error) { return Revert(rs.journal, rs.path(record)) }

// RevertUnedited reverts the applies of a record's patch, at its time if that is set.
// One whose files have been edited since is left alone.
func (rs Records) RevertUnedited(of Record) error {
	records, err := rs.matching(func(record Record) bool {
		return record.ID == of.ID && record.Patch == of.Patch && (of.At == "" || record.At == of.At)
	})
	if err != nil {
		return err
	}
	for _, record := range records {
		_, err := rs.Revert(record)
		if _, edited := errors.AsType[*StaleError](err); err != nil && !edited {
			return err
		}
	}
	return nil
}

func (rs Records) path(record Record) string {
	return filepath.Join(rs.dir, record.name())
}

// matching returns the records that match. Those of one question come oldest first.
func (rs Records) matching(match func(Record) bool) (records []Record, _ error) {
	entries, err := os.ReadDir(rs.dir)
	for _, entry := range entries {
		parts := strings.Split(entry.Name(), " ")
		if len(parts) != 3 {
			continue
		}
		id, idErr := url.QueryUnescape(parts[0])
		patch, patchErr := url.QueryUnescape(parts[2])
		if record := (Record{review.ID(id), parts[1], review.ProposalsFolder + patch}); idErr == nil && patchErr == nil && match(record) {
			records = append(records, record)
		}
	}
	return records, local.UnlessMissing(err)
}

// lastHere returns the last of some records that is of this working tree, with what it did.
func (rs Records) lastHere(records []Record) (last Record, applied transaction, _ error) {
	for _, record := range slices.Backward(records) {
		applied, err := rs.journal.load(rs.path(record))
		if errors.Is(err, fs.ErrPermission) { // It is another user's, in a shared repository.
			continue
		} else if err != nil || applied.Top == rs.git.Top() {
			return record, applied, err
		}
	}
	return Record{}, transaction{}, nil
}

// Last returns the latest apply of a question. It goes by the records and not by the workspace, where the question may be gone.
// It takes one of another worktree only if this one has none.
func (rs Records) Last(prefix review.ID) (Record, error) {
	records, err := rs.matching(func(record Record) bool { return record.ID.HasPrefix(prefix) })
	if err != nil {
		return Record{}, err
	} else if len(records) == 0 {
		return Record{}, fmt.Errorf("no proposal of %q has been applied in this clone, or it is reverted already", prefix)
	}
	last := records[len(records)-1]
	if first := records[0]; first.ID != last.ID {
		return Record{}, fmt.Errorf("both %s and %s start with %s; give more of the id", first.ID, last.ID, prefix)
	}
	if here, _, err := rs.lastHere(records); err != nil || here.ID != "" {
		return here, err
	}
	return last, nil
}

// Presence says how much of a patch is in the working tree. It goes by the files. One that has been edited since counts as applied if it was applied here.
func (rs Records) Presence(ws *review.Workspace, id review.ID, patch string) (presence review.Presence, _ error) {
	records, err := rs.matching(func(record Record) bool { return record.ID == id && record.Patch == patch })
	if err != nil {
		return presence, err
	}
	_, applied, err := rs.lastHere(records)
	if err != nil {
		return presence, err
	}
	var parts review.FieldParts
	files, err := ReadFiles(rs.git, patch)
	if err == nil {
		files, parts, err = Split(files)
	}
	if isFault(err) {
		return review.Presence{Differs: true}, nil
	} else if err != nil {
		return presence, err
	}
	tree, err := OpenTree(rs.git)
	if err != nil {
		return presence, err
	}
	progress, err := tree.compare(files)
	if err != nil {
		return presence, err
	}
	for i, file := range files {
		name := Name(file)
		wasApplied := slices.ContainsFunc(applied.Steps, func(s step) bool { return s.Name == name })
		if progress[i] == After || progress[i] == Neither && wasApplied {
			presence.Applied, presence.Recorded = append(presence.Applied, name), presence.Recorded || wasApplied
		} else if progress[i] == Neither {
			presence.Differs = true
		}
	}
	notePresence(&presence, ws, parts, applied.Parts.Names(), slices.Contains(progress, Before))
	return presence, nil
}
