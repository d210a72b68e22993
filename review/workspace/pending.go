package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace/internal/local"
)

// acceptance is the local record of what waits to be accepted. Unlike the rest
// of local state it must never be lost or run ahead, so it is synced to disk,
// under the ref's lock and before the ref moves.
type acceptance struct {
	Pending review.Pending `json:"pending"`
	// Was holds instead for as long as the ref is still at From.
	From gitstore.Hash  `json:"from,omitempty"`
	Was  review.Pending `json:"was,omitzero"`
}

const acceptanceFile = "/acceptance.json"

// isEmpty is true of no record that is saved.
func (a acceptance) isEmpty() bool { return a.Pending.IsEmpty() && a.Was.IsEmpty() }

// ErrAcceptanceDamaged means that nothing can be shown to a writer, since it is not known what was pulled.
var ErrAcceptanceDamaged = errors.New("the record of what you have accepted is damaged")

func (w *Workspace) acceptancePath() string {
	return w.repo.state.Path(w.stateDir() + acceptanceFile)
}

// current reads the commit that the ref is at, with what waits to be accepted in it.
// Recorded reports whether there is such a record at all.
func (w *Workspace) current(head gitstore.Hash) (snapshot *Snapshot, recorded bool, err error) {
	if snapshot, err = w.read(head); err != nil {
		return nil, false, err
	}
	data, err := os.ReadFile(w.acceptancePath())
	if errors.Is(err, fs.ErrNotExist) {
		return snapshot, false, nil
	} else if err != nil {
		return nil, false, err
	}
	var record acceptance
	if err = json.Unmarshal(data, &record); err == nil && record.isEmpty() {
		err = errors.New("it lists nothing")
	}
	if err != nil {
		return nil, false, fmt.Errorf("%w (%w); read the workspace with `git show %s:%s`, and if all of it may reach your writers, remove %s",
			ErrAcceptanceDamaged, err, w.name.Ref(), fileName, w.acceptancePath())
	}
	if record.From == head {
		record.Pending = record.Was
	}
	return &Snapshot{Workspace: snapshot.WithPending(record.Pending), Commit: snapshot.Commit, files: snapshot.files}, true, nil
}

// savePending records what will wait once the ref has gone from a snapshot,
// which is nil for a new workspace, to next. Call it inside the ref's update.
func (w *Workspace) savePending(from *Snapshot, next review.Hash, pending review.Pending) error {
	record := acceptance{Pending: pending}
	if from != nil && from.Commit != next {
		record.From, record.Was = gitstore.Hash(from.Commit), from.Pending()
	}
	path := w.acceptancePath()
	if record.isEmpty() {
		return local.UnlessMissing(os.Remove(path))
	}
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return writeSynced(path, data)
}

// sendAhead starts the directory to afresh with a copy of the record in from.
// That comes before a workspace's ref appears under another name, so that it is never there without.
func sendAhead(s local.State, from, to string) error {
	data, readErr := os.ReadFile(s.Path(from + acceptanceFile))
	if err := local.UnlessMissing(readErr); err != nil {
		return err
	}
	if err := os.RemoveAll(s.Path(to)); err != nil || readErr != nil {
		return err
	}
	return writeSynced(s.Path(to+acceptanceFile), data)
}

func writeSynced(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return maybe.WriteFile(path, data, 0o666)
}
