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
	"git-ws/review/work"
)

// Committed is what an accepted act left.
type Committed struct {
	review.Outcome
	// Before is what the act was applied to.
	Before *Snapshot
	// Commit is the workspace's commit after the act. It is new if Changed, unless the act only accepted.
	Commit  review.Hash
	Changed bool
	// Anchors are the places that the act pointed at.
	Anchors []review.Anchor
}

// Write is one act on its way to a commit.
type Write struct {
	Act    review.Act
	By     review.Actor
	Record *review.Record // a writer's, which the act updates
	Others []review.WriterName
	Pinned place.Pinned
	// Files are side files to add, such as patches, by their paths in the tree.
	Files map[string][]byte
	// Restorable are earlier side files that the act may bring back.
	Restorable review.SideFiles
	// Edited is what the act did to files, which is then the work of its question.
	Edited *work.Hold
	// BeforeCommit runs once the rules have allowed the act, before anyone can see its commit.
	BeforeCommit func(review.Outcome)
}

func (w Write) added() map[string][]byte {
	files := map[string][]byte{}
	maps.Copy(files, w.Pinned.Pictures)
	maps.Copy(files, w.Files)
	return files
}

// Commit is the one way that a workspace changes: read, apply, write, and move
// the ref. If the ref has moved meanwhile, all of it is done again.
func (w *Workspace) Commit(write Write) (Committed, error) {
	var result Committed
	var next *Snapshot
	var record review.Record
	if write.Record != nil {
		record = *write.Record
	}
	if write.Pinned.HasCopies() {
		if err := w.repo.Sweep(); err != nil {
			return Committed{}, err
		}
	}

	holds := holdTracker{ws: w, write: write, ended: map[review.ID]review.WorkDone{}}
	head, err := w.repo.git.Advance(w.name.GitRef(), func(head gitstore.Hash, move *gitstore.Move) (gitstore.Hash, error) {
		result = Committed{Outcome: review.Outcome{Record: record}, Anchors: write.Pinned.Anchors}
		if head == "" {
			return "", w.repo.Unknown(w.name)
		}
		current, waits, err := w.Current(head)
		if err != nil {
			return "", err
		}
		result.Before = current
		env := review.Env{By: write.By, Now: time.Now(), NewID: NewID, Record: record, Others: write.Others}
		if result.Outcome, err = review.Apply(current.Workspace, write.Act, env); err != nil {
			return "", err
		}
		result.Workspace = holds.track(current.Workspace, result.Outcome, move)
		after := result.Workspace.Bytes()
		edited := !current.Writes(after)
		result.Changed = edited || !reflect.DeepEqual(current.Pending(), result.Workspace.Pending())
		if !result.Changed {
			return head, nil
		}
		if write.BeforeCommit != nil {
			write.BeforeCommit(result.Outcome)
		}
		if !edited {
			return head, w.SavePending(current, current.Commit, result.Workspace.Pending())
		}
		if err := w.repo.places.Keep(write.Pinned); err != nil {
			return "", err
		}
		move.Sync(w.repo.places.PathsOf(write.Pinned)...)
		next, err = w.repo.Store(NewCommit{
			Workspace: result.Workspace, Text: after, Added: write.added(),
			Parents: []review.Hash{current.Commit}, Restorable: write.Restorable, By: write.By, At: env.Now, Event: result.Event,
			writeCommit: move.WriteCommit,
		})
		if err == nil {
			err = w.noteRecent(next.Commit, current.Commit)
		}
		if err == nil && result.Event.Verb == review.Followed && !result.Workspace.Pending().IsEmpty() {
			err = w.repo.NotePulled()
		}
		if err == nil && (waits || !result.Workspace.Pending().IsEmpty()) {
			err = w.SavePending(current, next.Commit, result.Workspace.Pending())
		}
		if err != nil {
			return "", err
		}
		result.Workspace = result.Workspace.WithSideFiles(next.SideFiles())
		return gitstore.Hash(next.Commit), nil
	})

	if write.Record != nil && (err == nil || review.RefusalIn(err) != nil) {
		*write.Record = result.Record
	}
	if err != nil {
		return Committed{}, err
	}
	if next != nil && next.Commit == review.Hash(head) {
		w.repo.latest.Store(next)
		w.repo.PackIfDue()
	}
	holds.finish(result.Outcome)
	result.Commit = review.Hash(head)
	return result, nil
}

// NewCommit is a commit that is yet to be stored.
type NewCommit struct {
	Workspace *review.Workspace
	Text      []byte
	// Added are pictures and patches, by their paths in the tree.
	Added map[string][]byte
	// Restorable are side files that come back if the text names them.
	Restorable review.SideFiles
	Parents    []review.Hash
	By         review.Actor
	At         time.Time
	Event      review.Event
	// writeCommit stands in for the repository's own, if it is set.
	writeCommit func(gitstore.NewCommit) (gitstore.Hash, error)
}

// Store writes a commit's objects. It moves no ref.
func (r *Repo) Store(c NewCommit) (*Snapshot, error) {
	if err := review.CheckStored(asString(c.Text)); err != nil {
		return nil, err
	}
	commit := gitstore.NewCommit{
		Keep: map[string]gitstore.Hash{}, Write: map[string][]byte{FileName: c.Text},
		Author: gitstore.Person(c.By.Person), Committer: gitstore.Person(c.By.Person),
		When: c.At, Message: c.Event.Message(),
	}
	if !c.By.IsUser() {
		commit.Author.Name = string(c.By.Writer)
	}
	maps.Copy(commit.Write, c.Added)
	for _, files := range []review.SideFiles{c.Restorable, c.Workspace.SideFiles()} {
		for path, hash := range files {
			if isKept(path, c.Text) {
				commit.Keep[path] = gitstore.Hash(hash)
			}
		}
	}
	for _, parent := range c.Parents {
		commit.Parents = append(commit.Parents, gitstore.Hash(parent))
	}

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
	return newSnapshot(c.Workspace.WithPending(review.Pending{}).SeenBy(c.By.Person), hash, files), err
}

// isKept reports whether a side file stays. A picture or a patch goes with the last heading that names it.
func isKept(path string, text []byte) bool {
	if !strings.HasPrefix(path, review.PicturesFolder) && !strings.HasPrefix(path, review.ProposalsFolder) {
		return true
	}
	path, _, _ = strings.Cut(path, review.ConflictMark)
	return bytes.Contains(text, []byte(path))
}

// NewID makes a random id for a heading.
func NewID() review.ID { return review.ID(strings.ToLower(rand.Text()[:review.IDLength])) }
