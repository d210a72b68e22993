package workspace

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
	"sync"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/proposal"
)

// appliedRecord is the journal of an apply in this clone, kept so that it can be reverted.
type appliedRecord struct {
	id review.ID
	// at is when it was applied, and patch is the path of the patch in the workspace's tree.
	at, patch string
}

func (r appliedRecord) name() string {
	return url.QueryEscape(string(r.id)) + " " + r.at + " " + url.QueryEscape(path.Base(r.patch))
}

func (w *Workspace) appliedDir() string { return w.repo.state.Path(w.stateDir() + "/applied") }

func (w *Workspace) recordPath(record appliedRecord) string {
	return filepath.Join(w.appliedDir(), record.name())
}

// appliedRecords returns the records that match. Those of one question come oldest first.
func (w *Workspace) appliedRecords(match func(appliedRecord) bool) (records []appliedRecord, _ error) {
	entries, err := os.ReadDir(w.appliedDir())
	for _, entry := range entries {
		parts := strings.Split(entry.Name(), " ")
		if len(parts) != 3 {
			continue
		}
		id, idErr := url.QueryUnescape(parts[0])
		patch, patchErr := url.QueryUnescape(parts[2])
		if record := (appliedRecord{review.ID(id), parts[1], review.ProposalsFolder + patch}); idErr == nil && patchErr == nil && match(record) {
			records = append(records, record)
		}
	}
	return records, local.UnlessMissing(err)
}

// lastHere returns the last of some records that is of this working tree, with the files that it changed.
func (w *Workspace) lastHere(records []appliedRecord) (last appliedRecord, files []string, _ error) {
	for _, record := range slices.Backward(records) {
		top, files, err := proposal.Recorded(w.repo.journal(), w.recordPath(record))
		if errors.Is(err, fs.ErrPermission) { // It is another user's, in a shared repository.
			continue
		} else if err != nil || top == w.repo.Top() {
			return record, files, err
		}
	}
	return appliedRecord{}, nil, nil
}

// lastApplied goes by the records and not by the workspace, where the question may be gone.
// It takes one of another worktree only if this one has none.
func (w *Workspace) lastApplied(prefix review.ID) (appliedRecord, error) {
	records, err := w.appliedRecords(func(record appliedRecord) bool { return record.id.HasPrefix(prefix) })
	if err != nil {
		return appliedRecord{}, err
	} else if len(records) == 0 {
		return appliedRecord{}, fmt.Errorf("no proposal of %q has been applied in this clone, or it is reverted already", prefix)
	}
	last := records[len(records)-1]
	if first := records[0]; first.id != last.id {
		return appliedRecord{}, fmt.Errorf("both %s and %s start with %s; give more of the id", first.id, last.id, prefix)
	}
	if here, files, err := w.lastHere(records); err != nil || files != nil {
		return here, err
	}
	return last, nil
}

// inCheckout lets a snapshot say which of its proposals are in this working tree. It reads
// the files of one when it is first asked, and no others.
func (w *Workspace) inCheckout(snapshot *Snapshot) (*Snapshot, error) {
	hasProposals := false
	for name := range snapshot.files {
		hasProposals = hasProposals || strings.HasPrefix(name, review.ProposalsFolder)
	}
	if !hasProposals || w.repo.Top() == "" {
		return snapshot, nil
	}
	var found sync.Map
	find := func(id review.ID, patch string) review.Presence {
		once, _ := found.LoadOrStore(appliedRecord{id: id, patch: patch}, sync.OnceValue(func() review.Presence {
			presence, err := w.presence(id, patch)
			presence.Err = err
			return presence
		}))
		return once.(func() review.Presence)()
	}
	email, err := w.repo.Email()
	seen := *snapshot
	seen.Workspace = snapshot.In(&review.Checkout{User: email, Find: find})
	return &seen, err
}

// presence goes by the files. One that has been edited since counts as applied if it was applied here.
func (w *Workspace) presence(id review.ID, patch string) (presence review.Presence, _ error) {
	records, err := w.appliedRecords(func(record appliedRecord) bool { return record.id == id && record.patch == patch })
	if err != nil {
		return presence, err
	}
	_, changed, err := w.lastHere(records)
	if err != nil {
		return presence, err
	}
	files, err := w.repo.proposalFiles(patch)
	if _, unusable := errors.AsType[*proposal.FaultError](err); unusable {
		return review.Presence{Differs: true}, nil
	} else if err != nil {
		return presence, err
	}
	tree, err := w.repo.proposalTree()
	if err != nil {
		return presence, err
	}
	progress, err := tree.Compare(files)
	if err != nil {
		return presence, err
	}
	for i, file := range files {
		name := proposal.Name(file)
		if wasApplied := slices.Contains(changed, name); progress[i] == proposal.After || progress[i] == proposal.Neither && wasApplied {
			presence.Applied, presence.Recorded = append(presence.Applied, name), presence.Recorded || wasApplied
		} else if progress[i] == proposal.Neither {
			presence.Differs = true
		}
	}
	return presence, nil
}
