package workspace

import (
	"errors"
	"os"
	"reflect"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
)

// acceptance is a workspace's record of what waits to be accepted. It must never fall
// behind, so it is written under the ref's lock and before the ref moves. It may be
// lost: in a clone that has [pulledRef], a workspace without one has nothing accepted.
type acceptance struct {
	// Clear says that nothing waits, which a garbled record must not say by listing nothing.
	Clear   bool           `json:"clear,omitempty"`
	Pending review.Pending `json:"pending,omitzero"`
	// While the ref is still at From, Was applies instead of Pending.
	From gitstore.Hash  `json:"from,omitempty"`
	Was  review.Pending `json:"was,omitzero"`
}

const (
	acceptanceFile = "/acceptance.json"
	// pulledRef exists once a pull has held anything back. As a ref, it outlasts the local state.
	pulledRef gitstore.Ref = "refs/workspace-pulled"
)

func (a acceptance) listsNothing() bool { return a.Pending.IsEmpty() && a.Was.IsEmpty() }

func (w *Workspace) acceptanceFile() string { return w.StateDir() + acceptanceFile }

// Current reads the commit that the ref is at, with what waits to be accepted in it.
// If waits is false, nothing is pending at this commit or the next.
func (w *Workspace) Current(head gitstore.Hash) (snapshot *Snapshot, waits bool, err error) {
	if snapshot, err = w.ReadCommit(head); err != nil {
		return nil, false, err
	}
	record, err := local.Load[acceptance](w.repo.state, w.acceptanceFile())
	switch {
	case err != nil:
		return nil, false, err
	case record.Clear:
		return snapshot, false, nil
	case record.listsNothing():
		return w.repo.withoutRecord(snapshot)
	case record.From == head:
		return snapshot.Holding(record.Was), true, nil
	}
	return snapshot.Holding(record.Pending), true, nil
}

// withoutRecord is [Workspace.Current] for a workspace whose record is lost or garbled.
func (r *Repo) withoutRecord(snapshot *Snapshot) (_ *Snapshot, waits bool, _ error) {
	if pulled, err := r.HasPulled(); err != nil || !pulled {
		return snapshot, false, err
	}
	email, err := r.Email()
	return snapshot.Holding(snapshot.AllPending(email).Pending()), true, err
}

// Holding returns the snapshot with pending in place of what it has waiting to be accepted.
func (s *Snapshot) Holding(pending review.Pending) *Snapshot {
	return &Snapshot{Workspace: s.WithPending(pending), Commit: s.Commit, Name: s.Name, Tree: s.Tree}
}

// SavePending records what will wait once the ref has gone from a snapshot,
// which is nil for a new workspace, to next. Call it inside the ref's update.
func (w *Workspace) SavePending(from *Snapshot, next review.Hash, pending review.Pending) error {
	record := acceptance{Pending: pending}
	if from != nil && from.Commit != next {
		record.From, record.Was = gitstore.Hash(from.Commit), from.Pending()
	}
	if record.listsNothing() {
		record = acceptance{Clear: true}
	}
	// A power cut must not bring back a record that lets more through. To lose one is safe.
	if from == nil || record.Clear {
		return local.Save(w.repo.state, w.acceptanceFile(), record)
	}
	saved, err := local.Load[acceptance](w.repo.state, w.acceptanceFile())
	if err != nil || saved.covers(gitstore.Hash(from.Commit), gitstore.Hash(next), pending) {
		return err
	}
	return local.SaveSynced(w.repo.state, w.acceptanceFile(), record)
}

// covers reports whether the record is on disk, and says already that the same waits at both
// commits. Most writes leave what waits as it is, and are then spared a wait for the disk.
func (a acceptance) covers(from, next gitstore.Hash, pending review.Pending) bool {
	isSynced := a.From != ""
	return isSynced && a.From != from && a.From != next && reflect.DeepEqual(a.Pending, pending)
}

// markClear records that nothing is pending in a workspace, unless its record lists something.
func (w *Workspace) markClear() error {
	return local.Update(w.repo.state, w.acceptanceFile(), func(record *acceptance) error {
		record.Clear = record.listsNothing()
		return nil
	})
}

// holdBackAllowRules starts the record of a new workspace. An imported file may be anyone's,
// and an allow rule lets a writer act with no prompt.
func (w *Workspace) holdBackAllowRules(first *Snapshot, owner review.Person) error {
	inForce := slices.DeleteFunc(append([]review.Rule{}, first.Rules()...), func(rule review.Rule) bool { return rule.Kind == review.AllowRule })
	if len(inForce) == len(first.Rules()) {
		return w.markClear()
	}
	if err := w.repo.NotePulled(); err != nil {
		return err
	}
	return w.SavePending(nil, first.Commit, review.Pending{Rules: &inForce, Owner: owner.Email})
}

// HasPulled reports whether this clone has ever pulled anything that somebody said.
func (r *Repo) HasPulled() (bool, error) {
	pulled, err := r.git.ReadRef(pulledRef)
	return pulled != "", err
}

// NotePulled makes [pulledRef]. Call it inside a ref's update, before anything is first held back.
func (r *Repo) NotePulled() error {
	if pulled, err := r.HasPulled(); err != nil || pulled {
		return err
	}
	names, err := r.Names()
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := r.Workspace(name).markClear(); err != nil {
			return err
		}
	}
	product := gitstore.Person{Name: "git-ws", Email: "git-ws@invalid"}
	note, err := r.git.WriteCommit(gitstore.NewCommit{
		Author: product, Committer: product,
		Message: "This clone has pulled workspaces\n\nWhile this ref exists, losing the local state of git-ws accepts nothing.\n",
	})
	if err != nil {
		return err
	}
	if err := r.git.SwapRef(pulledRef, "", note); !errors.Is(err, gitstore.ErrMoved) {
		return err
	}
	return nil
}

// copyAcceptance empties the directory to, and copies into it the acceptance record of the directory from.
// Call it before a workspace's ref appears under a new name, so that the ref never exists without its record.
func (r *Repo) copyAcceptance(from, to string) error {
	data, readErr := os.ReadFile(r.state.Path(from + acceptanceFile))
	if err := local.UnlessMissing(readErr); err != nil {
		return err
	}
	if err := os.RemoveAll(r.state.Path(to)); err != nil || readErr != nil {
		return err
	}
	return r.state.WriteSynced(to+acceptanceFile, data)
}
