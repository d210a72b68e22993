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
	// patches are those of proposals, by their paths in the tree.
	patches map[string][]byte
	// filesOf is an earlier snapshot whose pictures the act may bring back.
	filesOf *Snapshot
	// beforeCommit runs once the rules have allowed the act, before anyone can see its commit.
	beforeCommit func(review.Outcome) error
}

func (w write) added() map[string][]byte {
	files := map[string][]byte{}
	maps.Copy(files, w.pinned.Pictures)
	maps.Copy(files, w.patches)
	return files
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
		current, waits, err := w.current(head)
		if err != nil {
			return "", err
		}
		env := review.Env{By: write.by, Now: time.Now(), NewID: NewID, Record: record, Others: write.others}
		if result.Outcome, err = review.Apply(current.Workspace, write.act, env); err != nil {
			return "", err
		}
		after := result.Workspace.Bytes()
		edited := !current.Writes(after)
		result.Changed = edited || !reflect.DeepEqual(current.Pending(), result.Workspace.Pending())
		if !result.Changed {
			return head, nil
		}
		if write.beforeCommit != nil {
			if err := write.beforeCommit(result.Outcome); err != nil {
				return "", err
			}
		}
		if !edited {
			return head, w.savePending(current, current.Commit, result.Workspace.Pending())
		}
		if err := w.repo.places.Keep(write.pinned); err != nil {
			return "", err
		}
		next, err = w.repo.store(newCommit{
			workspace: result.Workspace, text: after, added: write.added(),
			parents: []*Snapshot{current}, filesOf: write.filesOf, by: write.by, at: env.Now, event: result.Event,
			writeCommit: writeCommit,
		})
		if err == nil {
			err = w.noteRecent(next.Commit, current.Commit)
		}
		if err == nil && (waits || !result.Workspace.Pending().IsEmpty()) {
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

// newCommit is one that is yet to be stored.
type newCommit struct {
	workspace *review.Workspace
	text      []byte
	// added are pictures and patches, by their paths in the tree.
	added   map[string][]byte
	parents []*Snapshot
	filesOf *Snapshot
	by      review.Actor
	at      time.Time
	event   review.Event
	// writeCommit stands in for the repository's own, if it is set.
	writeCommit gitstore.CommitWriter
}

// store writes a commit's objects. It moves no ref.
func (r *Repo) store(c newCommit) (*Snapshot, error) {
	if err := review.CheckStored(string(c.text)); err != nil {
		return nil, err
	}
	commit := gitstore.NewCommit{
		Keep: map[string]gitstore.Hash{}, Write: map[string][]byte{fileName: c.text},
		Author: gitstore.Person(c.by.Person), Committer: gitstore.Person(c.by.Person),
		When: c.at, Message: c.event.Message(),
	}
	if !c.by.IsUser() {
		commit.Author.Name = string(c.by.Writer)
	}
	maps.Copy(commit.Write, c.added)
	if c.filesOf != nil {
		maps.Copy(commit.Keep, c.filesOf.files)
	}
	for _, parent := range c.parents {
		commit.Parents = append(commit.Parents, gitstore.Hash(parent.Commit))
		maps.Copy(commit.Keep, parent.files)
	}
	maps.DeleteFunc(commit.Keep, func(path string, _ gitstore.Hash) bool {
		return (strings.HasPrefix(path, review.PicturesFolder) || strings.HasPrefix(path, review.ProposalsFolder)) &&
			!bytes.Contains(c.text, []byte(path))
	})

	commit, err := r.git.AsConfigured(commit)
	if err != nil {
		return nil, err
	}
	if c.writeCommit == nil {
		c.writeCommit = r.git.WriteCommit
	}
	hash, err := c.writeCommit(commit)
	if err != nil {
		return nil, err
	}
	files, err := r.git.Files(hash)
	return &Snapshot{Workspace: c.workspace.WithPending(review.Pending{}), Commit: review.Hash(hash), files: files}, err
}

// NewID makes a random id for a heading.
func NewID() review.ID { return review.ID(strings.ToLower(rand.Text()[:review.IDLength])) }
