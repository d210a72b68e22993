package workspace

import (
	"bytes"
	"crypto/rand"
	"maps"
	"reflect"
	"strings"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/place"
)

// Result is what an accepted act left.
type Result struct {
	review.Outcome
	// Commit is the workspace's commit after the act. It is new if Changed, unless the act only accepted.
	Commit  review.Hash
	Changed bool
	// Anchors are the places that the act pointed at.
	Anchors []review.Anchor
	// Delivery says how the writer will hear of a user's act, if it is to.
	Delivery Delivery
}

// write is one act on its way to a commit.
type write struct {
	act    review.Act
	by     review.Actor
	record *review.Record // a writer's, which the act updates
	others []review.WriterName
	pinned place.Pinned
	// filesOf is an earlier snapshot whose pictures the act may bring back.
	filesOf *Snapshot
	// accepted runs once the act is accepted, before anyone can see its commit.
	accepted func(review.Outcome) error
}

// commit is the one way that a workspace changes: read, apply, write, and move
// the ref. If the ref has moved meanwhile, all of it is done again.
func (w *Workspace) commit(write write) (Result, error) {
	var result Result
	var next *Snapshot
	var record review.Record
	if write.record != nil {
		record = *write.record
	}
	if write.pinned.HasCopies() {
		if err := w.repo.sweep(time.Now()); err != nil {
			return Result{}, err
		}
	}

	head, err := w.repo.git.Advance(w.name.ref(), func(head gitstore.Hash, writeCommit gitstore.CommitWriter) (gitstore.Hash, error) {
		result = Result{Outcome: review.Outcome{Record: record}, Anchors: write.pinned.Anchors}
		if head == "" {
			return "", w.repo.unknown(w.name)
		}
		current, recorded, err := w.current(head)
		if err != nil {
			return "", err
		}
		env := review.Env{By: write.by, Now: time.Now(), NewID: NewID, Record: record, Others: write.others}
		if result.Outcome, err = review.Apply(current.Workspace, write.act, env); err != nil {
			return "", err
		}
		after := result.Workspace.Bytes()
		edited := !current.Writes(after)
		if result.Changed = edited || !reflect.DeepEqual(current.Pending(), result.Workspace.Pending()); !result.Changed {
			return head, nil
		}
		if write.accepted != nil {
			if err := write.accepted(result.Outcome); err != nil {
				return "", err
			}
		}
		if !edited {
			return head, w.savePending(current, current.Commit, result.Workspace.Pending())
		}
		if err := w.repo.places.Keep(write.pinned); err != nil {
			return "", err
		}
		next, err = w.repo.store(draft{
			workspace: result.Workspace, text: after, pictures: write.pinned.Pictures,
			parents: []*Snapshot{current}, filesOf: write.filesOf, by: write.by, at: env.Now, event: result.Event,
			writeCommit: writeCommit,
		})
		if err == nil {
			err = w.noteRecent(next.Commit, current.Commit)
		}
		if err == nil && (recorded || !result.Workspace.Pending().IsEmpty()) {
			err = w.savePending(current, next.Commit, result.Workspace.Pending())
		}
		if err != nil {
			return "", err
		}
		return gitstore.Hash(next.Commit), nil
	})

	if write.record != nil && (err == nil || refusalIn(err) != nil) {
		*write.record = result.Record
	}
	if err != nil {
		return Result{}, err
	}
	if next != nil && next.Commit == review.Hash(head) {
		w.repo.latest.Store(next)
		w.repo.packIfDue()
	}
	result.Commit = review.Hash(head)
	return result, nil
}

// draft is a commit that is yet to be stored.
type draft struct {
	workspace *review.Workspace
	text      []byte
	pictures  map[string][]byte
	parents   []*Snapshot
	filesOf   *Snapshot
	by        review.Actor
	at        time.Time
	event     review.Event
	// writeCommit stands in for the repository's own, if it is set.
	writeCommit gitstore.CommitWriter
}

// store writes a commit's objects. It moves no ref.
func (r *Repo) store(d draft) (*Snapshot, error) {
	if len(d.text) > review.MaxFileSize {
		return nil, review.ErrTooLarge
	}
	commit := gitstore.NewCommit{
		Keep: map[string]gitstore.Hash{}, Write: map[string][]byte{fileName: d.text},
		Author: gitstore.Person(d.by.Person), Committer: gitstore.Person(d.by.Person),
		When: d.at, Message: d.event.Message(),
	}
	if !d.by.IsUser() {
		commit.Author.Name = string(d.by.Writer)
	}
	maps.Copy(commit.Write, d.pictures)
	if d.filesOf != nil {
		maps.Copy(commit.Keep, d.filesOf.files)
	}
	for _, parent := range d.parents {
		commit.Parents = append(commit.Parents, gitstore.Hash(parent.Commit))
		maps.Copy(commit.Keep, parent.files)
	}
	maps.DeleteFunc(commit.Keep, func(path string, _ gitstore.Hash) bool {
		return (strings.HasPrefix(path, review.PicturesFolder) || strings.HasPrefix(path, review.ProposalsFolder)) &&
			!bytes.Contains(d.text, []byte(path))
	})

	if d.writeCommit == nil {
		d.writeCommit = r.git.WriteCommit
	}
	hash, err := d.writeCommit(commit)
	if err != nil {
		return nil, err
	}
	files, err := r.git.Files(hash)
	return &Snapshot{Workspace: d.workspace.WithPending(review.Pending{}), Commit: review.Hash(hash), files: files}, err
}

// NewID makes a random id for a heading.
func NewID() review.ID { return review.ID(strings.ToLower(rand.Text()[:review.IDLength])) }
